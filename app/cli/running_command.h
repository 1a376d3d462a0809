#pragma once

#include "bundle/bundle.h"
#include "cli/command.h"

namespace mergedesk {

/// A command that runs a job, with the flags of `run`.
class RunningCommand : public Command {
public:
    int run() final;

protected:
    RunningCommand(CLI::App& program, const char* name, const QString& description);

    struct Loaded : OpenedJob {
        /// The file that the job came from, if any.
        QString path;
    };
    virtual Loaded load() = 0;

private:
    Report runWithOutputs();
    void print(const Report& report) const;

    bool m_dryRun = false;
    bool m_json = false;
    bool m_history = false;
    std::string m_rows;
    std::string m_failed;
    std::string m_page;
    std::string m_undoFile;
    std::string m_sieve = "auto";
};

} // namespace mergedesk
