#include "apply/writer.h"

#include "diff/change_results.h"
#include "diff/dependent_rows.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"

#include <algorithm>
#include <unordered_map>

namespace mergedesk {
namespace {

/// Whether one row's write can clear the way for another's.
bool orderMatters(const MergePlan& plan)
{
    return !plan.table.referencedBy.empty() || !plan.table.unpredictable.isEmpty() ||
           std::ranges::count_if(plan.table.indexes, &Index::unique) > (plan.matchesOneRow ? 1 : 0);
}

/// Names the rows that an undo has put back, and that the table does not hold as they were. Empty if there are none.
QString alteredByUndo(const ChangeSet& changes)
{
    constexpr int mostNamed = 20;
    const MergePlan& plan = changes.plan();
    std::int64_t count = 0;
    QStringList named;
    changes.session().forEachRow(listAlteredSql(plan, changes.chosen()), [&](const Batch& found, std::size_t at) {
        if (changes.isRejected(found.integerAt(at, 0)) || ++count > mostNamed)
            return;
        QStringList columns;
        for (std::size_t i = 0; i < plan.columns.size(); ++i) {
            if (found.integerAt(at, 1 + i) != 0)
                columns << plan.columns[i].column.name;
        }
        named << namedValues(keyLabels(plan), found, at, 1 + plan.columns.size()) + " (" + columns.join(u", ") + u')';
    });
    return count == 0 ? QString()
                      : Tr::tr("Rows of %1 that a trigger altered as they were put back: %2. The undo file has "
                               "their old values. %3")
                            .arg(plan.table.name.display(), QString::number(count),
                                 named.join(u"; ") + (count > mostNamed ? u"; …"_s : u"."_s));
}

} // namespace

Writer::Writer(Writes writes, QStringList deferredChecks, ReplayMemory& memory)
    : m_writes(std::move(writes)), m_changes(*m_writes.changes), m_plan(m_changes.plan()),
      m_session(m_changes.session()), m_deferredChecks(std::move(deferredChecks)), m_memory(memory)
{
}

void Writer::restart(Writes writes)
{
    m_writes = std::move(writes);
    m_refused.clear();
}

void Writer::returnNumbers(const RowActions& actions, const QString& column, const TempTable& table)
{
    m_numbered = actions;
    m_returning = column;
    m_numbers = table;
}

std::int64_t Writer::countOf(const QStringList& selects) const
{
    std::int64_t sum = 0;
    for (const QString& select : nonEmpty(selects))
        sum += m_session.fetchInteger(select);
    return sum;
}

std::vector<PendingRow> Writer::list(const WriteStatement& statement)
{
    const bool identified = m_memory.careful;
    m_session.indexRows(statement.kind == WriteStatement::Delete ? m_plan.missing : m_plan.changes);
    std::vector<PendingRow> rows;
    const QString sql = listWritesSql(m_plan, statement.actions(), m_changes.chosen(), identified);
    m_session.forEachRow(sql, [&](const Batch& found, std::size_t at) {
        const std::int64_t number = found.integerAt(at, 0);
        if (!rows.empty() && rows.back().row == number) {
            ++rows.back().weight;
            return;
        }
        PendingRow& row = rows.emplace_back(PendingRow{.row = number, .action = actionOfWord(found.at(at, 1).text)});
        if (identified)
            row.identity = m_plan.table.name.display();
        for (std::size_t column = 1; identified && column < found.width(); ++column)
            row.identity += QChar(found.at(at, column).given() ? 0 : 1) + toQString(found.at(at, column).text);
    });
    return rows;
}

std::vector<std::vector<PendingRow>> Writer::levels(const WriteStatement& statement)
{
    const bool deletes = statement.kind == WriteStatement::Delete;
    std::vector<PendingRow> rows = list(statement);
    std::vector<Waiter> waiters(rows.size());
    std::unordered_map<std::int64_t, Waiter*> byNumber;
    for (std::size_t i = 0; i < rows.size(); ++i)
        byNumber[rows[i].row] = &waiters[i];
    forEachLink(m_changes, deletes, [&](std::int64_t child, std::int64_t parent) {
        const auto later = byNumber.find(deletes ? parent : child);
        const auto sooner = byNumber.find(deletes ? child : parent);
        if (later != byNumber.end() && sooner != byNumber.end() && later != sooner)
            later->second->waitFor(*sooner->second);
    });

    std::vector<Waiter*> ready;
    for (Waiter& waiter : waiters) {
        if (waiter.awaited == 0)
            ready.push_back(&waiter);
    }
    std::vector<std::vector<PendingRow>> groups;
    for (; !ready.empty(); ready = release(ready)) {
        std::vector<PendingRow>& group = groups.emplace_back();
        for (const Waiter* waiter : ready)
            group.push_back(std::move(rows[waiter - waiters.data()]));
    }
    // Rows in a cycle come last, for the server to accept or refuse.
    std::vector<PendingRow>& cyclic = groups.emplace_back();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (waiters[i].awaited > 0)
            cyclic.push_back(std::move(rows[i]));
    }
    return groups;
}

void Writer::write(op::Write operation)
{
    WriteStatement& statement = operation.statement;
    statement.fromTarget = statement.fromTarget && countOf({countMovingSql(m_plan, m_changes.chosen())}) > 0;
    if (m_numbered.contains(statement.actions().front()))
        statement.returning = m_returning;
    if (statement.kind == WriteStatement::Delete) {
        writeAll(operation);
    } else if (statement.kind == WriteStatement::Template) {
        m_session.willWrite();
        withIdentity(operation, [&] { m_session.execute(writeSql(m_plan, statement, m_changes.chosen())); });
    } else if (m_writes.count(statement.actions()) > 0) {
        withIdentity(operation, [&] { m_changes.joining([&] { writeAll(operation); }); });
    }
}

void Writer::write(const op::Write& operation, Rows rows)
{
    m_session.willWrite();
    writeRows(operation, rows, false);
}

void Writer::withIdentity(const op::Write& write, const std::function<void()>& work)
{
    m_session.connection().executeAll(write.before);
    try {
        work();
    } catch (const ServerError&) {
        m_session.connection().executeAll(write.after); // No rollback undoes the switch, and the job may go on.
        throw;
    }
    m_session.connection().executeAll(write.after +
                                      advanceSequencesSql(m_plan, m_writes.due(write.statement.actions())));
}

void Writer::writeAll(const op::Write& write)
{
    const WriteStatement& statement = write.statement;
    const bool deletes = statement.kind == WriteStatement::Delete;
    const std::int64_t expected =
        deletes ? countOf({countDueSql(m_plan, statement)}) : m_writes.count(statement.actions());
    if (expected == 0)
        return;
    m_changes.merge().monitor.progress(Progress::Writing, expected);
    m_session.willWrite();
    if (write.byLevel) {
        for (const std::vector<PendingRow>& level : levels(statement))
            writeRows(write, level, false);
    } else if (m_memory.careful) {
        writeRows(write, list(statement), true);
    } else if (const std::optional<Diagnostic> refusal = attempt(write, m_changes.chosen(), expected)) {
        writeRows(write, list(statement), true, refusal);
    }
}

void Writer::writeRows(const op::Write& write, Rows rows, bool adjacent, std::optional<Diagnostic> known)
{
    if (rows.empty())
        return;
    if (rows.size() > RowChoice::longestList && (!adjacent || m_memory.careful)) {
        for (std::size_t first = 0; first < rows.size(); first += RowChoice::longestList)
            writeRows(write, rows.subspan(first, std::min(RowChoice::longestList, rows.size() - first)), adjacent);
        return;
    }
    if (m_memory.careful)
        return writeCarefully(write, rows);
    const auto tryRange = [&](std::int64_t first, std::int64_t last) {
        return tryRows(write, rows.subspan(first, last - first + 1), adjacent);
    };
    if (!known)
        known = tryRange(0, std::ssize(rows) - 1);
    if (known)
        splitFailures(0, std::ssize(rows) - 1, *known, tryRange,
                      [&](std::int64_t at, const Diagnostic& refusal) { refuse(write, rows[at], refusal); });
}

void Writer::writeCarefully(const op::Write& write, Rows rows)
{
    const auto isSuspect = [&](const PendingRow& row) { return m_memory.suspects.contains(row.identity); };
    if (rows.size() > 1 && (std::ranges::any_of(rows, isSuspect) || tryRows(write, rows, false))) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            writeCarefully(write, rows.subspan(i, 1));
    } else if (rows.size() == 1) {
        const auto known = m_memory.refused.constFind(rows[0].identity);
        if (const std::optional<Diagnostic> refusal =
                known != m_memory.refused.cend() ? *known : tryRows(write, rows, false))
            refuse(write, rows[0], *refusal);
    }
}

std::optional<Diagnostic> Writer::tryRows(const op::Write& write, Rows rows, bool adjacent)
{
    std::int64_t expected = 0;
    std::vector<std::int64_t> numbers;
    for (const PendingRow& row : rows) {
        expected += row.weight;
        if (!adjacent)
            numbers.push_back(row.row);
    }
    try {
        return attempt(write, adjacent ? RowChoice::range(rows.front().row, rows.back().row) : RowChoice::list(numbers),
                       expected);
    } catch (const StartAgain& lost) {
        for (const PendingRow& row : rows)
            m_memory.suspects << row.identity;
        if (rows.size() == 1 && !rows[0].identity.isEmpty())
            m_memory.refused.insert(rows[0].identity, lost.diagnostic());
        throw;
    }
}

void Writer::run(const op::Write& write, const RowChoice& rows, std::int64_t expected)
{
    const std::int64_t held = countOf(write.held);
    if (!m_plan.table.transactional)
        m_session.markLanded();
    const QString sql = writeSql(m_plan, write.statement, rows);
    std::int64_t written = 0;
    if (write.statement.returning.isEmpty()) {
        written = m_session.execute(sql);
    } else {
        qCDebug(runLog).noquote() << sql;
        const Batch numbers = m_session.connection().fetchReturned(sql).rows;
        written = std::int64_t(numbers.rows());
        m_session.connection().load(m_numbers, numbers);
    }
    if (!m_deferredChecks.isEmpty())
        m_session.connection().executeAll(m_deferredChecks);
    if (held > 0 && countOf(write.held) < held)
        throw Refusal(ErrorCode::Cascade,
                      Tr::tr("The row cannot be deleted: the cascade would delete or change a row that a source has"));
    if (written == expected && countOf({countDivertedSql(m_plan, write.statement, rows)}) > 0)
        throw Refusal(ErrorCode::WriteNotApplied,
                      Tr::tr("The table does not show what was written. An INSTEAD OF trigger has swallowed the "
                             "write, or altered a value that is compared"));
    if (written > expected || (written < expected && (!write.unfinished || countOf({write.unfinished(rows)}) > 0)))
        throw Refusal(ErrorCode::WriteNotApplied,
                      Tr::tr("The server wrote %1 rows where %2 were due. A trigger, rule or row policy may have "
                             "swallowed the write, or the row has just been changed by someone else",
                             nullptr, int(expected))
                          .arg(QString::number(written), QString::number(expected)));
}

std::optional<Diagnostic> Writer::attempt(const op::Write& write, const RowChoice& rows, std::int64_t expected)
{
    try {
        std::optional<Diagnostic> refusal = m_session.attempt(false, [&] { run(write, rows, expected); });
        if (refusal && !m_plan.table.transactional)
            throw Error(refusal->withText(Tr::tr("%1 cannot be rolled back, so some rows may be in: %2")
                                              .arg(m_plan.table.name.display(), refusal->text)));
        return refusal;
    } catch (const TransactionLost& lost) {
        m_memory.careful = true;
        throw StartAgain(lost.diagnostic());
    }
}

void Writer::refuse(const op::Write& write, PendingRow row, const Diagnostic& refusal)
{
    if (m_refused.empty() || m_refused.back().first.statement.kind != write.statement.kind) {
        // If the server refuses the statement even with no rows, no row is to blame.
        const auto runEmpty = [&] { m_session.execute(writeSql(m_plan, write.statement, RowChoice::range(0, 0))); };
        std::optional<Diagnostic> anyway;
        try {
            anyway = m_session.dialect().features().savepoints ? m_session.rehearse(runEmpty) : std::nullopt;
        } catch (const TransactionLost& lost) {
            anyway = lost.diagnostic();
        }
        if (anyway)
            throw Error(anyway->withText(Tr::tr("The server refuses the statement for %1, whatever its rows: %2")
                                             .arg(m_plan.table.name.display(), anyway->text)));
        m_refused.emplace_back(write, std::vector<PendingRow>());
    }
    row.refusal = std::make_shared<Diagnostic>(refusal);
    m_refused.back().second.push_back(std::move(row));
}

bool Writer::retry()
{
    const auto refusedRows = [this] {
        std::size_t count = 0;
        for (const auto& entry : m_refused)
            count += entry.second.size();
        return count;
    };
    const std::size_t before = refusedRows();
    if (before == 0 || !orderMatters(m_plan))
        return false;
    m_changes.merge().monitor.workOn(m_changes.merge().step);
    for (auto& entry : std::exchange(m_refused, {})) {
        // A chain of rows that each wait for the next goes in at once when it is taken from the other end.
        std::ranges::reverse(entry.second);
        withIdentity(entry.first, [&] { writeRows(entry.first, entry.second, false); });
    }
    return refusedRows() < before;
}

std::vector<std::int64_t> Writer::refusedInserts() const
{
    std::vector<std::int64_t> rows;
    for (const auto& entry : m_refused) {
        for (const PendingRow& row : entry.second) {
            if (row.action == RowAction::Insert || row.action == RowAction::Generate)
                rows.push_back(row.row);
        }
    }
    return rows;
}

void Writer::withdraw(const std::vector<std::int64_t>& rows)
{
    for (auto& entry : m_refused) {
        std::erase_if(entry.second, [&](const PendingRow& row) {
            const bool leaves = std::ranges::binary_search(rows, row.row);
            if (leaves)
                discount(row);
            return leaves;
        });
    }
}

void Writer::discount(const PendingRow& row)
{
    if (row.row > 0)
        recordCounts(m_changes.merge(), {{row.action, {-1, 0}}});
    if (row.action != RowAction::Delete)
        m_writes.rows[row.action] -= row.weight;
}

void Writer::finish()
{
    const Merge& merge = m_changes.merge();
    std::int64_t refusedUpdates = 0;
    for (const auto& entry : std::exchange(m_refused, {})) {
        for (const PendingRow& row : entry.second) {
            discount(row);
            m_changes.fail(row.row, *row.refusal);
            refusedUpdates += row.action == RowAction::Update ? row.weight : 0;
        }
    }
    if (m_plan.step.verbatim && m_writes.count(insertsAndUpdates) > 0)
        merge.monitor.notice({alteredByUndo(m_changes)});
    else if (m_plan.table.hasTriggers && m_plan.templates.isEmpty() && m_writes.count({RowAction::Update}) > 0 &&
             countOf({countAlteredSql(m_plan, m_changes.chosen())}) > refusedUpdates)
        merge.monitor.notice({Tr::tr("A trigger of %1 has given some updated rows other values than the source's, so "
                                     "the next run will find that they differ.")
                                  .arg(m_plan.table.name.display())});
}

} // namespace mergedesk
