#include "cli/usage.h"

#include "values/error.h"

#include <CLI/CLI.hpp>

namespace mergedesk {
namespace {

/// A group of options is a command with no name.
std::vector<const CLI::App*> below(const CLI::App& command, bool groups)
{
    return command.get_subcommands([&](const CLI::App* inner) { return inner->get_name().empty() == groups; });
}

void addOptions(Usage& usage, const CLI::App& from)
{
    for (const CLI::App* group : below(from, true))
        addOptions(usage, *group);
    for (const CLI::Option* option : from.get_options()) {
        std::vector<Usage::Entry>& entries = option->get_positional() ? usage.arguments : usage.flags;
        if (option != from.get_help_ptr())
            entries.push_back(usageOf(*option));
    }
}

QString helpSection(const QString& heading, const std::vector<Usage::Entry>& entries)
{
    constexpr int width = 26;
    QString text;
    for (const Usage::Entry& entry : entries) {
        const QString form = "  " + entry.form() + "  ";
        text += form.size() > width ? form.chopped(2) + u'\n' + QString(width, u' ') : form.leftJustified(width);
        text += entry.description + u'\n';
    }
    return text.isEmpty() ? text : u'\n' + heading + ":\n" + text;
}

} // namespace

QString Usage::synopsis() const
{
    QStringList parts;
    if (!commands.empty())
        parts << Tr::tr("COMMAND");
    for (const Entry& argument : arguments)
        parts << argument.name;
    return (parts << Tr::tr("[OPTIONS]")).join(u' ');
}

std::vector<const Usage*> Usage::all() const
{
    std::vector<const Usage*> found{this};
    for (const Usage& command : commands)
        std::ranges::copy(command.all(), std::back_inserter(found));
    return found;
}

Usage::Entry usageOf(const CLI::Option& option)
{
    Usage::Entry entry{.name = QString::fromStdString(option.get_name()),
                       .description = QString::fromStdString(option.get_description())};
    if (option.get_positional() || option.get_expected_max() == 0)
        return entry;
    // Its checks follow the type, as in "TEXT:{auto,always,never}".
    const QString type = QString::fromStdString(option.get_type_name());
    entry.choices = type.section(u'{', 1).section(u'}', 0, 0).split(u',', Qt::SkipEmptyParts);
    entry.value = entry.choices.isEmpty() ? type.section(u':', 0, 0) : entry.choices.join(u'|');
    if (const QString standard = QString::fromStdString(option.get_default_str()); !standard.isEmpty())
        entry.description = Tr::tr("%1 (default: %2)").arg(entry.description, standard);
    return entry;
}

Usage usageOf(const CLI::App& command)
{
    Usage usage{.description = QString::fromStdString(command.get_description())};
    for (const CLI::App* level = &command; level != nullptr; level = level->get_parent())
        usage.words.prepend(QString::fromStdString(level->get_name()));
    addOptions(usage, command);
    if (command.get_fallthrough())
        addOptions(usage, *command.get_parent());
    usage.flags.push_back(usageOf(*command.get_help_ptr()));
    for (const CLI::App* inner : below(command, false))
        usage.commands.push_back(usageOf(*inner));
    return usage;
}

QString helpText(const Usage& command)
{
    std::vector<Usage::Entry> commands;
    commands.reserve(command.commands.size());
    for (const Usage& inner : command.commands)
        commands.push_back({.name = inner.words.last(), .description = inner.description});
    return command.description + "\n\n" + Tr::tr("Usage: %1").arg(command.name() + u' ' + command.synopsis()) + u'\n' +
           helpSection(Tr::tr("Commands"), commands) + helpSection(Tr::tr("Arguments"), command.arguments) +
           helpSection(Tr::tr("Options"), command.flags);
}

} // namespace mergedesk
