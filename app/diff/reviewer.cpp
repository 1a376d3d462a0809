#include "diff/reviewer.h"

#include "values/error.h"
#include "values/names.h"

namespace mergedesk {
namespace {

std::vector<std::size_t> keyPlaces(const StepResults& results)
{
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < results.columns().size(); ++i) {
        if (results.columns()[i].key)
            places.push_back(i);
    }
    return places;
}

bool sameCells(const Batch& one, const Batch& other, const std::vector<bool>& ignored)
{
    if (one.cells() != other.cells())
        return false;
    for (std::size_t column = 0; column < one.cells(); ++column) {
        const Cell left = one.at(0, column);
        const Cell right = other.at(0, column);
        if ((ignored.empty() || !ignored[column]) && (left.given() != right.given() || left.text != right.text))
            return false;
    }
    return true;
}

} // namespace

Reviewer::Reviewer(const Review& review, bool binding)
    : m_review(review), m_binding(binding), m_hashRow(review.compared.rows->columns().size()),
      m_hashKey(keyPlaces(*review.compared.rows))
{
    const StepResults& compared = *review.compared.rows;
    for (const std::int64_t id : compared.ids({Outcome::Deleted, Outcome::Skipped, Outcome::Failed})) {
        if (id > 0)
            continue;
        const ResultRow row = compared.entry(id);
        if (row.before.empty())
            continue;
        if (isExcluded(id))
            m_excludedKeys.insert(m_hashKey(row.before, 0));
        else if (row.outcome != Outcome::Skipped || compared.excluded().contains(id))
            ++m_approved[m_hashRow(row.before, 0)];
    }
}

bool Reviewer::conflicts(std::int64_t row, Outcome outcome, const Batch& before, const Batch& after,
                         const std::vector<bool>& volatileColumns) const
{
    if (!m_binding)
        return false;
    const ResultRow reviewed = m_review.compared.rows->entry(row);
    // A row that a check failed has its values, and that check will judge it again.
    const bool sameOutcome = reviewed.outcome == outcome || reviewed.outcome == Outcome::Failed;
    return !sameOutcome || !sameCells(reviewed.before, before, {}) ||
           !sameCells(reviewed.after, after, volatileColumns);
}

bool Reviewer::conflicts(std::int64_t row, const Matches& several) const
{
    return m_binding && m_review.compared.rows->entry(row).several != several;
}

Reviewer::Missing Reviewer::judgeMissing(const Batch& before)
{
    if (m_excludedKeys.contains(m_hashKey(before, 0)))
        return Missing::Excluded;
    return !m_binding || m_approved[m_hashRow(before, 0)]-- > 0 ? Missing::Approved : Missing::Conflict;
}

Diagnostic Reviewer::exclusion()
{
    return {ErrorCode::Excluded, Tr::tr("Excluded in the review")};
}

Diagnostic Reviewer::conflict()
{
    return {ErrorCode::Conflict, Tr::tr("Conflict: the target row has changed since the comparison")};
}

} // namespace mergedesk
