#pragma once

#include "job/job.h"

#include <QByteArray>
#include <QLockFile>

#include <memory>
#include <optional>

namespace mergedesk {

struct KeptTab {
    /// Empty for a job that was never saved.
    QString path;
    /// The job with its unsaved edits, if it has any.
    std::optional<Job> edited;
    QByteArray layout;
    bool current = false;
    /// The file's digest when editing began, or without edits, when `saved` was read.
    QByteArray digest;
    /// From takeOver(): the job as its file now has it.
    std::optional<Job> saved;
};

/// One window's tabs on disk, locked for as long as that window lives. Calls wait on files, and throw Error.
class KeptTabs {
public:
    void save(const std::vector<KeptTab>& tabs);
    /// Locks and returns the tabs that no running window holds.
    std::vector<KeptTab> takeOver();
    /// Call once the window shows the tabs from takeOver(). The next save() then deletes their old files.
    void adopt() { m_adopted = true; }

private:
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    std::vector<std::pair<QString, std::unique_ptr<QLockFile>>> m_taken;
    bool m_adopted = false;
};

} // namespace mergedesk
