#include "export/script_text.h"

#include "plan/bind/temp_tables.h"
#include "plan/sql/sql_text.h"
#include "values/file_error.h"

namespace mergedesk {
namespace {

bool isAscii(const QString& text)
{
    return std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 128; });
}

void requireSpooled(bool done, const QFile& part)
{
    if (!done)
        throw Error(ErrorCode::FileError, Tr::tr("Cannot use a temporary file: %1").arg(writeError(part)));
}

} // namespace

ScriptText::ScriptText(const Dialect& dialect) : m_client(dialect.scriptClient())
{
    requireSpooled(m_data.open(), m_data);
    requireSpooled(m_work.open(), m_work);
}

void ScriptText::write(QTemporaryFile& part, const QString& text)
{
    m_ascii = m_ascii && isAscii(text);
    const QByteArray bytes = text.toUtf8();
    requireSpooled(part.write(bytes) == bytes.size(), part);
}

void ScriptText::create(const TempTable& table)
{
    if (std::ranges::find(m_tables, table.name, &TempTable::name) == m_tables.end())
        m_tables.push_back(table);
}

TempTable ScriptText::numbers(const QString& name, const std::vector<Column>& moreColumns)
{
    TempTable table;
    table.columns = moreColumns;
    table.columns.insert(table.columns.begin(), tempColumn(bookkeeping::row, ColumnType::of(Kind::Integer)));
    table.rowColumn = bookkeeping::row;
    table.rowsAreUnique = false;
    nameTempTable(table, m_client->dialect, name);
    create(table);
    return table;
}

void ScriptText::load(const TempTable& table, const Batch& rows)
{
    constexpr std::size_t mostRows = 500;
    constexpr std::size_t mostBytes = 200'000;
    std::vector<QStringList> values;
    std::size_t bytes = 0;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        QStringList& line = values.emplace_back();
        for (std::size_t column = 0; column < rows.width(); ++column) {
            line << m_client->value(rows.at(row, column).value(), table.columns[column].type);
            bytes += line.back().size();
        }
        if (values.size() == mostRows || bytes >= mostBytes || row + 1 == rows.rows()) {
            write(m_data, m_client->insertRows(table, std::exchange(values, {})));
            bytes = 0;
        }
    }
}

void ScriptText::fill(const TempTable& table, const QString& select)
{
    run(insertSql(m_client->dialect, table, select));
}

void ScriptText::analyse(const TempTable& table)
{
    if (!m_analysed.contains(table.name))
        run(m_client->dialect.tempTables().afterFilling(table));
    m_analysed << table.name;
}

void ScriptText::finish(const QStringList& notices, double lockTimeout, const SessionZone& zone,
                        const std::function<void(const QByteArray&)>& out)
{
    const ScriptClient& client = *m_client;
    const Dialect& dialect = client.dialect;
    requireSpooled(m_data.flush(), m_data);
    requireSpooled(m_work.flush(), m_work);
    if (client.longestWork() > 0 && m_work.size() > client.longestWork())
        throw InvalidError(
            ErrorCode::NotScriptable,
            Tr::tr("A script for %1 can hold %2 bytes of statements besides a merge's rows, and this "
                   "one needs %3. Use \"run\", or split the source.")
                .arg(dialect.name(), QString::number(client.longestWork()), QString::number(m_work.size())));

    QString head = ScriptClient::comment(
        Tr::tr("Written by MergeDesk for %1. It stops at the first error, and then commits nothing.")
            .arg(dialect.name()));
    head += ScriptClient::comment(Tr::tr("To run it: %1").arg(client.usage()));
    for (const QString& notice : notices)
        head += ScriptClient::comment(Tr::tr("Notice: %1").arg(notice));
    QString tables = u'\n' + ScriptClient::comment(Tr::tr("Temporary tables"));
    QString ending = client.afterWork() + u'\n';
    for (const TempTable& table : m_tables) {
        tables += client.statements(dialect.tempTables().create(table));
        ending += client.statements(dialect.tempTables().drop(table));
    }
    if (dialect.features().tempTablesCommit) // Creating them may leave a transaction open.
        tables += client.statements(dialect.transactions().commit());
    head += client.prologue() + client.statements(dialect.transactions().startSession(lockTimeout)) +
            client.restoreZone(zone);
    if (!m_ascii || !isAscii(tables))
        head += client.requireUtf8();

    const auto put = [&](const QString& text) { out(text.toUtf8()); };
    const auto copy = [&](QTemporaryFile& part) {
        requireSpooled(part.seek(0), part);
        while (!part.atEnd()) {
            const QByteArray bytes = part.read(1 << 20);
            requireSpooled(!bytes.isEmpty(), part);
            out(bytes);
        }
    };
    put(head + (m_tables.empty() ? QString() : tables));
    if (m_data.size() > 0) {
        put(u'\n' + ScriptClient::comment(Tr::tr("The source rows, as the target's types hold them")) +
            client.beforeData());
        copy(m_data);
        put(client.afterData());
    }
    put(u'\n' + client.beforeWork());
    copy(m_work);
    put(ending + client.epilogue());
}

} // namespace mergedesk
