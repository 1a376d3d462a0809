#include "run/writer.h"

#include "plan/classification.h"
#include "plan/rivals_sql.h"
#include "plan/rule_scope.h"
#include "run/lineage.h"
#include "run/verdicts.h"

#include <algorithm>

namespace mergedesk {
namespace {

const WriteStatement deleteStatement{WriteStatement::Delete, {}};

/// Whether one row's write can clear the way for another's.
bool orderMatters(const MergePlan& plan)
{
    return !plan.table.referencedBy.empty() || !plan.table.unforeseeable.isEmpty() ||
           std::ranges::count_if(plan.table.indexes, &Index::unique) > (plan.matchesOneRow ? 1 : 0);
}

std::int64_t countOf(MergeWork& work, const QString& select)
{
    return select.isEmpty() ? 0 : work.session.fetchInteger(select);
}

std::int64_t sourceRowsHeld(MergeWork& work)
{
    std::int64_t held = 0;
    for (const QString& select : sourceRowsHeldSql(work.plan, work.session.exposed))
        held += countOf(work, select);
    return held;
}

/// Throws Error where the server refuses the statement even with no rows, since no row is then to blame.
void requireSoundStatement(MergeWork& work, const WriteStatement& statement)
{
    if (!work.session.dialect().features().savepoints)
        return;
    bool accepted = false;
    std::optional<Diagnostic> refusal;
    try {
        refusal = work.session.attempt(false, [&] {
            work.session.execute(writeSql(work.plan, statement, RowChoice::range(0, 0)));
            accepted = true;
            return Diagnostic(); // Undoes what a trigger for each statement has done.
        });
    } catch (const TransactionLost& lost) {
        refusal = lost.diagnostic();
    }
    if (!accepted && refusal)
        throw Error(refusal->withText(Tr::tr("The server refuses the statement for %1, whatever its rows: %2")
                                          .arg(work.plan.table.name.display(), refusal->text)));
}

/// Names the rows that an undo has put back, and that the table does not hold as they were.
void noticeAlteredRows(MergeWork& work)
{
    constexpr int mostNamed = 20;
    const MergePlan& plan = work.plan;
    std::int64_t count = 0;
    QStringList named;
    work.session.forEachRow(listAlteredSql(plan, work.chosen()), [&](const Batch& found, std::size_t at) {
        if (work.ledger.isRejected(found.integerAt(at, 0)) || ++count > mostNamed)
            return;
        QStringList columns;
        for (std::size_t i = 0; i < plan.columns.size(); ++i) {
            if (found.integerAt(at, 1 + i) != 0)
                columns << plan.columns[i].column.name;
        }
        named << namedValues(keyLabels(plan), found, at, 1 + plan.columns.size()) + " (" + columns.join(u", ") + u')';
    });
    if (count > 0)
        work.context.notice({Tr::tr("Rows of %1 that a trigger altered as they were put back: %2. The undo file has "
                                    "their old values. %3")
                                 .arg(plan.table.name.display(), QString::number(count),
                                      named.join(u"; ") + (count > mostNamed ? u"; …"_s : u"."_s))});
}

} // namespace

std::vector<PendingRow> Writer::list(const WriteStatement& statement)
{
    const MergePlan& plan = m_work.plan;
    const bool identified = m_work.memory.careful;
    m_work.session.indexRows(statement.kind == WriteStatement::Delete ? plan.missing : plan.changes);
    std::vector<PendingRow> rows;
    const QStringList actions = statement.actions();
    m_work.session.forEachRow(
        listWritesSql(plan, actions, m_work.chosen(), identified), [&](const Batch& found, std::size_t at) {
            const std::int64_t number = found.integerAt(at, 0);
            if (!rows.empty() && rows.back().row == number) {
                ++rows.back().weight;
                return;
            }
            PendingRow& row = rows.emplace_back();
            row.row = number;
            row.verdict = actions.value(actions.indexOf(toQString(found.at(at, 1).text)));
            if (identified)
                row.identity = plan.table.name.display();
            for (std::size_t column = 1; identified && column < found.width(); ++column)
                row.identity += QChar(found.at(at, column).given() ? 0 : 1) + toQString(found.at(at, column).text);
        });
    return rows;
}

void Writer::remove()
{
    if (m_work.missingRows + m_work.flaggedRows > 0)
        apply(deleteStatement, m_work.session.fetchInteger("SELECT COUNT(*) FROM " + m_work.plan.missing.name));
}

void Writer::remove(Rows rows)
{
    m_work.session.willWrite();
    applyRows(deleteStatement, rows, false);
}

void Writer::write()
{
    for (WriteStatement statement : writesOf(m_work.plan)) {
        statement.fromTarget = statement.kind == WriteStatement::Update &&
                               countOf(m_work, countMovingSql(m_work.plan, m_work.chosen())) > 0;
        std::int64_t expected = 0;
        for (const QString& action : statement.actions())
            expected += m_work.writes.value(action);
        if (statement.kind != WriteStatement::Template) {
            withIdentity(statement, [&] { m_work.joining([&] { apply(statement, expected); }); });
            continue;
        }
        m_work.session.willWrite();
        withIdentity(statement, [&] { m_work.session.execute(writeSql(m_work.plan, statement, m_work.chosen())); });
    }
}

void Writer::withIdentity(const WriteStatement& statement, const std::function<void()>& work)
{
    const MergePlan& plan = m_work.plan;
    QStringList written = statement.actions();
    written.removeIf([&](const QString& action) { return m_work.writes.value(action) == 0; });
    // Without new rows a MERGE still names the identity column.
    const bool names =
        statement.mayWriteIdentity() && (!written.isEmpty() || statement.kind == WriteStatement::Template);
    const QStringList after = names ? afterIdentitySql(plan) : QStringList();
    if (names)
        m_work.session.connection().executeAll(beforeIdentitySql(plan));
    try {
        work();
    } catch (const ServerError&) {
        m_work.session.connection().executeAll(after); // No rollback undoes the switch, and the job may go on.
        throw;
    }
    m_work.session.connection().executeAll(after + advanceSequencesSql(plan, written));
}

void Writer::apply(const WriteStatement& statement, std::int64_t expected)
{
    if (expected == 0)
        return;
    m_work.context.progress(Progress::Writing, expected);
    m_work.session.willWrite();
    if (needsGenerations(m_work.plan, statement)) {
        for (const std::vector<PendingRow>& group : generations(m_work, statement, list(statement)))
            applyRows(statement, group, false);
        return;
    }
    if (m_work.memory.careful) {
        applyRows(statement, list(statement), true);
        return;
    }
    const RowChoice rows = statement.kind == WriteStatement::Delete ? RowChoice() : m_work.chosen();
    if (const std::optional<Diagnostic> refusal = attempt(statement, rows, expected))
        applyRows(statement, list(statement), true, refusal);
}

void Writer::applyRows(const WriteStatement& statement, Rows rows, bool adjacent, std::optional<Diagnostic> known)
{
    if (rows.empty())
        return;
    if (rows.size() > RowChoice::longestList && (!adjacent || m_work.memory.careful)) {
        for (std::size_t first = 0; first < rows.size(); first += RowChoice::longestList)
            applyRows(statement, rows.subspan(first, std::min(RowChoice::longestList, rows.size() - first)), adjacent);
        return;
    }
    if (m_work.memory.careful) {
        applyCarefully(statement, rows);
        return;
    }
    const auto tryRange = [&](std::int64_t first, std::int64_t last) {
        return tryRows(statement, rows.subspan(first, last - first + 1), adjacent);
    };
    if (!known)
        known = tryRange(0, std::ssize(rows) - 1);
    if (known)
        splitFailures(0, std::ssize(rows) - 1, *known, tryRange,
                      [&](std::int64_t at, const Diagnostic& refusal) { refuse(statement, rows[at], refusal); });
}

void Writer::applyCarefully(const WriteStatement& statement, Rows rows)
{
    ReplayMemory& memory = m_work.memory;
    const auto isDoubtful = [&](const PendingRow& row) { return memory.suspects.contains(row.identity); };
    if (rows.size() > 1 && (std::ranges::any_of(rows, isDoubtful) || tryRows(statement, rows, false))) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            applyCarefully(statement, rows.subspan(i, 1));
    } else if (rows.size() == 1) {
        const auto known = memory.refused.constFind(rows[0].identity);
        if (const std::optional<Diagnostic> refusal =
                known != memory.refused.cend() ? *known : tryRows(statement, rows, false))
            refuse(statement, rows[0], *refusal);
    }
}

std::optional<Diagnostic> Writer::tryRows(const WriteStatement& statement, Rows rows, bool adjacent)
{
    std::int64_t expected = 0;
    std::vector<std::int64_t> numbers;
    for (const PendingRow& row : rows) {
        expected += row.weight;
        if (!adjacent)
            numbers.push_back(row.row);
    }
    try {
        return attempt(statement,
                       adjacent ? RowChoice::range(rows.front().row, rows.back().row) : RowChoice::list(numbers),
                       expected);
    } catch (const StartAgain& lost) {
        for (const PendingRow& row : rows)
            m_work.memory.suspects << row.identity;
        if (rows.size() == 1 && !rows[0].identity.isEmpty())
            m_work.memory.refused.insert(rows[0].identity, lost.diagnostic());
        throw;
    }
}

std::optional<Diagnostic> Writer::run(const WriteStatement& statement, const RowChoice& rows, std::int64_t expected)
{
    const MergePlan& plan = m_work.plan;
    const bool deletes = statement.kind == WriteStatement::Delete;
    const std::int64_t held = deletes ? sourceRowsHeld(m_work) : 0;
    if (!plan.table.transactional)
        m_work.session.markLanded();
    const std::int64_t written = m_work.session.execute(writeSql(plan, statement, rows));
    if (!m_work.earlyChecks.isEmpty())
        m_work.session.connection().executeAll(m_work.earlyChecks);
    if (held > 0 && sourceRowsHeld(m_work) < held)
        return Diagnostic{
            ErrorCode::Cascade,
            Tr::tr("The row cannot be deleted: the cascade would delete or change a row that a source has")};
    if (written == expected && countOf(m_work, countDivertedSql(plan, statement, rows)) > 0)
        return Diagnostic{ErrorCode::WriteNotApplied,
                          Tr::tr("The table does not show what was written. An INSTEAD OF trigger has swallowed the "
                                 "write, or altered a value that is compared")};
    // A cascade, or an earlier delete with the same key, may have got to some rows first.
    const bool gone = deletes && written < expected && (plan.marks.empty() || !plan.unmarked.isEmpty()) &&
                      countOf(m_work, countRemainingSql(plan, rows)) == 0;
    // So may the cascade of another step's update. And the sieve knows only that a row's bytes differ.
    const bool done =
        !deletes && written < expected &&
        (m_work.foreseenRows > 0 || std::ranges::any_of(plan.table.foreignKeys, &ForeignKey::updateActs)) &&
        countOf(m_work, countUnwrittenSql(plan, statement.actions(), rows)) == 0;
    if (written == expected || gone || done)
        return std::nullopt;
    return Diagnostic{ErrorCode::WriteNotApplied,
                      Tr::tr("The server wrote %1 rows where %2 were due. A trigger, rule or row policy may have "
                             "swallowed the write, or the row has just been changed by someone else",
                             nullptr, int(expected))
                          .arg(QString::number(written), QString::number(expected))};
}

std::optional<Diagnostic> Writer::attempt(const WriteStatement& statement, const RowChoice& rows, std::int64_t expected)
{
    const MergePlan& plan = m_work.plan;
    try {
        std::optional<Diagnostic> refusal =
            m_work.session.attempt(false, [&] { return run(statement, rows, expected); });
        if (refusal && !plan.table.transactional)
            throw Error(refusal->withText(Tr::tr("%1 cannot be rolled back, so some rows may be in: %2")
                                              .arg(plan.table.name.display(), refusal->text)));
        return refusal;
    } catch (const TransactionLost& lost) {
        m_work.memory.careful = true;
        throw StartAgain(lost.diagnostic());
    }
}

void Writer::refuse(const WriteStatement& statement, PendingRow row, const Diagnostic& refusal)
{
    if (m_refused.empty() || m_refused.back().first.kind != statement.kind) {
        requireSoundStatement(m_work, statement);
        m_refused.emplace_back(statement, std::vector<PendingRow>());
    }
    row.refusal = refusal;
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
    if (before == 0 || !orderMatters(m_work.plan))
        return false;
    for (auto& entry : std::exchange(m_refused, {})) {
        // A chain of rows that each wait for the next goes in at once when it is taken from the other end.
        std::ranges::reverse(entry.second);
        withIdentity(entry.first, [&] { applyRows(entry.first, entry.second, false); });
    }
    return refusedRows() < before;
}

void Writer::finish()
{
    std::int64_t refusedUpdates = 0;
    for (const auto& entry : std::exchange(m_refused, {})) {
        for (const PendingRow& row : entry.second) {
            if (const Meaning meaning = meaningOf(row.verdict, m_work.plan); !m_work.listsChanges && row.row > 0)
                m_work.ledger.countUnlisted(meaning.outcome, meaning.matched, -1);
            m_work.writes[row.verdict] -= row.weight;
            m_work.fail(row.row, row.refusal);
            refusedUpdates += row.verdict == verdict::update ? row.weight : 0;
        }
    }
    const MergePlan& plan = m_work.plan;
    if (plan.step.verbatim && m_work.writes.value(verdict::insert) + m_work.writes.value(verdict::update) > 0)
        noticeAlteredRows(m_work);
    else if (plan.table.hasTriggers && plan.templates.isEmpty() && m_work.writes.value(verdict::update) > 0 &&
             countOf(m_work, countAlteredSql(plan, m_work.chosen())) > refusedUpdates)
        m_work.context.notice({Tr::tr("A trigger of %1 has given some updated rows other values than the source's, so "
                                      "the next run will find that they differ.")
                                   .arg(plan.table.name.display())});
}

} // namespace mergedesk
