#include "sql/postgresql/postgresql_dialect.h"
#include "sql/script_client.h"
#include "sql/types.h"
#include "values/error.h"

namespace mergedesk {
namespace {

class PsqlClient final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "psql -f FILE DATABASE"; }

    QString prologue() const override
    {
        return "\\set ON_ERROR_STOP on\n\\set ON_ERROR_ROLLBACK off\n\\set AUTOCOMMIT on\n\\set SINGLELINE off\n"
               "\\set QUIET on\n";
    }

    /// psql sets the session's time zone from PGTZ.
    QString restoreZone(const SessionZone& zone) const override
    {
        return zone.name.isEmpty() ? QString()
                                   : statement("SELECT set_config(name, " + dialect.textLiteral(zone.name) +
                                               ", false) AS zone FROM pg_settings WHERE name = 'TimeZone' AND "
                                               "source = 'client'");
    }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        const QString body = "\n#variable_conflict use_column\nBEGIN\n" +
                             statement("IF (" + predicate + ") THEN\n    RAISE EXCEPTION USING MESSAGE = " +
                                       dialect.textLiteral(message) + ";\nEND IF") +
                             "END ";
        QString quote = "$guard$";
        while (body.contains(quote))
            quote.insert(1, u'_');
        return "DO " + quote + body + quote + ";\n";
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        return statement(sql) + "INSERT INTO " + tally + " VALUES (:ROW_COUNT);\n";
    }

    /// Without a cast, so that the column reads the text as it would from COPY.
    QString value(const Value& value, const ColumnType& type) const override
    {
        if (!value)
            return "NULL";
        const bool exact = type.isNumber() && type.kind != Kind::Float;
        return exact && !numberLiteral(*value).isEmpty() ? *value : dialect.textLiteral(*value);
    }

private:
    QString printed(const Token& token) const override
    {
        if (token.text.contains(QChar())) // psql would end the line at a NUL, inside the quotes.
            refuse(token.text);
        if (token.is(u":")) // psql reads :name as a variable.
            return ": ";
        if (!token.text.startsWith(u'\'') || !hasControl(token.text))
            return token.text;
        const bool escaped = dialect.features().lexicon.backslashEscapes;
        return " E" + withEscapes(escaped ? token.text : QString(token.text).replace(u'\\', "\\\\"), [](QChar letter) {
                   return letter == u'\n' ? u"\\n"_s : u"\\x%1"_s.arg(int(letter.unicode()), 2, 16, QChar(u'0'));
               });
    }
};

} // namespace

std::unique_ptr<ScriptClient> PostgreSqlDialect::scriptClient() const
{
    return std::make_unique<PsqlClient>(*this);
}

} // namespace mergedesk
