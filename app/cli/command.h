#pragma once

#include "run/run.h"

#include <CLI/CLI.hpp>

namespace mergedesk {

/// The flags that every command takes.
class CommonFlags {
public:
    void addTo(CLI::App& app);
    /// Opens the log, if one is asked for. It may not be one of `inputs`.
    void startLog(const QStringList& inputs = {}) const;
    /// For a job whose paths start from `folder`.
    Environment environment(const QDir& folder) const;
    /// Name to URL, from --connection.
    QMap<QString, QString> connections() const;
    QString logPath() const { return QString::fromStdString(m_log); }
    /// The job's connection with this name holds a URL that was just typed, so it cannot be an outdated one.
    void noteTypedUrl(const QString& name) { m_typedUrls << name; }

private:
    std::vector<std::string> m_values;
    std::string m_valuesFile;
    std::vector<std::string> m_connections;
    QStringList m_typedUrls;
    std::string m_log;
    std::string m_logLevel = "info";
};

/// One subcommand of mergedesk-cli.
class Command {
public:
    virtual ~Command() = default;

    bool chosen() const { return m_app->parsed(); }
    /// Returns the exit code. An Error that it throws is printed, and gives 2 if it is an InvalidError and otherwise 1.
    virtual int run() = 0;

protected:
    Command(CLI::App& program, const char* name, const QString& description);
    CLI::App& app() const { return *m_app; }
    /// The connection's name for an argument that is a saved connection, or a URL, which joins the job as `name`.
    QString addConnection(Job& job, const QString& name, const std::string& argument);

    CommonFlags common;

private:
    CLI::App* m_app;
};

std::unique_ptr<Command> makeRunCommand(CLI::App& program);
std::unique_ptr<Command> makeMergeCommand(CLI::App& program);
std::unique_ptr<Command> makeSqlCommand(CLI::App& program);
std::unique_ptr<Command> makeUndoCommand(CLI::App& program);
std::unique_ptr<Command> makeExportCommand(CLI::App& program);
std::unique_ptr<Command> makePairCommand(CLI::App& program);
std::unique_ptr<Command> makeConnectionsCommand(CLI::App& program);
std::unique_ptr<Command> makeDemoCommand(CLI::App& program);

/// A flag's NAME=VALUE arguments. Throws InvalidError.
QMap<QString, QString> namedArguments(const std::vector<std::string>& arguments, const QString& flag);

/// A flag's help, translated.
std::string help(const QString& text);

} // namespace mergedesk
