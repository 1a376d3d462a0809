#include "cli/complaint.h"

#include "cli/usage.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

QString strayComplaint(const CLI::App& program, const QString& stray)
{
    const CLI::App* command = &program;
    while (!command->get_subcommands().empty() && !command->get_subcommands().front()->get_name().empty())
        command = command->get_subcommands().front();
    const Usage usage = usageOf(*command);
    if (stray.startsWith(u"--"))
        return Tr::tr("%1 has no flag %2.").arg(usage.name(), stray.section(u'=', 0, 0)) +
               didYouMean(namesOf(usage.flags), stray.section(u'=', 0, 0));
    if (usage.commands.empty())
        return Tr::tr("%1 is one argument too many.").arg(quotedValue(stray));
    QStringList commands;
    for (const Usage& inner : usage.commands)
        commands << inner.words.last();
    return Tr::tr("There is no command %1.").arg(quotedValue(stray)) + didYouMean(commands, stray);
}

/// CLI11's errors have an English sentence and no parts. One that is not known here stays as it is.
QString translated(const QString& message)
{
    const std::pair<QString, QString> sentences[]{
        {uR"(A subcommand is required)"_s, Tr::tr("A command is needed.")},
        {uR"(Exactly 1 option from \[(.*)\] is required.*)"_s, Tr::tr("Exactly one of these is needed: %1.")},
        {uR"((\S+) is required)"_s, Tr::tr("%1 is needed.")},
        {uR"((\S+) excludes (\S+))"_s, Tr::tr("%1 does not go with %2.")},
        {uR"((\S+): \d+ required .* missing)"_s, Tr::tr("%1 needs a value.")},
        {uR"((\S+): At Most 1 required .*)"_s, Tr::tr("%1 may be given only once.")},
        {uR"((\S+): (.*) not in \{(.*)\})"_s, Tr::tr("%1 takes one of %3, but was given %2.")},
        {uR"((\S+): Value (.*) not in range.*)"_s, Tr::tr("%1 does not take %2.")},
        {uR"(Could not convert: (\S+) = (.*))"_s, Tr::tr("%1 does not take %2.")}};
    for (const auto& [pattern, sentence] : sentences) {
        const QRegularExpression form(QRegularExpression::anchoredPattern(pattern),
                                      QRegularExpression::CaseInsensitiveOption);
        const QStringList parts = form.match(message).capturedTexts();
        if (parts.size() == 4)
            return sentence.arg(parts[1], parts[2], parts[3]);
        if (parts.size() == 3)
            return sentence.arg(parts[1], parts[2]);
        if (!parts.isEmpty())
            return parts.size() == 2 ? sentence.arg(parts[1]) : sentence;
    }
    return message;
}

QString withoutPassword(QString text)
{
    static const QRegularExpression password(uR"((://[^/:@\s]*:)\S*@)"_s);
    return text.replace(password, u"\\1…@"_s);
}

} // namespace

QString complaintAbout(const CLI::ParseError& error, const CLI::App& program)
{
    // An argument that is not understood explains most other complaints. It may be a URL.
    const std::vector<std::string> strays = program.remaining(true);
    if (!strays.empty())
        return strayComplaint(program, withoutPassword(QString::fromStdString(strays.front())));
    return translated(withoutPassword(QString::fromUtf8(error.what())));
}

} // namespace mergedesk
