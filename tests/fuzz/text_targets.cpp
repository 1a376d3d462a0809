#include "db/connection.h"
#include "fuzz/targets.h"
#include "job/job_file.h"
#include "plan/bind/user_sql.h"
#include "sql/select.h"

namespace mergedesk::fuzz {
namespace {

/// What the server would see, less spaces and comments.
QStringList wordsOf(const QString& sql, const Lexicon& lexicon)
{
    QStringList words;
    for (const Token& token : tokenize(sql, lexicon)) {
        if (!token.isBlank())
            words << token.text;
    }
    return words;
}

void checkFragment(const UserSql& fragment, const Lexicon& lexicon)
{
    // Nothing in it may run into its neighbour, or into the SQL around it.
    QStringList words{"("};
    for (const Token& token : fragment.tokens())
        words += wordsOf(token.text, lexicon);
    const QString placed = "( " + fragment.text() + " )";
    promise(accepted([&] { return wordsOf(placed, lexicon); }) == words << ")", "A fragment keeps its words", placed);
    promise(!words.contains(";"), "A fragment is one statement", placed);

    std::size_t mentions = 0;
    fragment.operand([&](const UserSql::Reference& reference) {
        fragment.usageOf(reference);
        return QString::number(++mentions);
    });
    promise(mentions == fragment.references().size(), "Each field is replaced once", placed);
    promise(fragment.readsClock() || !fragment.drawsSequence(), "A sequence changes by itself", placed);
}

} // namespace

void jobTarget(const QByteArray& input)
{
    const auto job = accepted([&] { return parseJob(input); });
    if (!job)
        return;
    const QByteArray saved = jobJson(*job);
    promise(parseJob(saved) == *job, "A saved job opens as it was", saved);

    QMap<QString, QString> given;
    for (const QString& name : unsetParameters(*job, {}))
        given[name] = "1";
    const Parameters parameters = knownParameters(*job, given);
    accepted([&] { return resolvedSettings(*job, parameters); });
    for (const Step& step : job->steps) {
        const auto filled = accepted([&] { return resolved(step, parameters); });
        promise(saved.contains("${") || filled == step, "A step without parameters runs as it is written", saved);
    }
}

void urlTarget(const QByteArray& input)
{
    const QString url = QString::fromUtf8(input);
    const QDir folder("/jobs");
    auto spec = accepted([&] { return ConnectionSpec::parse(url, folder); });
    if (!spec)
        return;
    if (!spec->password.value_or("").isEmpty() && !url.contains("${"))
        promise(!accepted([&] { return jobJson({.connections = {{"db", {url}}}}); }), "No job holds a password", url);

    ConnectionSpec again = ConnectionSpec::parse(spec->url(), folder);
    promise(again.url() == spec->url() && again.tls() == spec->tls(), "A URL has one representation", spec->url());
    spec->password.reset();
    spec->port = spec->portOrDefault();
    again.port = again.portOrDefault();
    promise(again == *spec, "A URL keeps all but its password", spec->url());
}

void sqlTarget(const QByteArray& input)
{
    static const std::array dialects{makeDialect("sqlite"),    makeDialect("postgresql"), makeDialect("mariadb"),
                                     makeDialect("sqlserver"), makeDialect("oracle"),     makeDialect("snowflake")};
    // The first line is the value of ${p}.
    const QString sql = QString::fromUtf8(input).section('\n', 1);
    const Parameters parameters{{"p", {QString::fromUtf8(input).section('\n', 0, 0)}},
                                {"n", {"5", Constant::Number}},
                                {"m", {"-5", Constant::Number}}};
    for (const auto& dialect : dialects) {
        const Lexicon& lexicon = dialect->features().lexicon;
        const auto tokens = accepted([&] { return tokenize(sql, lexicon); });
        if (!tokens)
            continue;
        QString whole;
        for (const Token& token : *tokens)
            whole += token.text;
        promise(whole == sql, "The tokens add up to the text", dialect->name());
        if (const auto fragment = accepted([&] { return UserSql(sql, *dialect, parameters); }))
            checkFragment(*fragment, lexicon);
        if (const auto query = accepted([&] { return soleSelect(sql, lexicon); }))
            promise(!wordsOf(*query, lexicon).contains(";"), "A query is one statement", *query);
    }
}

} // namespace mergedesk::fuzz
