#pragma once

#include "apply/replay.h"
#include "apply/validation.h"

#include <span>

namespace mergedesk {

/// A source row, or a missing one, that a statement is to write.
struct PendingRow {
    std::int64_t row = 0;
    /// The target rows that it stands for.
    std::int64_t weight = 1;
    RowAction action = RowAction::Insert;
    /// Names the row from one try of the run to the next. Empty unless ReplayMemory::careful.
    QString identity;
    /// Shared, so that a list of many rows stays small.
    std::shared_ptr<const Diagnostic> refusal;
};

/// Performs one table's op::Write operations, and finds the rows that the server refuses. Those are held back, since
/// another write may yet clear their way.
class Writer {
public:
    using Rows = std::span<const PendingRow>;

    /// `deferredChecks` run after each statement.
    Writer(Writes writes, QStringList deferredChecks, ReplayMemory& memory);

    /// What is due; after finish(), what the server has taken.
    const Writes& writes() const { return m_writes; }
    /// Starts on another batch.
    void restart(Writes writes);
    /// From now on, statements for these actions return a column of each new row, which goes into `table`.
    void returnNumbers(const RowActions& actions, const QString& column, const TempTable& table);
    /// Writes all the rows that are due, or these.
    void write(op::Write operation);
    void write(const op::Write& operation, Rows rows);
    /// Tries the refused rows again, where their order can matter. Returns whether any went in.
    bool retry();
    /// The new rows that the server has refused.
    std::vector<std::int64_t> refusedInserts() const;
    /// Takes some of those, which are in order, out of what is due, without failing them.
    void withdraw(const std::vector<std::int64_t>& rows);
    /// Fails the rows that are still refused, and says if a trigger has altered any of the others.
    void finish();

    /// The statement's chosen rows, in order.
    std::vector<PendingRow> list(const WriteStatement& statement);
    /// The same in groups that can each be written at once, where the table refers to itself: parents first, or for a
    /// delete children first.
    std::vector<std::vector<PendingRow>> levels(const WriteStatement& statement);

private:
    void writeAll(const op::Write& write);
    /// `adjacent`: no other row of the statement lies between the first and the last. `known`: the server has refused
    /// these rows together already, for this reason.
    void writeRows(const op::Write& write, Rows rows, bool adjacent, std::optional<Diagnostic> known = {});
    void writeCarefully(const op::Write& write, Rows rows);
    std::optional<Diagnostic> tryRows(const op::Write& write, Rows rows, bool adjacent);
    std::optional<Diagnostic> attempt(const op::Write& write, const RowChoice& rows, std::int64_t expected);
    /// Runs the statement. Throws Refusal unless it did what was due.
    void run(const op::Write& write, const RowChoice& rows, std::int64_t expected);
    void withIdentity(const op::Write& write, const std::function<void()>& work);
    /// The row is not written after all.
    void discount(const PendingRow& row);
    void refuse(const op::Write& write, PendingRow row, const Diagnostic& refusal);
    std::int64_t countOf(const QStringList& selects) const;

    Writes m_writes;
    ChangeSet& m_changes;
    const MergePlan& m_plan;
    Session& m_session;
    QStringList m_deferredChecks;
    ReplayMemory& m_memory;
    RowActions m_numbered;
    QString m_returning;
    TempTable m_numbers;
    std::vector<std::pair<op::Write, std::vector<PendingRow>>> m_refused;
};

} // namespace mergedesk
