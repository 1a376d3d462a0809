#include "diff/recording.h"
#include "run/wrapped_source.h"
#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

class EditedSource final : public WrappedSource {
public:
    /// The fields from `firstResult` on are the results of one lookup.
    EditedSource(const Review& review, std::unique_ptr<Source> source, std::vector<Field> fields,
                 std::size_t firstResult)
        : WrappedSource(std::move(source), std::move(fields)), m_review(review), m_firstResult(int(firstResult))
    {
    }

    std::unique_ptr<Source> reopen() const override
    {
        return m_firstResult < std::ssize(m_fields) ? m_source->reopen() : reviewedSource(m_review, m_fields);
    }

    bool read(SourceBatch& batch) override
    {
        const std::int64_t first = m_read + 1;
        const bool more = m_source->read(batch);
        m_read += std::int64_t(batch.rows.rows());
        const auto& edits = m_review.edits;
        std::erase_if(batch.faults, [&](const Fault& fault) {
            return fault.field >= std::ssize(m_fields) || isFixed(first + std::int64_t(fault.row), fault.field);
        });
        auto edit = edits.lower_bound({first, 0});
        if (batch.rows.width() == m_fields.size() && (edit == edits.end() || edit->first.first > m_read))
            return more;
        Batch rows(m_fields.size());
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            for (std::size_t field = 0; field < m_fields.size(); ++field) {
                edit = edits.find({first + std::int64_t(row), int(field)});
                if (edit == edits.end())
                    rows.add(batch.rows.at(row, field));
                else
                    rows.addValue(edit->second);
            }
        }
        batch.rows = std::move(rows);
        return more;
    }

private:
    bool isFixed(std::int64_t row, int field) const
    {
        const auto& edits = m_review.edits;
        if (edits.contains({row, field}))
            return true;
        // A failed lookup marks each of its results. Once one is edited, those that no column takes need no edit.
        return field >= m_firstResult &&
               edits.lower_bound({row, m_firstResult}) != edits.lower_bound({row, int(m_fields.size())}) &&
               std::ranges::count(m_review.compared.rows->columns(), field, &ResultColumn::field) == 0;
    }

    const Review& m_review;
    int m_firstResult;
    std::int64_t m_read = 0;
};

} // namespace

std::unique_ptr<Source> reviewedSource(const Review& review, const std::vector<Field>& fields)
{
    if (namesOf(review.compared.rows->fields()).mid(0, qsizetype(fields.size())) != namesOf(fields))
        throw Error(ErrorCode::SchemaChanged,
                    Tr::tr("The source's fields have changed since the comparison. Compare again."));
    return std::make_unique<EditedSource>(review, Recording::replay(review.compared.source), fields, fields.size());
}

std::unique_ptr<Source> reviewedLookup(const Review& review, std::unique_ptr<Source> source, std::size_t results)
{
    const std::vector<Field> fields = source->fields();
    return std::make_unique<EditedSource>(review, std::move(source), fields, fields.size() - results);
}

} // namespace mergedesk
