#include "document/review_state.h"

namespace mergedesk {

void ReviewState::adopt(const Report& compared, const Job& job)
{
    m_open = true;
    const bool complete = compared.status == Status::DryRun;
    m_unchecked = m_unchecked && !complete;
    for (std::size_t index = 0; index < compared.steps.size() && !compared.cancelled; ++index) {
        const StepReport& step = compared.steps[index];
        if (!step.rows || job.steps[index].type != StepType::Merge)
            continue;
        Review& review = m_steps[index];
        // A Compare that stopped early may not have reached every excluded or edited row, so keep the earlier one.
        if (!complete &&
            (step.counts.read < review.compared.counts.read || step.rows->excluded().size() < review.excluded.size()))
            continue;
        // The edited values stay, because each run repeats the lookups whose results they may replace.
        review.compared = step;
        review.excluded = step.rows->excluded();
        m_unchecked = false;
    }
}

void ReviewState::clear()
{
    m_steps.clear();
    m_edited = m_unchecked = false;
}

std::optional<std::size_t> ReviewState::stepOf(const StepResults* results) const
{
    for (const auto& [step, review] : m_steps) {
        if (m_open && review.compared.source && review.compared.rows.get() == results)
            return step;
    }
    return std::nullopt;
}

const Review* ReviewState::of(const StepResults* results) const
{
    const std::optional<std::size_t> step = stepOf(results);
    return step ? &m_steps.at(*step) : nullptr;
}

void ReviewState::setExcluded(const StepResults* results, const std::vector<std::int64_t>& ids, bool excluded)
{
    const std::optional<std::size_t> step = stepOf(results);
    if (!step)
        return;
    std::set<std::int64_t>& rows = m_steps.at(*step).excluded;
    const std::size_t before = rows.size();
    for (const std::int64_t id : ids) {
        if (excluded)
            rows.insert(rows.end(), id);
        else
            rows.erase(id);
    }
    if (rows.size() != before)
        noteEdit();
}

void ReviewState::editValue(const StepResults* results, std::int64_t row, int field, const Value& value)
{
    if (const std::optional<std::size_t> step = stepOf(results)) {
        m_steps.at(*step).edits[{row, field}] = value;
        noteEdit();
    }
}

void ReviewState::noteEdit()
{
    m_edited = m_unchecked = true;
    emit edited();
}

ReviewState::Totals ReviewState::totals() const
{
    Totals totals;
    for (const auto& [step, review] : m_steps) {
        totals.rows += std::ssize(review.excluded);
        totals.values += std::ssize(review.edits);
    }
    return totals;
}

} // namespace mergedesk
