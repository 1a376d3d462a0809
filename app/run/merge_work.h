#pragma once

#include "plan/checks.h"
#include "results/ledger.h"
#include "run/context.h"
#include "run/review.h"

#include <QHash>

namespace mergedesk {

/// What earlier tries of a run found out about rows whose refusal ends the whole transaction. Rows are known by their
/// keys here, since a table's rows may come in another order next time.
struct ReplayMemory {
    /// Some write has ended the transaction, so rows are now written in small groups.
    bool careful = false;
    /// These were in a group that did, so each is now written alone.
    QSet<QString> suspects;
    QHash<QString, Diagnostic> refused;
};

/// The transaction is lost, and the memory has learnt from it, so another try of the run will get further.
class StartAgain : public TransactionLost {
public:
    using TransactionLost::TransactionLost;
};

/// A guard on deletes stops the run. The transaction is still usable.
class GuardError : public Error {
public:
    using Error::Error;
};

/// One table's merge in progress: what staging, checking and writing share.
class MergeWork {
public:
    MergeWork(MergePlan plan, Session& session, Ledger& ledger, RunContext& context, ReplayMemory& memory);

    /// The ledger's number for a row of a working table.
    std::int64_t entryOf(std::int64_t row) const { return row > 0 ? row : row - targetRowsBefore; }
    /// Fails or skips a row. It leaves the working tables at the next purge().
    void reject(std::int64_t row, Outcome outcome, const Diagnostic& why);
    void fail(std::int64_t row, const Diagnostic& why) { reject(row, Outcome::Failed, why); }
    /// Takes the rejected rows out of the changes and missing tables. Returns whether there were any.
    bool purge();
    std::int64_t unpurged() const { return std::ssize(m_toPurge); }
    /// The transaction was rolled back, and the rejected table with it to its last commit.
    void forgetPurges();
    /// Makes the tables for second mentions equal to their originals.
    void refreshCopies();

    /// Runs a statement over the chosen rows of a working table. Where the server cannot evaluate it for some rows,
    /// it is run for the others and `onFailure` is called for each of those.
    void overRows(const TempTable& table, bool onlyQueries, const std::function<void(const RowChoice&)>& run,
                  const std::function<void(std::int64_t, const Diagnostic&)>& onFailure);

    /// Runs joins of the staged rows, or some of them, with the target, by index where that is quicker.
    void joining(const std::function<void()>& run);

    /// By verdict: how many source rows, and how many target rows, the chosen rows of the changes table stand for.
    using Tally = QMap<QString, std::pair<std::int64_t, std::int64_t>>;
    Tally tallied();
    /// Runs a statement that adds to the changes table or takes from it.
    std::int64_t alterChanges(const QString& sql);

    /// The rows being worked on: all, or those of one batch.
    RowChoice chosen() const { return batch ? RowChoice::range(batch->first, batch->second) : RowChoice(); }
    bool locksReads() const { return !context.options.dryRun && (plan.step.commitSize == 0 || batch); }

    const MergePlan plan;
    Session& session;
    Ledger& ledger;
    RunContext& context;
    ReplayMemory& memory;
    /// Each change is written into the ledger by its number, not only counted.
    const bool listsChanges;
    /// For each shown column, its index in the ledger.
    std::vector<std::size_t> ledgerColumns;

    std::optional<std::pair<std::int64_t, std::int64_t>> batch;
    /// Null where the step was not reviewed.
    Reviewer* reviewer = nullptr;
    /// The source as it was read, where its rows are kept.
    std::shared_ptr<const Recording> recording;
    /// Where set, it is given the rows that a temporary table has taken from the client.
    std::function<void(const TempTable&, const Batch&)> onStaged;
    /// By row, the others that fail if it does: those combined into it, and the one that replaces what it deletes.
    std::unordered_multimap<std::int64_t, std::int64_t> dependents;
    /// Statements that check deferred constraints, to run after each write.
    QStringList earlyChecks;
    std::int64_t stagedRows = 0;
    /// Rows that went straight into the changes table.
    std::int64_t foreseenRows = 0;
    /// Of the whole changes table. Empty where the server must be asked.
    std::optional<Tally> tally;
    /// For each staged field: some row that may be written could be NULL there.
    std::vector<bool> mayHoldNull;
    /// Staging has ruled out two rows with one key.
    bool keysAreDistinct = false;
    /// The first row whose key could not be read, or 0.
    std::int64_t unreadableKey = 0;
    /// The sieve dropped rows, so only the target rows in the candidates table can be missing.
    bool sieved = false;
    /// The key may be NULL, and yet its index is the quick way to a target row.
    bool findsNullsQuickly = false;
    /// The source is the failed rows of an earlier run, and lacks the others for that reason alone.
    bool mayLackRows = false;
    /// A compare step of this job set the flags, so the rows flagged as deleted are those that its source lacks.
    bool flagsAreMissing = false;
    /// How often a key of the table to itself has failed rows.
    int failedGenerations = 0;
    std::int64_t missingRows = 0;
    std::int64_t flaggedRows = 0;
    std::int64_t targetRowsBefore = 0;
    /// Target rows to write, by verdict.
    QMap<QString, std::int64_t> writes;

private:
    std::vector<std::int64_t> m_toPurge;
    /// Those that the open transaction has loaded.
    std::vector<std::int64_t> m_purged;
    bool m_hasRejected = false;
    bool m_copiesAreFresh = false;
};

/// Columns with their values from `first` on, as a reason shows them: name = "value".
QString namedValues(const QStringList& names, const Batch& rows, std::size_t row,
                    const std::vector<std::size_t>& places);
QString namedValues(const QStringList& names, const Batch& rows, std::size_t row, std::size_t first);
/// For a row of a check's result.
Diagnostic refusalBy(const Rule& rule, const Batch& found, std::size_t row);

} // namespace mergedesk
