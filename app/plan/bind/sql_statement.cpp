#include "plan/bind/sql_statement.h"

#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

const QStringList ddlVerbs{"create", "alter",  "drop",    "truncate", "rename",
                           "grant",  "revoke", "comment", "analyze",  "optimize"};

bool controlsTransaction(const QStringList& words)
{
    static const QStringList openers{"start",     "commit", "rollback", "abort", "end",
                                     "savepoint", "save",   "release",  "xa",    "unlock"};
    // Followed by anything else, BEGIN opens a block.
    static const QStringList afterBegin{"",          "tran",      "transaction", "work", "distributed", "deferred",
                                        "immediate", "exclusive", "isolation",   "read", "name"};
    const QString& first = words.front();
    const QString second = words.value(1);
    const bool hidden = !ddlVerbs.contains(first) && (words.contains(u"commit") || words.contains(u"rollback"));
    const bool setsMode =
        (first == u"set" || first == u"alter") &&
        (words.contains(u"autocommit") || words.contains(u"implicit_transactions") || second == u"transaction");
    return openers.contains(first) || (first == u"begin" && afterBegin.contains(second)) || hidden || setsMode ||
           (first == u"prepare" && second == u"transaction") ||
           (first == u"lock" && (words.contains(u"write") || words.contains(u"read")));
}

bool isQuery(const QStringList& words)
{
    const bool writes =
        words.contains(u"insert") || words.contains(u"update") || words.contains(u"delete") || words.contains(u"merge");
    return QStringList{"select", "values", "table", "show"}.contains(words.front()) ||
           (words.front() == u"with" && !writes);
}

} // namespace

SqlStatement::SqlStatement(const QString& text, const Dialect& dialect, const Parameters& parameters)
    : m_sql(text, dialect, parameters, UserSql::Form::Statement)
{
    QStringList words;
    bool afterDot = false;
    for (const Token& token : m_sql.tokens()) {
        if (token.type == Token::Word && !afterDot)
            words << token.text.toLower();
        afterDot = token.is(u".");
    }
    if (words.isEmpty())
        throw InvalidError(ErrorCode::InvalidSql, Tr::tr("%1 holds no SQL.").arg(quotedValue(text)));
    if (isQuery(words))
        throw InvalidError(Tr::tr("An execute step does not run a SELECT; make it a step's source instead: %1")
                               .arg(quotedValue(text)));
    if (controlsTransaction(words))
        throw InvalidError(Tr::tr("The job manages the transaction, so a statement cannot start or end one: %1")
                               .arg(quotedValue(text)));
    m_ddl = ddlVerbs.contains(words.front());
    m_call = !m_ddl && !QStringList{"insert", "update", "delete", "merge", "replace", "with"}.contains(words.front());
}

QStringList SqlStatement::fields() const
{
    QStringList names;
    for (const Token& token : m_sql.tokens()) {
        if (token.type == Token::Variable)
            names << token.name;
    }
    return names;
}

QString SqlStatement::bound(const std::function<QString(qsizetype)>& valueOf) const
{
    QString sql;
    qsizetype field = 0;
    for (const Token& token : m_sql.tokens())
        sql += token.type == Token::Variable ? valueOf(field++) : token.text;
    return sql;
}

bool mayChangeTables(const Step& step)
{
    static const QRegularExpression verb(uR"(\b(create|alter|rename)\b)"_s, QRegularExpression::CaseInsensitiveOption);
    return step.type == StepType::Execute && step.statements.join(u' ').contains(verb);
}

} // namespace mergedesk
