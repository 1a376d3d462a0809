#include "run/review.h"

#include "run/recording.h"
#include "values/names.h"

namespace mergedesk {
namespace {

class MendedSource final : public Source {
public:
    /// The fields from `firstResult` on are the results of one lookup.
    MendedSource(const Review& review, std::unique_ptr<Source> source, std::vector<Field> fields,
                 std::size_t firstResult)
        : m_review(review), m_fields(std::move(fields)), m_source(std::move(source)), m_firstResult(int(firstResult))
    {
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    double progress() const override { return m_source->progress(); }
    FileSettings recognised() const override { return m_source->recognised(); }
    std::unique_ptr<Source> reopen() const override
    {
        return m_firstResult < std::ssize(m_fields) ? m_source->reopen() : reviewedSource(m_review, m_fields);
    }
    bool isFailedRows() const override { return m_source->isFailedRows(); }
    QMap<QString, Spelling> spellings() const override { return m_source->spellings(); }

    bool read(SourceBatch& batch) override
    {
        const std::int64_t first = m_read + 1;
        const bool more = m_source->read(batch);
        m_read += std::int64_t(batch.rows.rows());
        const auto& mends = m_review.mends;
        std::erase_if(batch.faults, [&](const Fault& fault) {
            return fault.field >= std::ssize(m_fields) || isFixed(first + std::int64_t(fault.row), fault.field);
        });
        auto mend = mends.lower_bound({first, 0});
        if (batch.rows.width() == m_fields.size() && (mend == mends.end() || mend->first.first > m_read))
            return more;
        Batch rows(m_fields.size());
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            for (std::size_t field = 0; field < m_fields.size(); ++field) {
                mend = mends.find({first + std::int64_t(row), int(field)});
                if (mend == mends.end())
                    rows.add(batch.rows.at(row, field));
                else
                    rows.addValue(mend->second);
            }
        }
        batch.rows = std::move(rows);
        return more;
    }

private:
    bool isFixed(std::int64_t row, int field) const
    {
        const auto& mends = m_review.mends;
        if (mends.contains({row, field}))
            return true;
        // A failed lookup marks each of its results. Once one is edited, those that no column takes need no edit.
        return field >= m_firstResult &&
               mends.lower_bound({row, m_firstResult}) != mends.lower_bound({row, int(m_fields.size())}) &&
               std::ranges::count(m_review.compared.rows->columns(), field, &ResultColumn::field) == 0;
    }

    const Review& m_review;
    std::vector<Field> m_fields;
    std::unique_ptr<Source> m_source;
    int m_firstResult;
    std::int64_t m_read = 0;
};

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

std::unique_ptr<Source> reviewedSource(const Review& review, const std::vector<Field>& fields)
{
    if (namesOf(review.compared.rows->fields()).mid(0, qsizetype(fields.size())) != namesOf(fields))
        throw Error(ErrorCode::SchemaChanged,
                    Tr::tr("The source's fields have changed since the comparison. Compare again."));
    return std::make_unique<MendedSource>(review, Recording::replay(review.compared.source), fields, fields.size());
}

std::unique_ptr<Source> reviewedLookup(const Review& review, std::unique_ptr<Source> source, std::size_t results)
{
    const std::vector<Field> fields = source->fields();
    return std::make_unique<MendedSource>(review, std::move(source), fields, fields.size() - results);
}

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
        if (isLeftOut(id))
            ++m_leftOutKeys[m_hashKey(row.before, 0)];
        else if (row.outcome != Outcome::Skipped || compared.leftOut().contains(id))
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
    if (m_leftOutKeys.contains(m_hashKey(before, 0)))
        return Missing::LeftOut;
    return !m_binding || m_approved[m_hashRow(before, 0)]-- > 0 ? Missing::Approved : Missing::Conflict;
}

Diagnostic Reviewer::excluded()
{
    return {ErrorCode::Excluded, Tr::tr("Excluded in the review")};
}

Diagnostic Reviewer::conflict()
{
    return {ErrorCode::Conflict, Tr::tr("Conflict: the target row has changed since the comparison")};
}

} // namespace mergedesk
