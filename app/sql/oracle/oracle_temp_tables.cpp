#include "sql/layout.h"
#include "sql/oracle/oracle_dialect.h"

namespace mergedesk {
namespace {

class OracleTempTables final : public SqlTempTables {
public:
    using SqlTempTables::SqlTempTables;

    QString name(const QString& name, const QString& shape) const override { return (name + u'_' + shape).toUpper(); }

    QStringList create(const TempTable& table) const override
    {
        // Sessions share the definition and keep their rows apart, so another run may have made it (955) or be using
        // it.
        const QString create = "CREATE GLOBAL TEMPORARY TABLE " + table.name + " (" +
                               layout::lines(columnDefinitions(table), 2) + "\n    ) ON COMMIT PRESERVE ROWS";
        QStringList statements{tolerating(create, "-955")};
        if (!table.rowColumn.isEmpty())
            statements << tolerating("CREATE INDEX " + table.name + "_I ON " + table.name + " (" +
                                         dialect.quote(table.rowColumn) + u')',
                                     "-54, -955, -1408, -14452");
        // Inserting a row binds the table to this session, so that no other can drop it.
        return statements << "INSERT INTO " + table.name + " (" + dialect.quote(table.columns.front().name) +
                                 ") VALUES (NULL)"
                          << "DELETE FROM " + table.name;
    }

    QStringList drop(const TempTable& table) const override
    {
        // The last session to use it drops it.
        return {"TRUNCATE TABLE " + table.name, tolerating("DROP TABLE " + table.name, "-54, -942, -14452")};
    }

private:
    QString columnDefinition(const TempTable& table, const Column& column) const override
    {
        // A field that only the job's SQL reads must be comparable, which a CLOB is not.
        Column working = column;
        if (column.type.sql.isEmpty() && dialect.types().typeName(column.type) == u"CLOB")
            working.type.sql = "VARCHAR2(4000)";
        return SqlTempTables::columnDefinition(table, working);
    }

    /// A block that runs DDL and passes over these errors.
    static QString tolerating(const QString& ddl, const QString& codes)
    {
        return "BEGIN\n    EXECUTE IMMEDIATE '" + QString(ddl).replace(u'\'', "''") +
               "';\nEXCEPTION WHEN OTHERS THEN\n    IF SQLCODE NOT IN (" + codes + ") THEN RAISE; END IF;\nEND;";
    }
};

} // namespace

std::unique_ptr<SqlTempTables> oracleTempTables(const Dialect& dialect)
{
    return std::make_unique<OracleTempTables>(dialect);
}

} // namespace mergedesk
