#include "job/parameters.h"

#include "job/job_settings.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// ${name}, or $${ for the two characters themselves.
const QRegularExpression& reference()
{
    static const QRegularExpression pattern(uR"(\$\$\{|\$\{([^{}]*)\})"_s);
    return pattern;
}

QStringList referencesIn(const QString& text)
{
    QStringList names;
    for (const QRegularExpressionMatch& match : reference().globalMatch(text)) {
        if (match.hasCaptured(1))
            names << match.captured(1);
    }
    return names;
}

Json optionsJson(Job job)
{
    return Settings::write({false, {}, &job.placeholders}, [&](Settings& all) { describeJobOptions(all, job); });
}

bool isNumberText(const QString& text)
{
    static const QRegularExpression number(uR"(\A-?(0|[1-9][0-9]*)(\.[0-9]+)?\z)"_s);
    return text.contains(number);
}

} // namespace

Parameters knownParameters(const Job& job, const QMap<QString, QString>& given)
{
    Parameters known;
    for (auto entry = job.parameters.begin(); entry != job.parameters.end(); ++entry) {
        if (const auto& value = entry->value; value && entry->query.isEmpty())
            known[entry.key()] = *value;
    }
    // A given value is text, unless it takes the place of a number or a switch and is one itself.
    for (auto entry = given.begin(); entry != given.end(); ++entry) {
        const Constant::Type declared = job.parameters.value(entry.key()).value.value_or(Constant()).type;
        const bool fits = (declared == Constant::Number && isNumberText(*entry)) ||
                          (declared == Constant::Boolean && (*entry == u"true" || *entry == u"false"));
        known[entry.key()] = {*entry, fits ? declared : Constant::Text};
    }
    return known;
}

QStringList parametersUsed(const Step& step)
{
    Step searched = step;
    searched.target.definition.reset();
    return referencesIn(QString::fromUtf8(printJson(stepJson(searched))));
}

QStringList unsetParameters(const Job& job, const QMap<QString, QString>& given)
{
    QStringList used = job.parameters.keys() + referencesIn(QString::fromUtf8(printJson(optionsJson(job))));
    for (const JobConnection& connection : job.connections)
        used += referencesIn(connection.url);
    for (const Step& step : job.steps) {
        if (step.mode != StepMode::Disabled)
            used += parametersUsed(step);
    }
    const Parameters known = knownParameters(job, given);
    used.removeIf([&](const QString& name) {
        const bool fromStep = name.contains(u'.') && !job.parameters.contains(name);
        return fromStep || known.contains(name) || !job.parameters.value(name).query.isEmpty();
    });
    used.removeDuplicates();
    return used;
}

const Constant& parameterValue(const Parameters& parameters, const QString& name)
{
    const auto found = parameters.constFind(name);
    if (found == parameters.cend())
        throw InvalidError(Tr::tr("The parameter %1 has no value.").arg(quotedValue(name)) +
                           didYouMean(parameters.keys(), name));
    return *found;
}

QString substitute(const QString& text, const Parameters& parameters)
{
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : reference().globalMatch(text)) {
        filled += QStringView(text).mid(done, match.capturedStart() - done);
        filled += match.hasCaptured(1) ? parameterValue(parameters, match.captured(1)).text : u"${"_s;
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

QString literalSetting(QString text)
{
    return text.replace(u"${"_s, u"$${"_s);
}

Step resolved(const Step& step, const Parameters& parameters)
{
    Step filled = stepFromJson(stepJson(step), Tr::tr("Step %1").arg(quotedValue(step.title())), &parameters);
    if (!filled.throttle)
        return filled;
    // Not known earlier, since a parameter may give the commit size.
    if (!filled.commitsInBatches())
        throw InvalidError(Tr::tr("Step %1 has a throttle, which waits between batches, but it writes in one "
                                  "transaction.")
                               .arg(quotedValue(filled.title())),
                           Remedy::CommitSize);
    filled.throttle->parameters = parameters;
    return filled;
}

Job resolvedSettings(const Job& job, const Parameters& parameters)
{
    Job filled = job;
    filled.placeholders.clear();
    Settings::read(optionsJson(job), {true, {}, &filled.placeholders, &parameters},
                   [&](Settings& all) { describeJobOptions(all, filled); });
    return filled;
}

} // namespace mergedesk
