#pragma once

#include "apply/validation.h"
#include "bundle/undo_file.h"
#include "plan/sql/undo_plan.h"
#include "results/scratch_folder.h"
#include "results/table_writer.h"

#include <map>

namespace mergedesk {

class Writer;

struct UndoOptions {
    QString path;
    /// Otherwise a job that cannot be undone runs all the same, with a notice.
    bool required = true;
    bool dryRun = false;
};

/// Writes down what a run changes, and saves it as an undo file before each commit.
class UndoRecorder {
public:
    /// Throws InvalidError if the file is there, or cannot be made. A dry run only finds out what could be undone.
    UndoRecorder(const Job& job, UndoOptions options, Monitor& monitor);
    /// Removes the file, unless it was kept.
    ~UndoRecorder();
    UndoRecorder(const UndoRecorder&) = delete;
    UndoRecorder& operator=(const UndoRecorder&) = delete;

    /// Before the transaction opens, where that can be. Throws InvalidError if an undo is required and not possible.
    void prepare(const Merge& merge, bool production);
    void caution(const QString& text);
    /// Once the rows to write are known, in a dry run too. Throws as prepare() does.
    void checkValues(const Merge& merge);
    /// The actions of the new rows that it can tell only by their being numbered above all others.
    RowActions numberedByRange(const Merge& merge) const;
    /// Has the writer return the numbers of new rows, where the server can.
    void follow(Writer& writer) const;
    void beforeWriting(const Writes& writes);
    /// The chosen rows were to be inserted, and may now be updated.
    void beforeMoreUpdates(const ChangeSet& changes);
    void afterWriting(const Writes& writes);
    /// For a merge that commits in batches, these replace beforeWriting() and afterWriting(). Each batch is started in
    /// its transaction, told of the rows that are about to be written, in one call or several, and then committed here.
    void beforeBatches(const Merge& merge);
    void startBatch(const Merge& merge);
    void beforeWriting(const Writes& writes, const UndoScope& scope);
    void commitBatch(const Writes& writes);
    /// What was recorded for these results' step has been rolled back, but for its committed batches.
    void discard(const ResultStore& results);

    /// Throws Error, and then the run must not commit.
    void save();
    /// The run has committed, or may have. Returns the file's path, or nothing where there is no undo.
    QString keep();

private:
    struct Record {
        UndoPlan plan;
        const Merge* merge = nullptr;
        /// What was written last.
        Writes writes;
        JobConnection connection;
        std::unique_ptr<Spool> deleted;
        std::int64_t remembered = 0;
        QString highestId;
        QString file;
        /// Session::landings() when the rows were written. After a later commit, others may have changed them.
        int landings = 0;
        /// How many of its batches have been committed.
        int batches = 0;
    };

    /// Reads the written rows as they are now into a file.
    void writeRows(const Record& record, const QString& path);
    void checkValues(const Merge& merge, const UndoPlan& plan);
    QString nextFile();
    void giveUp(const QString& obstacle);

    const Job& m_job;
    const UndoOptions m_options;
    Monitor& m_monitor;
    std::map<const Merge*, Record> m_planned;
    /// In the order in which they were written.
    std::vector<Record> m_written;
    QStringList m_cautions;
    ScratchFolder m_folder;
    int m_files = 0;
    bool m_kept = false;
    bool m_possible = true;
    /// The folder for batches has been made.
    bool m_inBatches = false;
    /// The file has been written, and whether it is up to date.
    bool m_exists = false;
    bool m_saved = false;
};

} // namespace mergedesk
