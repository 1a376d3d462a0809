#include "sql/mysql/mysql_dialect.h"
#include "sql/script_client.h"
#include "values/error.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

const QString workDelimiter = u"$mergedesk$"_s;

/// After `source`, or with --force, the client goes on past an error. The script therefore sends the whole transaction
/// as one batch, which the server stops at the first error.
class MySqlClient final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "mysql DATABASE < FILE"; }

    QString prologue() const override
    {
        // In some character sets the client would take a backslash for half of a character.
        return "/*!\\C utf8mb4 */;\n" +
               statements({"SET @mergedesk_stop = NULL", "DROP TEMPORARY TABLE IF EXISTS mergedesk_guard",
                           "CREATE TEMPORARY TABLE mergedesk_guard (stopped int, place int AUTO_INCREMENT INVISIBLE "
                           "PRIMARY KEY)"});
    }

    /// With binlog_format STATEMENT, the server refuses writes below REPEATABLE READ.
    QString beforeData() const override
    {
        return statements(dialect.transactions().begin(Access::Write)
                          << MySqlDialect::startLoading(dialect.features().lexicon.backslashEscapes, true));
    }
    QString afterData() const override
    {
        return statements(dialect.transactions().commit() << MySqlDialect::endLoading());
    }

    QString value(const Value& value, const ColumnType& type) const override
    {
        const QString sql = dialect.types().literal(value, type);
        return MySqlDialect::isHeldAsLocalTime(type) ? QString(sql).replace("@@time_zone", "@mergedesk_zone") : sql;
    }

    QString beforeWork() const override { return "DELIMITER " + workDelimiter + u'\n'; }
    QString afterWork() const override
    {
        return workDelimiter + "\nDELIMITER ;\n" + statements(dialect.transactions().rollback());
    }
    qint64 longestWork() const override { return 16'000'000; }

    /// MariaDB's client drops MySQL's hints, so each SET_VAR becomes a session setting that is restored afterwards.
    QString statement(const QString& sql) const override
    {
        static const QRegularExpression hint(uR"(\A\w+ /\*\+ SET_VAR\((.*?)\) \*/)"_s);
        const QString settings = hint.match(sql).captured(1).replace(u") SET_VAR("_s, u", "_s);
        if (settings.isEmpty())
            return ScriptClient::statement(sql);
        return ScriptClient::statement("SET @mergedesk_modes = @@sql_mode, @mergedesk_switch = @@optimizer_switch, " +
                                       settings) +
               ScriptClient::statement(sql) +
               ScriptClient::statement(
                   u"SET @mergedesk_count = ROW_COUNT(), sql_mode = @mergedesk_modes, optimizer_switch = @mergedesk_switch"_s);
    }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        // Only a stored program can raise an error of its own. This one quotes the start of the message.
        return statements(
            {"SET @mergedesk_stop = IF(" + predicate + ",\n    " + dialect.textLiteral(message) + ", NULL)",
             "SELECT @mergedesk_stop AS stopped FROM DUAL WHERE @mergedesk_stop IS NOT NULL",
             "INSERT INTO mergedesk_guard VALUES (@mergedesk_stop)"});
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        const QString text = statement(sql);
        return text + statement("INSERT INTO " + tally +
                                (text == ScriptClient::statement(sql) ? " VALUES (ROW_COUNT())"
                                                                      : " VALUES (@mergedesk_count)"));
    }

    /// The client asks for the number of rows that changed, and a trigger may put the old values back.
    bool countsExactly(const Table& table, bool updates) const override { return !updates || !table.hasTriggers; }

    QString lock(const Table& table) const override
    {
        return stopIf("COALESCE((" + dialect.locks().lock(table).front() + "), 0) <> 1",
                      Tr::tr("Lock timeout: another run is still writing to the table."));
    }

private:
    bool isCommand(const QString& word, bool /*startsStatement*/) const override { return word == u"delimiter"; }

    QString printed(const Token& token) const override
    {
        if (token.type != Token::String) {
            if (token.text.contains(QChar()) || (token.type != Token::QuotedName && token.text.contains(u"$mergedesk")))
                refuse(token.text);
            return token.text;
        }
        if (!dialect.features().lexicon.backslashEscapes) {
            const bool coded = hasControl(token.text) && token.text.startsWith(u'\'');
            return coded ? " _utf8mb4 X'" + textOf(token.text).toUtf8().toHex() + u'\'' : token.text;
        }
        return withEscapes(token.text, [](QChar letter) {
            const qsizetype known = QStringView(u"\0\n\r\t\x1a", 5).indexOf(letter);
            return known < 0 ? QString(letter) : QString(u'\\') + QStringView(u"0nrtZ")[known];
        });
    }
};

} // namespace

std::unique_ptr<ScriptClient> MySqlDialect::scriptClient() const
{
    return std::make_unique<MySqlClient>(*this);
}

} // namespace mergedesk
