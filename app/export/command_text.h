#pragma once

#include "run/run.h"

namespace mergedesk {

enum class Shell : std::uint8_t { Posix, PowerShell, Cron };

struct CommandOptions {
    Shell shell = Shell::Posix;
    /// The job file or bundle.
    QString path;
    /// Name to URL, as --connection gives them.
    QMap<QString, QString> connections;
    /// When cron is to run it.
    QString schedule = u"0 2 * * *"_s;
    /// Each run is kept in the history, with its undo.
    bool history = false;
};

struct CommandText {
    QString text;
    QStringList notices;
};

/// The command that runs a saved job from any folder, with the environment's parameter values and without a password.
/// It does no I/O. Throws InvalidError.
CommandText runCommand(const Job& job, const Environment& environment, const CommandOptions& options);

/// A program and its arguments as the shell must be given them. For cron, what follows the schedule.
QString shellText(const QStringList& words, Shell shell);

} // namespace mergedesk
