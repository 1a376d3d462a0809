#include "sql/layout.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <QHash>

namespace mergedesk {
namespace {

class SqlServerTempTables final : public SqlTempTables {
public:
    using SqlTempTables::SqlTempTables;

    QString name(const QString& name, const QString& /*shape*/) const override { return u'#' + name; }

    QStringList create(const TempTable& table) const override
    {
        QStringList statements{"CREATE TABLE " + table.name + " (" + layout::lines(columnDefinitions(table), 1) +
                               "\n)"};
        if (!table.rowColumn.isEmpty())
            statements << "CREATE CLUSTERED INDEX by_row ON " + table.name + " (" + dialect.quote(table.rowColumn) +
                              u')';
        return statements;
    }

    QStringList drop(const TempTable& table) const override
    {
        return {"IF OBJECT_ID(" + dialect.textLiteral("tempdb.." + table.name) + ") IS NOT NULL DROP TABLE " +
                table.name};
    }

private:
    QString columnDefinition(const TempTable& /*table*/, const Column& column) const override
    {
        // The old large types cannot be compared, and a row version cannot be written.
        static const QHash<QString, QString> others{{"text", "varchar(max)"},
                                                    {"ntext", "nvarchar(max)"},
                                                    {"image", "varbinary(max)"},
                                                    {"timestamp", "binary(8)"},
                                                    {"rowversion", "binary(8)"}};
        const QString own = dialect.types().typeName(column.type);
        const QString type = others.value(own.toLower(), own);
        // Text would otherwise take the collation of tempdb.
        const QString collation = column.collation.isEmpty() ? "DATABASE_DEFAULT" : column.collation;
        return dialect.quote(column.name) + u' ' + type +
               (dialect.types().parseType(type).kind == Kind::Text ? " COLLATE " + collation : QString()) + " NULL";
    }
};

} // namespace

std::unique_ptr<SqlTempTables> sqlServerTempTables(const Dialect& dialect)
{
    return std::make_unique<SqlServerTempTables>(dialect);
}

} // namespace mergedesk
