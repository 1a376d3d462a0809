#include "diff/row_stager.h"

#include "diff/reviewer.h"

#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

std::vector<Conversion> conversionsOf(const std::vector<StagedField>& fields)
{
    std::vector<Conversion> conversions;
    conversions.reserve(fields.size());
    for (const StagedField& staged : fields)
        conversions.push_back(staged.conversion);
    return conversions;
}

} // namespace

RowStager::RowStager(const Merge& merge, const DiffSource& source, Feed& feed)
    : m_plan(merge.plan), m_reviewer(source.reviewer), m_feed(feed), m_filter(source.filter),
      m_converter(*feed.source, conversionsOf(m_plan.staged), merge.options.timeZone),
      m_expectedConverter(*feed.source, conversionsOf(m_plan.expectedFields), merge.options.timeZone)
{
    const MergePlan& plan = m_plan;
    for (std::size_t i = 0; i < plan.staged.size(); ++i) {
        if (plan.staged[i].key)
            m_keys.push_back(i);
        if (plan.staged[i].mark > 0)
            m_optional.push_back(i);
    }
    if (const std::optional<Operation>& flags = plan.step.operation) {
        for (const QString& flag : {flags->insert, flags->update, flags->remove, flags->skip})
            m_flags.push_back(flag.toStdString());
    }
}

bool RowStager::next(StagedBatch& batch)
{
    batch.rows.reset(m_plan.stage.columns.size());
    batch.expected.reset(m_plan.expected.columns.size());
    batch.rejections.clear();
    if (!m_feed.read(m_input))
        return false;
    auto fault = m_input.faults.cbegin();
    for (std::size_t row = 0, rows = m_input.rows.rows(); row < rows; ++row) {
        const auto first = fault;
        while (fault != m_input.faults.cend() && fault->row == row)
            ++fault;
        ++m_read;
        if (m_filter && !m_filter(m_input.rows, row))
            continue;
        const bool excluded = m_reviewer != nullptr && m_reviewer->isExcluded(m_read);
        const std::size_t staged = excluded ? batch.rows.rows() : 0;
        stageRow(row, {first, fault}, batch);
        if (excluded)
            exclude(staged, batch);
    }
    batch.read = m_read;
    batch.progress = m_feed.source->progress();
    return true;
}

/// Whatever was wrong with the row that has just been staged, it is now skipped, and only protects its target row.
void RowStager::exclude(std::size_t stagedBefore, StagedBatch& batch) const
{
    if (!batch.rejections.empty() && batch.rejections.back().row == m_read)
        batch.rejections.pop_back();
    const bool staged = batch.rows.rows() > stagedBefore;
    if (staged)
        batch.rows.buffer().back() = char('0' + int(RowState::Excluded));
    batch.rejections.push_back({m_read, Outcome::Skipped, {Reviewer::exclusion()}, !staged, true});
}

Diagnostics RowStager::diagnosticsOf(std::span<const Fault> faults) const
{
    Diagnostics all;
    for (const Fault& fault : faults) {
        all.push_back(fault.diagnostic);
        if (fault.field < 0) // None of the row's values can be trusted, so their faults would mislead.
            return {all.back()};
        const auto staged =
            std::ranges::find(m_plan.staged, fault.field, [](const auto& each) { return each.conversion.field; });
        all.back().columns = {staged == m_plan.staged.end() ? m_plan.fields[fault.field].name
                                                            : staged->conversion.column};
    }
    for (const ConversionFault& fault : m_faults) {
        if (std::ranges::count(faults, m_plan.staged[fault.conversion].conversion.field, &Fault::field) == 0)
            all.push_back(fault.diagnostic);
    }
    return all;
}

RowState RowStager::stateOf(std::size_t row, std::optional<StagedBatch::Rejection>& rejection) const
{
    if (m_flags.empty())
        return RowState::Merge;
    const Cell flag = m_input.rows.at(row, m_plan.flagField);
    const auto found = flag.given() ? std::ranges::find(m_flags, flag.text) : m_flags.end();
    const QString& field = m_plan.fields[m_plan.flagField].name;
    if (found == m_flags.end()) {
        const Operation& flags = *m_plan.step.operation;
        rejection = {m_read,
                     Outcome::Failed,
                     {{ErrorCode::InvalidFlag,
                       Tr::tr("%1: %2 is none of the flags %3")
                           .arg(field, flag.given() ? quotedValue(toQString(flag.text)) : u"NULL"_s,
                                QStringList{flags.insert, flags.update, flags.remove, flags.skip}.join(u", ")),
                       {field}}}};
        return RowState::Inert;
    }
    const auto state = RowState(int(RowState::Insert) + (found - m_flags.begin()));
    if (state == RowState::Inert)
        rejection = {m_read, Outcome::Skipped, {}};
    return state;
}

void RowStager::stageRow(std::size_t row, std::span<const Fault> faults, StagedBatch& batch)
{
    m_faults.clear();
    const auto spoilsKey = [&](const Fault& fault) {
        return fault.field < 0 || std::ranges::any_of(m_keys, [&](std::size_t key) {
                   return m_plan.staged[key].conversion.field == fault.field;
               });
    };
    if (std::ranges::any_of(faults, spoilsKey)) {
        batch.rejections.push_back({m_read, Outcome::Failed, diagnosticsOf(faults), true});
        return;
    }

    Batch& out = batch.rows;
    const std::size_t at = out.rows();
    m_converter.convert(m_input.rows, row, out, m_faults);
    for (const std::size_t key : m_keys) {
        const StagedField& staged = m_plan.staged[key];
        const Cell cell = out.at(at, key);
        if (cell.given())
            continue;
        const QString& column = staged.conversion.column;
        const auto fault = std::ranges::find(m_faults, key, &ConversionFault::conversion);
        const bool absent = cell.state == Cell::Absent && !staged.generated;
        if (fault == m_faults.end() && !absent && !staged.required)
            continue;
        Diagnostics why = diagnosticsOf(faults);
        if (fault == m_faults.end() && absent)
            why.insert(why.begin(), {ErrorCode::MissingValue,
                                     Tr::tr("%1: the document lacks this field, which is part of the key").arg(column),
                                     {column}});
        else if (fault == m_faults.end())
            why.insert(why.begin(),
                       {ErrorCode::NotNull,
                        Tr::tr("%1 = NULL is not allowed: the column is NOT NULL and part of the key").arg(column),
                        {column}});
        batch.rejections.push_back({m_read, Outcome::Failed, std::move(why), true});
        out.truncate(at);
        return;
    }

    std::optional<StagedBatch::Rejection> rejection;
    RowState state = stateOf(row, rejection);
    // A row that is to be deleted needs nothing but its key.
    if (!rejection && state != RowState::Delete && (!faults.empty() || !m_faults.empty()))
        rejection = {m_read, Outcome::Failed, diagnosticsOf(faults)};
    if (rejection) {
        batch.rejections.push_back(*rejection);
        state = RowState::Inert;
    }
    if (!m_optional.empty()) {
        for (const std::size_t field : m_optional)
            out.buffer() += out.at(at, field).state == Cell::Absent ? '0' : '1';
        out.endCell();
    }
    if (!m_plan.expectedFields.empty()) {
        m_expectedConverter.convert(m_input.rows, row, batch.expected, m_faults);
        batch.expected.addInteger(m_read);
    }
    out.addInteger(m_read);
    out.buffer() += char('0' + int(state));
    out.endCell();
}

} // namespace mergedesk
