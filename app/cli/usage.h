#pragma once

#include <QStringList>

#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
class Option;
} // namespace CLI

// The help, the man page and the completions are all made from the commands' own definitions.
namespace mergedesk {

struct Usage {
    /// A flag or an argument.
    struct Entry {
        QString name;
        /// What follows a flag, such as "FILE". Empty for a switch.
        QString value;
        QStringList choices;
        QString description;

        /// The name and the value.
        QString form() const { return value.isEmpty() ? name : name + u' ' + value; }
        bool operator==(const Entry&) const = default;
    };

    /// "mergedesk-cli", "connections", "add".
    QStringList words;
    QString description;
    std::vector<Entry> arguments;
    std::vector<Entry> flags;
    std::vector<Usage> commands;

    QString name() const { return words.join(u' '); }
    /// What follows the name in a call.
    QString synopsis() const;
    /// This and every command below it.
    std::vector<const Usage*> all() const;
};

Usage::Entry usageOf(const CLI::Option& option);
Usage usageOf(const CLI::App& command);

QString helpText(const Usage& command);
QString manPage(const Usage& program);
QString bashCompletion(const Usage& program);
QString zshCompletion(const Usage& program);

} // namespace mergedesk
