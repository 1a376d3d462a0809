#include "diff/diff.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Takes the rows of duplicateRowsSql(), and gathers the staged rows that are to stand in their place.
class Combiner {
public:
    explicit Combiner(ChangeSet& changes)
        : m_changes(changes), m_results(changes.merge().results), m_plan(changes.plan()),
          m_width(m_plan.stage.columns.size()), m_labels(keyLabels(m_plan)), m_fromFirst(m_plan.staged.size()),
          m_group(DuplicateKey + m_width), m_line(m_width), m_combined(m_width), m_replaced(1)
    {
        // The first row of a change feed is the one that inserts, and the one that meets the target's values.
        for (const PlannedColumn& planned : m_plan.step.operation ? m_plan.columns : std::vector<PlannedColumn>()) {
            for (const std::optional<Operand>& operand :
                 {planned.update ? std::nullopt : planned.insert, planned.expected}) {
                if (operand && operand->staged >= 0)
                    m_fromFirst[operand->staged] = true;
            }
        }
    }

    void add(const Batch& found, std::size_t row)
    {
        if (!m_group.empty() && m_group.integerAt(0, DuplicateLowest) != found.integerAt(row, DuplicateLowest))
            endGroup();
        m_group.addCells(found, row);
    }

    void finish()
    {
        if (!m_group.empty())
            endGroup();
        Session& session = m_changes.session();
        load(m_plan.rejected, m_replaced);
        session.execute(deleteRowsSql(m_plan, m_plan.stage, {}, {isListedIn(m_plan, m_plan.rejected)}));
        session.execute("DELETE FROM " + m_plan.rejected.name);
        load(m_plan.stage, m_combined);
    }

private:
    /// Places in the group, in the order in which the rows apply.
    using Rows = std::span<const std::size_t>;

    std::int64_t numberOf(std::size_t row) const { return m_group.integerAt(row, DuplicateRow); }
    RowState stateOf(std::size_t row) const { return RowState(m_group.integerAt(row, m_group.width() - 1)); }
    Cell cellOf(std::size_t row, std::size_t field) const { return m_group.at(row, DuplicateKey + field); }

    bool isPresent(std::size_t row, std::size_t field) const
    {
        const int mark = m_plan.staged[field].mark;
        return mark == 0 || cellOf(row, m_plan.staged.size()).text[mark - 1] == '1';
    }

    void load(const TempTable& table, Spool& rows)
    {
        Batch batch(rows.width());
        for (std::int64_t row = 0; row < rows.rows(); ++row) {
            rows.read(row, batch);
            if (batch.full() || row + 1 == rows.rows())
                m_changes.session().connection().load(table, std::exchange(batch, Batch(rows.width())));
        }
    }

    /// Stages the last of the rows, with each field from the last of them that gives it.
    void stage(Rows rows, RowState state)
    {
        m_line.reset(m_width);
        std::string marks;
        for (std::size_t field = 0; field < m_plan.staged.size(); ++field) {
            const auto gives = [&](std::size_t row) {
                return isPresent(row, field) && (cellOf(row, field).given() || !m_plan.staged[field].keepsOnNull);
            };
            const auto last = std::find_if(rows.rbegin(), rows.rend(), gives);
            const std::size_t giver = m_fromFirst[field] ? rows.front() : last != rows.rend() ? *last : rows.back();
            m_line.add(cellOf(giver, field));
            if (m_plan.staged[field].mark > 0)
                marks += isPresent(giver, field) ? '1' : '0';
        }
        if (!marks.empty())
            m_line.add(marks);
        m_line.addInteger(numberOf(rows.back()));
        m_line.addInteger(int(state));
        m_combined.append(m_line);
        for (const std::size_t row : rows.first(rows.size() - 1))
            m_changes.link(numberOf(rows.back()), numberOf(row));
        m_staged.push_back(rows.back());
    }

    std::vector<std::size_t> liveRows()
    {
        std::vector<std::size_t> live;
        for (std::size_t row = 0; row < m_group.rows(); ++row) {
            if (stateOf(row) < RowState::Inert && !m_results.isRejected(numberOf(row)))
                live.push_back(row);
        }
        const auto placeOf = [&](std::size_t row) { return m_group.integerAt(row, DuplicatePlace); };
        if (std::ranges::adjacent_find(live, {}, placeOf) == live.end())
            return live;
        for (const std::size_t row : live)
            m_results.reject(
                numberOf(row), Outcome::Failed,
                {ErrorCode::DuplicateKey,
                 Tr::tr("%1 is a duplicate key, and none of its rows is first in the order").arg(m_labels.join(u", ")),
                 m_labels, Remedy::OrderBy});
        return {};
    }

    void stageFeed(Rows rows)
    {
        const auto is = [this](RowState state) {
            return [this, state](std::size_t row) { return stateOf(row) == state; };
        };
        const auto afterDelete = std::find_if(rows.rbegin(), rows.rend(), is(RowState::Delete)).base();
        const auto insert = std::find_if(afterDelete, rows.end(), is(RowState::Insert));
        const Rows inserted(insert, rows.end());
        if (afterDelete == rows.begin()) {
            if (inserted.empty())
                stage(rows, RowState::Update);
            else
                stage(inserted, stateOf(rows.back()) == RowState::Insert ? RowState::Insert : RowState::Merge);
            return;
        }
        for (const std::size_t row : m_plan.step.operation->lookup ? Rows(afterDelete, insert) : Rows())
            m_results.reject(numberOf(row), Outcome::Failed,
                             {ErrorCode::RowNotFound,
                              Tr::tr("The row is flagged as changed, but an earlier row deletes its key"), m_labels});
        // A marked row is still there. And without a unique index, nothing would stop a second row if the delete
        // failed.
        if (!inserted.empty() && (!m_plan.marks.empty() || !m_plan.keyIsUnique)) {
            stage(inserted, RowState::Merge);
            return;
        }
        const bool mayBeNew = std::any_of(rows.begin(), afterDelete, is(RowState::Insert));
        stage({afterDelete - 1, afterDelete}, mayBeNew ? RowState::DeleteIfThere : RowState::Delete);
        if (!inserted.empty()) {
            stage(inserted, RowState::Reinsert);
            m_changes.link(numberOf(*(afterDelete - 1)), numberOf(rows.back()));
        }
    }

    void endGroup()
    {
        m_staged.clear();
        const std::vector<std::size_t> live = liveRows();
        if (live.empty()) // Its key still protects its target row.
            stage(std::array{std::size_t(0)}, RowState::Inert);
        else if (m_plan.step.operation)
            stageFeed(live);
        else
            stage(live, RowState::Merge);

        const QString reason = !m_changes.merge().options.keepRows
                                   ? QString()
                                   : Tr::tr("%1 is a duplicate key: source row %2 has it too")
                                         .arg(m_labels.join(u", "), QString::number(numberOf(m_staged.back())));
        Batch numbers(1);
        for (std::size_t row = 0; row < m_group.rows(); ++row) {
            numbers.addInteger(numberOf(row));
            if (std::ranges::count(m_staged, row) == 0)
                m_results.reject(numberOf(row), Outcome::Skipped, {ErrorCode::DuplicateKey, reason, m_labels});
        }
        m_replaced.append(numbers);
        m_group.reset(m_group.width());
    }

    ChangeSet& m_changes;
    ResultStore& m_results;
    const MergePlan& m_plan;
    const std::size_t m_width;
    const QStringList m_labels;
    /// By staged field.
    std::vector<bool> m_fromFirst;
    /// The rows of one key, and those of them that have been staged anew.
    Batch m_group;
    std::vector<std::size_t> m_staged;
    Batch m_line;
    Spool m_combined;
    /// The numbers of all rows that share a key.
    Spool m_replaced;
};

} // namespace

void combineDuplicates(ChangeSet& changes)
{
    Session& session = changes.session();
    if (changes.staging().facts.stagedRows < 2 || session.fetchInteger(anyDuplicateSql(changes.plan())) == 0)
        return;
    Combiner combiner(changes);
    session.forEachRow(duplicateRowsSql(changes.plan()),
                       [&](const Batch& found, std::size_t row) { combiner.add(found, row); });
    combiner.finish();
}

} // namespace mergedesk
