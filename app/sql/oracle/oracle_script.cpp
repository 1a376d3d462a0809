#include "sql/oracle/oracle_dialect.h"
#include "sql/script_client.h"
#include "values/error.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// SQL*Plus reads lines and knows no quotes. Only a line with a slash ends a statement here.
class SqlPlusClient final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "sqlplus USER@DATABASE @FILE"; }

    QString prologue() const override
    {
        return "WHENEVER SQLERROR EXIT FAILURE ROLLBACK\nWHENEVER OSERROR EXIT FAILURE ROLLBACK\nSET EXITCOMMIT OFF\n"
               "SET AUTOCOMMIT OFF\nSET DEFINE OFF\nSET ESCAPE OFF\nSET SQLCASE MIXED\nSET SQLTERMINATOR OFF\n"
               "SET FEEDBACK OFF\nSET LINESIZE 600\n";
    }
    QString epilogue() const override { return "EXIT SUCCESS\n"; }

    QString requireUtf8() const override
    {
        return stopIf(uR"(ASCIISTR(q'[é]') <> '\00E9')"_s,
                      Tr::tr("This script is in UTF-8. Set NLS_LANG to .AL32UTF8 to run it."));
    }

    QString statement(const QString& sql) const override
    {
        static const QRegularExpression block(uR"(\A(begin|declare|create\s+(or\s+replace\s+)?(\w*editionable\s+)?)"
                                              uR"((function|procedure|package|trigger|type))\b)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
        QString text = guarded(sql);
        if (text.contains(block))
            text += u';';
        // The client skips a longer line, and WHENEVER does not see that.
        constexpr qsizetype longestLine = 2499;
        for (const QByteArray& line : text.toUtf8().split('\n')) {
            if (line.size() > longestLine)
                refuse(QString::fromUtf8(line));
        }
        return text + "\n/\n";
    }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        return statement("DECLARE\n    mergedesk_broken NUMBER;\nBEGIN\n"
                         "    SELECT COUNT(*) INTO mergedesk_broken FROM dual WHERE " +
                         predicate + ";\n    IF mergedesk_broken > 0 THEN\n        RAISE_APPLICATION_ERROR(-20000, " +
                         dialect.textLiteral(message) + ");\n    END IF;\nEND");
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        return statement("DECLARE\n    mergedesk_written NUMBER;\nBEGIN\n" + guarded(sql) +
                         ";\n    mergedesk_written := SQL%ROWCOUNT;\n    INSERT INTO " + tally +
                         " VALUES (mergedesk_written);\nEND");
    }

    QString insertRows(const TempTable& table, const std::vector<QStringList>& rows) const override
    {
        QString inserts;
        for (const QStringList& row : rows)
            inserts += "    INSERT INTO " + table.name + " VALUES (" + row.join(u", ") + ");\n";
        return statement("BEGIN\n" + inserts + "END");
    }

private:
    /// SQL*Plus has many commands, accepts abbreviations of them, and continues after an unknown one.
    bool isCommand(const QString& word, bool startsStatement) const override
    {
        static const QStringList verbs{"alter",  "analyze", "begin",    "call",   "comment", "commit",
                                       "create", "declare", "delete",   "drop",   "grant",   "insert",
                                       "lock",   "merge",   "purge",    "rename", "revoke",  "rollback",
                                       "select", "set",     "truncate", "update", "with"};
        return startsStatement && !verbs.contains(word);
    }

    QString printed(const Token& token) const override
    {
        constexpr qsizetype longestPiece = 500;
        const auto isCoded = [](QChar letter) { return isControl(letter) || letter.unicode() > 0x7f; };
        const bool national = token.text.startsWith(u"n'", Qt::CaseInsensitive);
        if (token.type != Token::String || !(national || token.text.startsWith(u'\''))) {
            if (hasControl(token.text))
                refuse(token.text);
            return token.text;
        }
        if (token.text.size() <= longestPiece && std::ranges::none_of(token.text, isCoded))
            return token.text;
        // Without NLS_LANG, the client takes its input for ASCII.
        const auto coded = [&](const QString& run) {
            QString codes;
            for (const QChar letter : run)
                codes += u'\\' + QString::number(letter.unicode(), 16).rightJustified(4, u'0').toUpper();
            return national ? QString("UNISTR('" + codes + "')") : "TO_CHAR(UNISTR('" + codes + "'))";
        };
        const auto plain = [&](const QString& run) { return QString(national ? "N" : "") + dialect.textLiteral(run); };
        return inPieces(textOf(token.text), {isCoded, plain, coded, " ||\n        ", longestPiece});
    }
};

} // namespace

std::unique_ptr<ScriptClient> OracleDialect::scriptClient() const
{
    return std::make_unique<SqlPlusClient>(*this);
}

} // namespace mergedesk
