#pragma once

#include "plan/writes.h"
#include "run/merge_work.h"

namespace mergedesk {

/// A source row, or a missing one, that a statement is to write.
struct PendingRow {
    std::int64_t row = 0;
    /// The target rows that it stands for.
    std::int64_t weight = 1;
    QString verdict;
    /// Names the row from one try of the run to the next. Empty unless rows are written carefully.
    QString identity;
    Diagnostic refusal;
};

/// Runs a merge's statements, checks their counts, and finds the rows that the server refuses. Those are held back,
/// since another write may yet clear their way.
class Writer {
public:
    explicit Writer(MergeWork& work) : m_work(work) {}

    /// Deletes all the missing rows, or these.
    void remove();
    void remove(std::span<const PendingRow> rows);
    void write();
    /// Tries the refused rows again, where their order can matter. Returns whether any went in.
    bool retry();
    /// Fails the rows that are still refused, and says if a trigger has altered any of the others.
    void finish();

    /// The statement's rows in the work's batch, in order.
    std::vector<PendingRow> list(const WriteStatement& statement);

private:
    using Rows = std::span<const PendingRow>;

    void apply(const WriteStatement& statement, std::int64_t expected);
    /// `adjacent`: no other row of the statement lies between the first and the last.
    void applyRows(const WriteStatement& statement, Rows rows, bool adjacent, std::optional<Diagnostic> known = {});
    void applyCarefully(const WriteStatement& statement, Rows rows);
    std::optional<Diagnostic> tryRows(const WriteStatement& statement, Rows rows, bool adjacent);
    std::optional<Diagnostic> attempt(const WriteStatement& statement, const RowChoice& rows, std::int64_t expected);
    /// Runs the statement, and judges what it did.
    std::optional<Diagnostic> run(const WriteStatement& statement, const RowChoice& rows, std::int64_t expected);
    void withIdentity(const WriteStatement& statement, const std::function<void()>& work);
    void refuse(const WriteStatement& statement, PendingRow row, const Diagnostic& refusal);

    MergeWork& m_work;
    std::vector<std::pair<WriteStatement, std::vector<PendingRow>>> m_refused;
};

} // namespace mergedesk
