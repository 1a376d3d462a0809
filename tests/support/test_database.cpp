#include "support/test_database.h"

#include "support/set_up.h"

#include <QFile>
#include <QRegularExpression>
#include <QUuid>

namespace mergedesk::test {
namespace {

QString freshName()
{
    return "mergedesk_test_" + QUuid::createUuid().toString(QUuid::Id128).left(12);
}

void administer(const Server& server, const QString& statement)
{
    openConnection(ConnectionSpec::parse(server.url))->execute(statement);
}

Value portable(const Cell& cell, const ColumnType& type)
{
    const Kind kind = type.kind;
    Value value = cell.value();
    if (value && kind == Kind::Timestamp && type.sql == u"DATE") // Oracle's has a time.
        value->remove(" 00:00:00");
    if (value && kind == Kind::Boolean)
        return *value == "true" ? "1" : *value == "false" ? "0" : *value;
    if (value && kind == Kind::Decimal && value->contains(u'.')) {
        static const QRegularExpression trailingZeros(R"(\.?0*$)");
        value->remove(trailingZeros);
    }
    return value;
}

QStringList readRows(Cursor& cursor, const std::vector<Field>& fields)
{
    QStringList lines;
    for (Batch batch; cursor.next(batch);) {
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            QList<Value> cells;
            for (std::size_t column = 0; column < batch.width(); ++column)
                cells.append(portable(batch.at(row, column), fields[column].type));
            lines.append(rowText(cells));
        }
    }
    return lines;
}

} // namespace

QString rowText(const QList<Value>& cells)
{
    QStringList texts;
    for (const Value& cell : cells)
        texts.append(cell.value_or("<null>"));
    return texts.join(u'|');
}

TestDatabase::TestDatabase(const Server& server, const QStringList& setUp) : m_server(server)
{
    if (server.is("sqlite")) {
        QFile file(m_folder.filePath("test.sqlite"));
        if (!file.open(QIODevice::NewOnly))
            throw Error(ErrorCode::Other, file.errorString());
        m_spec = ConnectionSpec::parse("sqlite:" + file.fileName());
    } else if (server.is("oracle")) {
        // There a schema is a user.
        m_name = freshName();
        m_spec = ConnectionSpec::parse(server.url);
        m_spec.user = m_name;
        m_spec.password = "Aa_" + QUuid::createUuid().toString(QUuid::Id128).left(24);
        administer(server, "CREATE USER " + m_name + " IDENTIFIED BY " + *m_spec.password);
        administer(server, "GRANT CREATE SESSION, RESOURCE, CREATE VIEW, UNLIMITED TABLESPACE TO " + m_name);
    } else {
        m_name = freshName();
        administer(server,
                   "CREATE DATABASE " + m_name + (server.is("sqlserver") ? " COLLATE Latin1_General_100_CS_AS" : ""));
        m_spec = ConnectionSpec::parse(server.url);
        if (server.is("odbc")) {
            static const QRegularExpression database("(^|;)DATABASE=[^;]*", QRegularExpression::CaseInsensitiveOption);
            m_spec.database = m_spec.database.remove(database) + ";DATABASE=" + m_name;
        } else {
            m_spec.database = m_name;
        }
    }
    m_connection = openConnection(m_spec);
    execute(setUp);
}

TestDatabase::~TestDatabase()
{
    m_connection.reset();
    if (m_name.isEmpty())
        return;
    try {
        // What is under test may still hold a session.
        const QString force = m_server.is("postgresql") ? " WITH (FORCE)" : "";
        administer(m_server,
                   m_server.is("oracle") ? "DROP USER " + m_name + " CASCADE" : "DROP DATABASE " + m_name + force);
    } catch (const Error& error) {
        qWarning("%s is left behind: %s", qPrintable(m_name), error.what());
    }
}

void TestDatabase::execute(const QStringList& statements)
{
    m_connection->executeAll(spelledFor(m_server, statements));
}

QStringList TestDatabase::query(const QString& select)
{
    const auto cursor = m_connection->query(select);
    return readRows(*cursor, cursor->fields());
}

QStringList TestDatabase::rows(const QString& table)
{
    return rowsOf(*m_connection, m_connection->table({.name = table}));
}

QStringList rowsOf(Connection& connection, const Table& definition)
{
    const auto dialect = connection.dialect();
    QStringList selected;
    std::vector<Field> fields;
    for (const Column& column : definition.columns) {
        selected.append(dialect->types().selectable(dialect->quote(column.name), column.type));
        fields.push_back({column.name, column.type});
    }
    const QString select = "SELECT " + selected.join(", ") + " FROM " + dialect->qualified(definition.name);
    QStringList lines = readRows(*connection.query(select), fields);
    lines.sort();
    return lines;
}

Dump TestDatabase::dump()
{
    Dump tables;
    for (const TableEntry& entry : m_connection->tables({}, {})) {
        // Oracle and Snowflake store a bare name in upper case.
        const bool folded = (m_server.is("oracle") || m_server.is("snowflake")) && entry.name.isUpper();
        if (!entry.isView)
            tables.insert(folded ? entry.name.toLower() : entry.name, rows(entry.name));
    }
    return tables;
}

} // namespace mergedesk::test
