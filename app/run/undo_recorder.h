#pragma once

#include "plan/undo_plan.h"
#include "results/table_writer.h"
#include "run/merge_work.h"
#include "run/undo_file.h"

#include <map>

namespace mergedesk {

/// Writes down what a run changes, and saves it as an undo file before each commit.
class UndoRecorder {
public:
    /// Throws InvalidError if the file is there, or cannot be made. A dry run only finds out what could be undone.
    explicit UndoRecorder(RunContext& context);
    /// Removes the file, unless it was kept.
    ~UndoRecorder();
    UndoRecorder(const UndoRecorder&) = delete;
    UndoRecorder& operator=(const UndoRecorder&) = delete;

    /// Before the transaction opens, where that can be. Throws InvalidError if an undo is required and not possible.
    void prepare(MergeWork& work);
    void caution(const QString& text);
    /// Once the rows to write are known, in a dry run too. Throws as prepare() does.
    void checkValues(MergeWork& work);
    void beforeWriting(MergeWork& work);
    void afterWriting(MergeWork& work);
    /// For a merge that commits in batches, these stand for the last two. Each batch is started in its transaction,
    /// told of the rows that are about to be written, in one call or several, and then committed here.
    void beforeBatches(MergeWork& work);
    void startBatch(MergeWork& work);
    void beforeWriting(MergeWork& work, const UndoScope& scope);
    void commitBatch(MergeWork& work);
    /// What was recorded for the ledger's step has been rolled back, but for its committed batches.
    void discard(const Ledger& ledger);

    /// Throws Error, and then the run must not commit.
    void save();
    /// The run has committed, or may have. Returns the file's path, or nothing where there is no undo.
    QString keep();

private:
    struct Record {
        UndoPlan plan;
        MergeWork* work = nullptr;
        JobConnection connection;
        std::unique_ptr<Spool> deleted;
        std::int64_t remembered = 0;
        QString highestId;
        QString file;
        /// The session's, when the rows were written. Once that has moved on, others may have changed them.
        int landings = 0;
        /// How many have been committed.
        int batches = 0;
    };

    /// Reads the written rows as they are now into a file.
    void writeRows(const Record& record, const QString& path);
    void remember(Record& record);
    QString nextFile();
    void giveUp(const QString& obstacle);

    RunContext& m_context;
    const QString m_path;
    std::map<const MergeWork*, Record> m_planned;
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
