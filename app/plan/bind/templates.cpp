#include "plan/bind/templates.h"

#include "plan/bind/user_sql.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

const QString mergeTemplate = u"Merge"_s;
const QString updateTemplate = u"MergeUpdate"_s;
const QString insertTemplate = u"MergeInsert"_s;

QString placeholder(const QString& name)
{
    return "{{" + name + "}}";
}

/// Replaces each {{name}} that stands outside quotes and comments.
QString replacePlaceholders(const QString& text, const Dialect& dialect,
                            const std::function<QString(const QString&)>& valueOf)
{
    const std::vector<Token> tokens = tokenize(text, dialect.features().lexicon);
    QString sql;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i + 4 < tokens.size() && tokens[i].is(u"{") && tokens[i + 1].is(u"{") && tokens[i + 3].is(u"}") &&
            tokens[i + 4].is(u"}")) {
            sql += valueOf(tokens[i + 2].text);
            i += 4;
        } else {
            sql += tokens[i].text;
        }
    }
    return sql;
}

QString checkedTemplate(const QString& name, const PlanInput& input)
{
    QString text =
        UserSql(input.job.templates.value(name), *input.dialect, input.parameters, UserSql::Form::Statement).text();
    replacePlaceholders(text, *input.dialect, [&](const QString& word) {
        if (!templatePlaceholders().contains(word))
            throw InvalidError(
                Tr::tr("The template %1 has an unknown placeholder %2.").arg(quotedValue(name), quotedValue(word)) +
                didYouMean(templatePlaceholders(), word));
        return word;
    });
    return text;
}

} // namespace

QStringList builtInTemplates(const Dialect& dialect)
{
    return (dialect.features().merge ? QStringList{mergeTemplate} : QStringList()) << updateTemplate << insertTemplate;
}

QStringList templatePlaceholders()
{
    return {"target", "source", "key", "match", "set", "updateWhen", "columns", "values", "insertWhen"};
}

QString builtInTemplate(const QString& name, const Dialect& dialect)
{
    // The dialect renders placeholders, so that a copy starts from the very statement that the built-in runs.
    const Table table{.name = {.name = u"target"_s}};
    const Write write{.table = &table,
                      .source = placeholder(u"source"_s),
                      .match = {placeholder(u"match"_s)},
                      .updateWhen = {placeholder(u"updateWhen"_s)},
                      .set = {{u"set"_s, placeholder(u"set"_s)}},
                      .insertWhen = {placeholder(u"insertWhen"_s)},
                      .values = {{u"columns"_s, placeholder(u"values"_s)}}};
    QString text = name == mergeTemplate    ? dialect.writes().merge(write)
                   : name == updateTemplate ? dialect.writes().update(write)
                                            : dialect.writes().insert(write);
    const QRegularExpression assigned("(target\\.)?" + QRegularExpression::escape(dialect.quote(u"set"_s)) +
                                      "\\s*=\\s*");
    return text.remove(assigned)
        .replace(dialect.qualified(table.name), placeholder(u"target"_s))
        .replace(dialect.quote(u"columns"_s), placeholder(u"columns"_s));
}

void planTemplates(MergePlan& plan, const PlanInput& input)
{
    const QStringList& listed = plan.step.templates;
    const QStringList builtIn = builtInTemplates(*plan.dialect);
    for (const QString& name : listed) {
        if (input.job.templates.contains(name))
            plan.templates[name] = checkedTemplate(name, input);
        else if (!builtIn.contains(name))
            throw InvalidError(Tr::tr("There is no template %1 for %2.").arg(quotedValue(name), plan.dialect->name()) +
                               didYouMean(builtIn + input.job.templates.keys(), name));
    }
    if (listed.isEmpty() || !plan.templates.isEmpty())
        return;
    if (QStringList(listed).removeDuplicates() > 0 || (listed.contains(mergeTemplate) && listed.size() > 1))
        throw InvalidError(Tr::tr("These templates would write some rows twice: %1.").arg(listed.join(u", ")));
    if (!listed.contains(mergeTemplate)) {
        plan.step.update.enabled = plan.step.update.enabled && listed.contains(updateTemplate);
        plan.step.insert.enabled = plan.step.insert.enabled && listed.contains(insertTemplate);
    }
}

std::vector<WriteStatement> listedWrites(const MergePlan& plan)
{
    std::vector<WriteStatement> writes;
    for (const QString& name : plan.step.templates) {
        if (plan.templates.contains(name))
            writes.push_back({WriteStatement::Template, name});
        else if (name == mergeTemplate)
            writes.push_back({WriteStatement::Merge});
        else
            writes.push_back({name == updateTemplate ? WriteStatement::Update : WriteStatement::Insert});
    }
    return writes;
}

QString fillTemplate(const QString& text, const MergePlan& plan, const Write& write)
{
    const Dialect& dialect = *plan.dialect;
    // In the order of templatePlaceholders().
    const QStringList parts{dialect.qualified(plan.table.name),
                            write.source,
                            dialect.quoted(plan.locatorNames()).join(u", "),
                            allOf(write.match),
                            dialect.writes().assignments(write).join(u", "),
                            allOf(write.updateWhen),
                            dialect.quoted(textsOf(write.values, &Assignment::column)).join(u", "),
                            textsOf(write.values, &Assignment::value).join(u", "),
                            allOf(write.insertWhen)};
    return replacePlaceholders(text, dialect,
                               [&](const QString& word) { return parts[templatePlaceholders().indexOf(word)]; });
}

} // namespace mergedesk
