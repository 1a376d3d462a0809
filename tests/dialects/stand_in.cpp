#include "dialects/stand_in.h"

#include "db/odbc/odbc_fields.h"
#include "sql/catalog_reading.h"
#include "sql/oracle/oracle_dialect.h"
#include "sql/select.h"
#include "sql/snowflake/snowflake_dialect.h"
#include "sql/sqlserver/sqlserver_dialect.h"
#include "values/names.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace mergedesk::test {
namespace {

class KnownTables : public Catalog {
public:
    explicit KnownTables(const QMap<QString, Table>& tables) : m_tables(tables) {}

private:
    QStringList databases(const Query& /*query*/) const override { return {}; }
    QStringList schemas(const Query& /*query*/, const QString& /*database*/) const override { return {}; }
    std::vector<TableEntry> tables(const Query& /*query*/, const QString& /*database*/,
                                   const QString& /*schema*/) const override
    {
        std::vector<TableEntry> entries;
        for (const Table& each : m_tables)
            entries.push_back({each.name.name});
        return entries;
    }
    Table table(const Query& /*query*/, const TableName& name) const override
    {
        const int index = findName(m_tables.keys(), name.name);
        if (index < 0)
            noSuchTable(name, {});
        return m_tables.values()[index];
    }

    const QMap<QString, Table>& m_tables;
};

/// The dialect with a catalog that knows these tables.
template <typename Real>
class WithTables : public Real {
public:
    template <typename... Arguments>
    explicit WithTables(const QMap<QString, Table>& tables, Arguments... arguments) : Real(arguments...)
    {
        this->m_parts.catalog = std::make_unique<KnownTables>(tables);
    }
};

class AnsweredRows : public Cursor {
public:
    AnsweredRows(const QJsonObject& answer, const Dialect& dialect) : m_rows(answer["rows"].toArray())
    {
        for (const QJsonValue field : answer["fields"].toArray())
            m_fields.push_back({field[0].toString(), dialect.types().parseType(field[1].toString()), true});
    }

    const std::vector<Field>& fields() const override { return m_fields; }

    bool next(Batch& batch) override
    {
        batch.reset(m_fields.size());
        for (const QJsonValue row : std::exchange(m_rows, {})) {
            for (qsizetype i = 0; i < std::ssize(m_fields); ++i) {
                if (row[i].isString())
                    appendInForm(batch.buffer(), row[i].toString().toStdString(), m_fields[i].type);
                batch.endCell(row[i].isString() ? Cell::Given : Cell::Null);
            }
        }
        return !batch.empty();
    }

private:
    std::vector<Field> m_fields;
    QJsonArray m_rows;
};

} // namespace

class StandIn::Session : public Connection {
public:
    Session(StandIn& owner, ConnectionSpec spec) : m_owner(owner), m_spec(std::move(spec))
    {
        m_owner.m_server->ask({{"connect", true}});
        Connection::startSession(30);
    }

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_owner.m_dialect; }
    QString serverVersion() const override { return dialect()->name(); }
    bool inTransaction() override { return m_inTransaction; }
    void interrupt() override {}

    std::int64_t execute(const QString& sql) override { return ask({{"sql", sql}})["count"].toInteger(); }
    std::vector<Field> describe(const QString& sql) override
    {
        return query(dialect()->queries().firstRows(sql, 0))->fields();
    }

    std::unique_ptr<Cursor> query(const QString& sql) override
    {
        return std::make_unique<AnsweredRows>(ask({{"sql", soleSelect(sql, dialect()->features().lexicon)}}),
                                              *dialect());
    }

    Returned fetchReturned(const QString& sql) override
    {
        AnsweredRows rows(ask({{"sql", sql}}), *dialect());
        return allRowsOf(rows);
    }

    void load(const TempTable& table, const Batch& rows) override
    {
        QJsonArray kinds;
        for (const Column& column : table.columns)
            kinds << (column.type.kind == Kind::Binary ? "binary"
                                                       : (column.type.kind == Kind::Boolean ? "boolean" : ""));
        QJsonArray all;
        for (std::size_t row = 0; row < rows.rows(); ++row) {
            QJsonArray values;
            for (std::size_t column = 0; column < rows.width(); ++column) {
                const Value value = rows.at(row, column).value();
                values << (value ? QJsonValue(*value) : QJsonValue());
            }
            all << values;
        }
        ask({{"sql", dialect()->types().loadStatement(table)}, {"rows", all}, {"kinds", kinds}});
    }

private:
    QJsonObject ask(const QJsonObject& request)
    {
        const QString sql = request["sql"].toString();
        m_owner.m_statements.insert(sql);
        QJsonObject answer = m_owner.m_server->ask(request);
        m_inTransaction = answer["inTransaction"].toBool();
        if (!answer.contains("error"))
            return answer;
        // The stand-ins speak in standard states, not in the vendors' codes.
        const Cause cause = makeDialect("postgresql")->causeOf(answer["state"].toString(), 0);
        throw ServerError(answer["error"].toString() + (cause == Cause::Row ? QString() : " in " + sql), cause);
    }

    StandIn& m_owner;
    ConnectionSpec m_spec;
    bool m_inTransaction = false;
};

StandIn::StandIn(const QString& scheme)
    : m_scheme(scheme), m_schema(scheme == u"sqlserver" ? "dbo" : "TESTER"), m_model(server("postgresql"))
{
    QStringList arguments{scheme};
    if (scheme == u"sqlserver") {
        m_dialect = std::make_shared<WithTables<SqlServerDialect>>(m_tables);
        arguments << m_host.emplace(server("postgresql-18")).url();
    } else if (scheme == u"oracle") {
        m_dialect = std::make_shared<WithTables<OracleDialect>>(m_tables, 30);
    } else {
        m_dialect = std::make_shared<WithTables<SnowflakeDialect>>(m_tables);
    }
    m_server.emplace("python", "stand_in.py", arguments);
}

std::unique_ptr<Connection> StandIn::connect(const ConnectionSpec& spec)
{
    return std::make_unique<Session>(*this, spec);
}

QString StandIn::folded(const QString& name) const
{
    static const QRegularExpression bare(R"(\A[a-z_0-9]+\z)");
    // Oracle has no way to quote a quote.
    if (!name.contains(bare))
        return m_scheme == u"oracle" ? QString(name).replace(u'"', u'_') : name;
    return m_scheme == u"sqlserver" ? name : name.toUpper();
}

ColumnType StandIn::carried(const ColumnType& type) const
{
    ColumnType unnamed = type;
    unnamed.sql.clear();
    QString declared = m_dialect->types().typeName(unnamed);
    if (type.kind == Kind::Text && type.length > 0 && m_scheme == u"sqlserver")
        declared = (type.padded ? "nchar(" : "nvarchar(") + QString::number(type.length) + u')';
    else if (type.padded && m_scheme == u"oracle")
        declared.replace("VARCHAR2", "CHAR");
    else if (type.isTime() && type.scale > 0 && !declared.startsWith(u"VARCHAR"))
        declared.replace(QRegularExpression(R"(\(\d\))"), u'(' + QString::number(type.scale) + u')');
    return m_dialect->types().parseType(declared);
}

Table StandIn::carried(Table table) const
{
    const auto foldAll = [this](QStringList& names) {
        for (QString& name : names)
            name = folded(name);
    };
    const auto place = [this](TableName& name) { name = {{}, m_schema, folded(name.name)}; };
    const bool enforcesKeys = !m_dialect->features().ignoresKeys;
    place(table.name);
    foldAll(table.primaryKey);
    for (Column& column : table.columns) {
        column.name = folded(column.name);
        column.type = carried(column.type);
        column.defaultSql = column.defaultSql.section("::", 0, 0);
        column.sequence = column.identity && m_scheme == u"oracle" ? table.name.name + "_NUMBERS" : QString();
        column.bytesDecide = column.bytesDecide && (m_scheme != u"sqlserver" || column.type.kind != Kind::Text);
    }
    for (Index& index : table.indexes) {
        foldAll(index.columns);
        index.nullsCollide = index.unique && m_scheme == u"sqlserver";
    }
    for (Check& check : table.checks)
        foldAll(check.columns);
    for (std::vector<ForeignKey>* keys : {&table.foreignKeys, &table.referencedBy}) {
        for (ForeignKey& key : *keys) {
            place(key.child);
            place(key.parent);
            foldAll(key.columns);
            foldAll(key.parentColumns);
            key.deleteActs = key.deleteActs && enforcesKeys;
        }
    }
    return table;
}

QString StandIn::creation(const Table& table, std::size_t rows) const
{
    QStringList parts;
    for (const Column& column : table.columns) {
        const QString fill = column.sequence.isEmpty() ? column.defaultSql : column.sequence + ".NEXTVAL";
        parts << m_dialect->quote(column.name) + u' ' + column.type.sql +
                     (column.collation.isEmpty() ? "" : " COLLATE " + column.collation) +
                     (fill.isEmpty() ? "" : " DEFAULT " + fill) +
                     (column.identity && fill.isEmpty() ? " IDENTITY(" + QString::number(rows + 1) + ", 1)" : "") +
                     (column.nullable ? "" : " NOT NULL");
    }
    for (const Index& index : table.indexes) {
        QStringList names;
        for (const QString& name : index.columns)
            names << m_dialect->quote(name);
        if (index.unique && !m_dialect->features().ignoresKeys)
            parts << "UNIQUE (" + names.join(u", ") + u')';
    }
    for (const Check& check : table.checks)
        parts << "CHECK (" + check.sql + u')';
    return "CREATE TABLE " + m_dialect->qualified(table.name) + " (" + parts.join(u", ") + u')';
}

void StandIn::setUp(const QStringList& statements)
{
    m_model.execute(QStringList{"DROP SCHEMA public CASCADE", "CREATE SCHEMA public"} + statements);
    m_server->ask({{"clear", true}});
    m_tables.clear();
    const std::set<QString> before = m_statements;
    Session session(*this, {});
    for (const TableEntry& entry : m_model.connection().tables({}, {})) {
        const Table original = m_model.connection().table({.name = entry.name});
        const Table& table = m_tables[entry.name] = carried(original);
        if (entry.isView)
            continue;
        const Batch rows =
            m_model.connection().fetch("SELECT * FROM " + makeDialect("postgresql")->qualified(original.name));
        const auto identity = std::ranges::find(table.columns, true, &Column::identity);
        const bool numbered = identity != table.columns.end();
        if (numbered && !identity->sequence.isEmpty())
            session.execute("CREATE SEQUENCE " + identity->sequence + " START WITH " +
                            QString::number(rows.rows() + 1));
        session.execute(creation(table, rows.rows()));
        session.executeAll(numbered ? m_dialect->writes().allowIdentity(table, true) : QStringList());
        for (std::size_t row = 0; row < rows.rows(); ++row) {
            QStringList values;
            for (std::size_t i = 0; i < rows.width(); ++i) {
                const ColumnType& type = table.columns[i].type;
                const bool flagAsNumber = original.columns[i].type.kind == Kind::Boolean && type.isNumber();
                values << m_dialect->types().literal(rows.at(row, i).value(),
                                                     flagAsNumber ? ColumnType::of(Kind::Boolean) : type);
            }
            session.execute("INSERT INTO " + m_dialect->qualified(table.name) + " VALUES (" + values.join(u", ") +
                            u')');
        }
        session.executeAll(numbered ? m_dialect->writes().allowIdentity(table, false) : QStringList());
    }
    for (const QString& view : m_model.query("SELECT 'CREATE VIEW ' || viewname || ' AS ' || rtrim(definition, ';') "
                                             "FROM pg_views WHERE schemaname = 'public'"))
        session.execute(view);
    if (!m_dialect->features().ignoresKeys) {
        // Their definitions, with their actions, are the same everywhere.
        for (const QString& key : m_model.query("SELECT 'ALTER TABLE ' || conrelid::regclass || ' ADD ' || "
                                                "pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'"))
            session.execute(key);
    }
    m_statements = before;
}

Dump StandIn::dump()
{
    const std::set<QString> before = m_statements;
    Session session(*this, {});
    Dump tables;
    for (const auto& [name, table] : m_tables.asKeyValueRange())
        tables[name] = rowsOf(session, table);
    m_statements = before;
    return tables;
}

} // namespace mergedesk::test
