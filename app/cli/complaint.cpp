#include "cli/complaint.h"

#include "cli/usage.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// The innermost command that the arguments name. A group of options is a command with no name.
const CLI::App& chosenCommand(const CLI::App& program)
{
    const CLI::App* command = &program;
    while (!command->get_subcommands().empty() && !command->get_subcommands().front()->get_name().empty())
        command = command->get_subcommands().front();
    return *command;
}

QString strayComplaint(const CLI::App& program, const QString& stray)
{
    const Usage usage = usageOf(chosenCommand(program));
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

using Options = std::vector<const CLI::Option*>;

/// The options that have values, in the order in which CLI11 checks and converts them.
Options givenOptions(const CLI::App& command)
{
    Options given = command.get_options([](const CLI::Option* option) { return option->count() > 0; });
    for (const CLI::App* inner : command.get_subcommands(nullptr))
        std::ranges::copy(givenOptions(*inner), std::back_inserter(given));
    return given;
}

QString nameOf(const CLI::Option* option)
{
    return QString::fromStdString(option->get_name());
}

QString missingComplaint(const CLI::App& command)
{
    if (command.get_subcommands().size() < command.get_require_subcommand_min())
        return Tr::tr("A command is needed.");
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_required() && option->count() == 0)
            return Tr::tr("%1 is needed.").arg(nameOf(option));
    }
    QStringList names;
    for (const CLI::App* group : command.get_subcommands(&CLI::App::get_require_option_min)) {
        for (const CLI::Option* option : group->get_options()) {
            if (option != group->get_help_ptr())
                names << nameOf(option);
        }
    }
    return names.isEmpty() ? QString() : Tr::tr("Exactly one of these is needed: %1.").arg(names.join(u", "));
}

QString exclusionComplaint(const Options& given)
{
    for (const CLI::Option* option : given) {
        for (const CLI::Option* excluded : option->get_excludes()) {
            if (excluded->count() > 0)
                return Tr::tr("%1 does not go with %2.").arg(nameOf(option), nameOf(excluded));
        }
    }
    return {};
}

QString countComplaint(const Options& given)
{
    for (const CLI::Option* option : given) {
        if (option->count() > 1 && option->get_items_expected_max() == 1)
            return Tr::tr("%1 may be given only once.").arg(nameOf(option));
    }
    // A flag takes whatever follows it as its value, so only the last argument can lack one.
    return Tr::tr("%1 needs a value.").arg(QCoreApplication::arguments().constLast().section(u'=', 0, 0));
}

QString valueComplaint(const CLI::Option* option)
{
    const QString value = QString::fromStdString(option->results().back());
    const QStringList choices = usageOf(*option).choices;
    return choices.isEmpty()
               ? Tr::tr("%1 does not take %2.").arg(nameOf(option), value)
               : Tr::tr("%1 takes one of %3, but was given %2.").arg(nameOf(option), value, choices.join(u','));
}

/// CLI11's errors hold only an English sentence, so the option at fault is found from the parser's state. Empty for an
/// error that is not known here.
QString complaintFromState(const CLI::ParseError& error, const CLI::App& program)
{
    const Options given = givenOptions(program);
    if (dynamic_cast<const CLI::RequiredError*>(&error) != nullptr)
        return missingComplaint(chosenCommand(program));
    if (dynamic_cast<const CLI::ExcludesError*>(&error) != nullptr)
        return exclusionComplaint(given);
    if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr)
        return countComplaint(given);
    // An option counts as run once its checks have passed, and before its value is converted.
    const auto notRun = std::ranges::find_if_not(given, &CLI::Option::get_callback_run);
    if (dynamic_cast<const CLI::ValidationError*>(&error) != nullptr && notRun != given.end())
        return valueComplaint(*notRun);
    if (dynamic_cast<const CLI::ConversionError*>(&error) != nullptr && notRun != given.begin())
        return valueComplaint(*std::prev(notRun));
    return {};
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
    const QString complaint = complaintFromState(error, program);
    return withoutPassword(complaint.isEmpty() ? QString::fromUtf8(error.what()) : complaint);
}

} // namespace mergedesk
