#include "apply/row_locks.h"

#include "diff/change_results.h"
#include "diff/diff_again.h"
#include "plan/sql/classification.h"

#include <QDeadlineTimer>
#include <QScopeGuard>

#include <algorithm>

namespace mergedesk {

RowLocks::RowLocks(ChangeSet& changes, RowActions numberedByRange)
    : m_changes(changes), m_plan(changes.plan()), m_session(changes.session()),
      m_numberedByRange(std::move(numberedByRange))
{
}

std::optional<LockNeeds> RowLocks::needs(const Scope& scope) const
{
    const ActionCounts counts = scope.writes ? m_changes.counts() : ActionCounts();
    const auto isDue = [&](RowAction action) { return counts.contains(action); };
    const bool inserts = isDue(RowAction::Insert) || isDue(RowAction::Generate);
    const bool rows = isDue(RowAction::Update) || (scope.deletes && m_changes.hasDeletes());
    if (!rows && !inserts)
        return std::nullopt;
    const bool newKeys =
        inserts && m_plan.mayRepeatNewKeys() &&
        (!m_plan.keyIsUnique || m_session.fetchInteger(countNullKeysSql(m_plan, m_changes.chosen())) > 0);
    return LockNeeds{rows, newKeys, std::ranges::any_of(m_numberedByRange, isDue)};
}

RowLocks::Matches RowLocks::read(RowAction action, const RowChoice& rows, std::optional<RowLock::Mode> mode, bool gaps)
{
    std::optional<RowLock> lock;
    if (mode && (gaps || m_session.dialect().locks().locksRows(m_plan.table)))
        lock = {*mode, action == RowAction::Delete && m_plan.removesRows(), gaps, m_session.waitLimit()};
    const QString sql = lockRowsSql(m_plan, action, rows, lock);
    qCDebug(runLog).noquote() << sql;
    Batch found;
    m_changes.joining([&] { found = m_session.connection().fetchReturned(sql).rows; });

    Matches lines(found.rows());
    for (std::size_t at = 0; at < lines.size(); ++at)
        lines[at] = {found.integerAt(at, 0), 1, found.integerAt(at, 1) != 0};
    std::ranges::sort(lines, {}, &Match::row);
    Matches matches;
    for (const Match& line : lines) {
        if (matches.empty() || matches.back().row != line.row)
            matches.push_back(line);
        else
            ++matches.back().count;
    }
    return matches;
}

RowLocks::Matches RowLocks::insist(RowAction action, const RowChoice& rows, std::size_t busy, bool gaps)
{
    if (!m_session.givesWay())
        return read(action, rows, RowLock::Wait, gaps);
    if (!m_session.dialect().features().deadlocksAtOnce) {
        // The limit is on the wait for each row, and those waits add up.
        const double limit = m_session.waitLimit();
        m_session.giveWayAfter(limit / double(std::max<std::size_t>(busy, 1)));
        // Whoever holds a row of a table that is locked against writers cannot finish, so no wait would help.
        const bool inVain = m_tableTransaction == m_session.transaction();
        Matches matches = read(action, rows, inVain ? RowLock::NoWait : RowLock::Wait, gaps);
        m_session.giveWayAfter(limit);
        return matches;
    }

    constexpr double interval = 0.002;
    for (const QDeadlineTimer deadline(std::llround(m_session.waitLimit() * 1000));;
         m_changes.merge().monitor.canceller.sleep(interval)) {
        try {
            return read(action, rows, RowLock::NoWait, gaps);
        } catch (const ServerError& error) {
            if (error.cause() != Cause::Transient || deadline.hasExpired() || !m_session.connection().inTransaction())
                throw;
        }
    }
}

void RowLocks::queueForContested(LockWait& wait, bool holdsNothing)
{
    // Without an index, such a server would wait for every row of the table in turn, and hold the others meanwhile.
    if (m_session.dialect().features().deadlocksAtOnce && !m_plan.joinKey().isIndexed())
        return;
    // A wait for one row cannot deadlock. Only rows that are locked try after try are worth the risk of holding one
    // while waiting for the next.
    constexpr int triesOfBusyRow = 3;
    const Contention& met = wait.contentionIn(m_plan.table);
    std::map<RowAction, Rows> awaited;
    for (const auto& [row, tries] : met.lockedRows) {
        if (tries >= triesOfBusyRow)
            awaited[row.first].push_back(row.second);
    }
    if (awaited.empty() && met.latest && holdsNothing)
        awaited[met.latest->first] = {met.latest->second};
    for (const auto& [action, rows] : awaited)
        read(action, RowChoice::list(rows), RowLock::Wait);
}

void RowLocks::noteStale(const Matches& matches)
{
    for (const Match& match : matches) {
        if (match.stale)
            m_stale.push_back(match.row);
        if (match.count > 1 && match.row > 0 && m_plan.mayMatchTooMany())
            m_ambiguous.push_back(match.row);
    }
}

void RowLocks::lock(RowAction action, const RowChoice& rows, std::optional<std::int64_t> expected, Contention& met)
{
    const bool tells = tellsStaleRows(m_plan, action);
    Matches locked = read(action, rows, RowLock::Skip);
    if (tells && std::ssize(locked) == expected)
        return noteStale(locked);

    Rows due;
    m_session.forEachRow(listWritesSql(m_plan, {action}, rows, false),
                         [&](const Batch& found, std::size_t at) { due.push_back(found.integerAt(at, 0)); });
    const auto lacking = [&] {
        Rows absent;
        std::ranges::copy_if(due, std::back_inserter(absent), [&](std::int64_t row) {
            return !std::ranges::binary_search(locked, row, {}, &Match::row);
        });
        return absent;
    };

    // Where a key can match several rows, its being there does not show that all of them were free.
    if (const Rows skipped = lacking(); !skipped.empty() || !m_plan.matchesOneRow) {
        for (const std::int64_t row : skipped) {
            if (met.lockedRows.size() < RowChoice::longestList || met.lockedRows.contains({action, row}))
                ++met.lockedRows[{action, row}];
        }
        if (!skipped.empty()) // Each in turn, since a row may have gone and not be locked at all.
            met.latest.emplace(action, skipped[met.tries++ % skipped.size()]);
        if (m_plan.matchesOneRow && skipped.size() <= RowChoice::longestList) {
            std::ranges::copy(insist(action, RowChoice::list(skipped), skipped.size()), std::back_inserter(locked));
            std::ranges::sort(locked, {}, &Match::row);
        } else {
            locked = insist(action, rows, skipped.size());
        }
        met.latest.reset();
    }
    noteStale(locked);
    const Rows gone = lacking();
    m_stale.insert(m_stale.end(), gone.begin(), gone.end());
    if (action == RowAction::Update)
        m_gone = gone;
}

void RowLocks::lockNewKeys(bool gaps)
{
    if (gaps || !read(RowAction::Insert, m_changes.chosen(), std::nullopt).empty())
        noteStale(insist(RowAction::Insert, m_changes.chosen(), 1, gaps));
}

void RowLocks::lockTable(LockWait& wait)
{
    const SqlLocks& locks = m_session.dialect().locks();
    Contention& met = wait.contentionIn(m_plan.table);
    bool waits = !m_session.givesWay();
    // Other writers would queue behind a wait. It is worth that only where the transactions in the way are short, so
    // that the table is never free and yet soon would be.
    if (const QString sql = locks.tableWriters(m_plan.table); met.tableWasBusy && !waits && !sql.isEmpty()) {
        const Batch writers = m_session.connection().fetch(sql);
        const std::optional<QStringList> earlier = std::exchange(met.tableWriters, QStringList());
        waits = earlier.has_value();
        for (std::size_t row = writers.rows(); row-- > 0;) {
            *met.tableWriters << toQString(writers.at(row, 4).text);
            if (!earlier || !earlier->contains(met.tableWriters->back()))
                continue;
            wait.noteBlocker(blockerText(writers, row));
            if (writers.integerAt(row, 5) != 0)
                stopMaintenance();
            else
                waits = false;
        }
    }
    const QStringList statements = locks.lockTable(m_plan.table, waits);
    met.tableWasBusy = true;
    m_session.connection().executeAll(statements);
    m_tableTransaction = statements.isEmpty() ? 0 : m_session.transaction();
}

void RowLocks::stopMaintenance()
{
    // The server ends its own maintenance only for a session that has waited a second.
    constexpr double seconds = 3;
    const double limit = m_session.waitLimit();
    m_session.giveWayAfter(std::min(seconds, m_session.lockTimeout()));
    m_session.connection().executeAll(m_session.dialect().locks().lockAgainstMaintenance(m_plan.table));
    m_session.giveWayAfter(limit);
}

void RowLocks::take(const Scope& scope, LockWait& wait)
{
    m_changes.merge().monitor.workOn(m_changes.merge().step);
    m_stale.clear();
    m_gone.clear();
    m_ambiguous.clear();
    const ActionCounts counts = scope.writes ? m_changes.counts() : ActionCounts();
    const LockNeeds due = needs(scope).value_or(LockNeeds());
    Contention& met = wait.contentionIn(m_plan.table);
    if (locksTableToWrite(m_plan, due) && m_tableTransaction != m_session.transaction())
        lockTable(wait);
    if (counts.contains(RowAction::Update))
        lock(RowAction::Update, m_changes.chosen(), counts[RowAction::Update].sourceRows, met);
    if (scope.deletes && m_changes.hasDeletes())
        lock(RowAction::Delete, *scope.deletes, std::nullopt, met);
    if (counts.contains(RowAction::Insert) || counts.contains(RowAction::Generate))
        lockNewKeys(due.newKeys && m_session.dialect().features().gapLocks);
    m_valuesAreOld = counts.contains(RowAction::Update) && tellsStaleRows(m_plan, RowAction::Update);
    m_transaction = m_session.transaction();
}

void RowLocks::compareAgain()
{
    const Merge& merge = m_changes.merge();
    merge.monitor.workOn(merge.step);
    m_changes.rowsAreLocked = true;
    const bool records = merge.options.keepRows && m_valuesAreOld;
    const auto chooseAll = qScopeGuard([this] { m_changes.chooseStale({}); });
    const auto compare = [this] {
        for (const std::int64_t row : m_ambiguous)
            m_changes.fail(row,
                           {ErrorCode::MultipleMatches, Tr::tr("The row has come to match several rows of the table"),
                            m_plan.locatorNames(), Remedy::MultipleMatches});
        std::ranges::sort(m_stale);
        m_stale.erase(std::unique(m_stale.begin(), m_stale.end()), m_stale.end());
        if (!m_stale.empty())
            diffAgain(m_changes, m_stale, m_plan.step.commitsInBatches());
    };
    compare();

    // These have become inserts, whose keys may need a lock; or their target row is back, and not locked yet.
    if (!m_gone.empty()) {
        m_changes.chooseStale(Rows(m_gone));
        LockWait wait;
        take({}, wait);
        compare();
    }
    m_changes.chooseStale({});
    if (records)
        m_changes.joining([this] { recordChanges(m_changes); });
    m_changes.purge();
}

RowLocks::Rows RowLocks::lockMatchesOf(const Rows& inserts)
{
    Rows matched;
    for (auto first = inserts.begin(), last = first; first != inserts.end(); first = last) {
        last += std::min<std::ptrdiff_t>(RowChoice::longestList, inserts.end() - first);
        for (const Match& match : insist(RowAction::Insert, RowChoice::list({first, last}))) {
            if (match.count == 1)
                matched.push_back(match.row);
        }
    }
    std::ranges::sort(matched);
    return matched;
}

} // namespace mergedesk
