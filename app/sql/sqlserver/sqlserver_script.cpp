#include "sql/script_client.h"
#include "sql/sqlserver/sqlserver_dialect.h"
#include "values/error.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// Each statement is a batch of its own, because the client stops only between batches.
class SqlcmdClient final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "sqlcmd -f 65001 -d DATABASE -i FILE"; }

    /// A query window outside SQLCMD mode would go on past every error, and so is made to run nothing.
    QString prologue() const override
    {
        return ":on error exit\n:setvar mergedesk stops\nGO\nIF N'$(mergedesk)' <> N'stops'\nBEGIN\n    RAISERROR(" +
               dialect.textLiteral(Tr::tr("Run this script with sqlcmd, or in SQLCMD mode.")) +
               ", 16, 1);\n    SET NOEXEC ON;\nEND;\nGO\n";
    }
    QString beforeWork() const override { return statement("SET XACT_ABORT, NOCOUNT ON"); }
    QString statement(const QString& sql) const override { return ScriptClient::statement(sql) + "GO\n"; }

    QString requireUtf8() const override
    {
        return stopIf(u"UNICODE(N'€') <> 8364"_s, Tr::tr("This script is in UTF-8. Run it so: %1").arg(usage()));
    }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        return statement("DECLARE @message nvarchar(2000) = " + dialect.textLiteral(message) + ";\nIF " + predicate +
                         "\n    RAISERROR(N'%s', 16, 1, @message)");
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        return ScriptClient::statement(sql) + statement("INSERT INTO " + tally + " VALUES (ROWCOUNT_BIG())");
    }

    QString renamed(const QString& select, const QString& alias, const QStringList& columns) const override
    {
        return dialect.aliased(u'(' + select + u')', alias) + " (" + columns.join(u", ") + u')';
    }

private:
    bool isCommand(const QString& word, bool /*startsStatement*/) const override
    {
        static const QRegularExpression command(uR"(\A(go\d*|reset|ed|quit|exit)\z)"_s);
        return word.contains(command);
    }

    /// The client fills in $(name) wherever it stands.
    QString printed(const Token& token) const override
    {
        if (token.type == Token::Symbol || token.type == Token::Word)
            return token.text.endsWith(u'$') ? token.text + u' ' : token.text;
        if (!hasControl(token.text) && !token.text.contains(u"$("))
            return token.text;
        if (token.type != Token::String)
            refuse(token.text);
        const bool national = !token.text.startsWith(u'\'');
        const auto plain = [&](const QString& run) { return dialect.textLiteral(run).mid(national ? 0 : 1); };
        // Without a (max) among its parts, a concatenation is cut at 8,000 bytes.
        const auto coded = [&](const QString& run) {
            const QByteArray hex = run.toLatin1().toHex(national ? ' ' : '\0').replace(' ', "00");
            return national ? QString("CONVERT(nvarchar(max), 0x" + hex + "00)")
                            : "CONVERT(varchar(max), 0x" + hex + u')';
        };
        static const QRegularExpression continuation(uR"(\\\r?\n)"_s);
        return inPieces(textOf(token.text).remove(continuation),
                        {[](QChar letter) { return isControl(letter) || letter == u'$'; }, plain, coded, " + "});
    }
};

} // namespace

std::unique_ptr<ScriptClient> SqlServerDialect::scriptClient() const
{
    return std::make_unique<SqlcmdClient>(*this);
}

} // namespace mergedesk
