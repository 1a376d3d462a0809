#include "results/step_output.h"

namespace mergedesk {

void StepOutput::begin(const std::vector<Field>& fields, const TableStyle& style)
{
    m_writer.begin(fields, style);
    m_fields = fields;
    if (m_kept != nullptr)
        m_rows = std::make_shared<SourceRows>(fields.size(), true);
}

void StepOutput::add(const Batch& line)
{
    m_writer.add(line, 0);
    if (m_rows)
        m_rows->append(line, {});
}

void StepOutput::commit()
{
    m_writer.commit();
    if (!m_rows)
        return;
    const auto results = std::make_shared<ResultStore>(m_fields, true);
    results->setSourceRows(m_rows);
    results->setRead(m_rows->count());
    results->presume(Outcome::Done);
    *m_kept = results;
}

} // namespace mergedesk
