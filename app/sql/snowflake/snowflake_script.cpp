#include "sql/script_client.h"
#include "sql/snowflake/snowflake_dialect.h"
#include "values/error.h"

namespace mergedesk {
namespace {

class SnowSqlClient final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "snowsql -d DATABASE -s SCHEMA -f FILE"; }
    QString prologue() const override { return "!set exit_on_error=true\n!set variable_substitution=false\n"; }
    QString beforeWork() const override { return statement("ALTER SESSION SET TRANSACTION_ABORT_ON_ERROR = TRUE"); }

    /// The client splits at every semicolon that is not in quotes, so a block goes into them.
    QString statement(const QString& sql) const override
    {
        const QString text = guarded(sql);
        const std::vector<Token> tokens = tokenize(text, dialect.features().lexicon);
        if (std::ranges::none_of(tokens, [](const Token& token) { return token.is(u";"); }))
            return text + ";\n";
        if (text.contains(u"$$"))
            refuse(sql);
        return "EXECUTE IMMEDIATE $$\n" + text + ";\n$$;\n";
    }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        return statement("DECLARE\n    broken INTEGER;\n    stopped EXCEPTION (-20001, " +
                         dialect.textLiteral(message) + ");\nBEGIN\n    SELECT IFF(" + predicate +
                         ", 1, 0) INTO :broken;\n    IF (broken = 1) THEN\n        RAISE stopped;\n    END IF;\nEND");
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        return statement("DECLARE\n    written INTEGER;\nBEGIN\n" + guarded(sql) +
                         ";\n    written := SQLROWCOUNT;\n    INSERT INTO " + tally + " VALUES (:written);\nEND");
    }

    /// VALUES takes no PARSE_JSON.
    QString insertRows(const TempTable& table, const std::vector<QStringList>& rows) const override
    {
        if (std::ranges::none_of(table.columns, [](const Column& column) {
                return column.type.kind == Kind::Json || column.type.kind == Kind::Other ||
                       column.type.kind == Kind::Binary;
            }))
            return ScriptClient::insertRows(table, rows);
        return statement("INSERT INTO " + table.name + " SELECT * FROM " +
                         dialect.queries().rowsTable(columnsOf(table), rows));
    }

private:
    /// Text stays on one line, so that none of it starts with "!", and holds no "$$".
    QString printed(const Token& token) const override
    {
        if (token.type != Token::String) {
            if (hasControl(token.text))
                refuse(token.text);
            return token.text;
        }
        const QString quoted =
            token.text.startsWith(u'$') ? dialect.textLiteral(token.text.sliced(2).chopped(2)) : token.text;
        const auto escape = [](QChar letter) { return u"\\x%1"_s.arg(int(letter.unicode()), 2, 16, QChar(u'0')); };
        QString text = withEscapes(quoted, escape);
        while (text.contains(u"$$"))
            text.replace(u"$$"_s, u'$' + escape(u'$'));
        return text;
    }
};

} // namespace

std::unique_ptr<ScriptClient> SnowflakeDialect::scriptClient() const
{
    return std::make_unique<SnowSqlClient>(*this);
}

} // namespace mergedesk
