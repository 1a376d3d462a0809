#include "diff/recording.h"

namespace mergedesk {

class Recording::Replay final : public Source {
public:
    explicit Replay(std::shared_ptr<const Recording> recording) : m_recording(std::move(recording)) {}

    const std::vector<Field>& fields() const override { return m_recording->m_fields; }
    FileSettings recognised() const override { return m_recording->m_recognised; }
    bool isFailedRows() const override { return m_recording->m_isFailedRows; }
    QMap<QString, FieldFormat> fieldFormats() const override { return m_recording->m_fieldFormats; }
    std::unique_ptr<Source> reopen() const override { return replay(m_recording); }
    double progress() const override
    {
        return double(m_done) / double(std::max<std::int64_t>(m_recording->m_rows->count(), 1));
    }

    bool read(SourceBatch& batch) override
    {
        const SourceRows& rows = *m_recording->m_rows;
        const std::vector<Fault>& faults = m_recording->m_faults;
        const std::int64_t first = m_done;
        batch.clear(fields().size());
        while (m_done < rows.count() && !batch.rows.full()) {
            rows.read(++m_done, batch.rows);
            if (rows.hasLines())
                batch.lines.push_back(rows.line(m_done));
        }
        for (; m_nextFault < faults.size() && std::int64_t(faults[m_nextFault].row) < m_done; ++m_nextFault)
            batch.faults.emplace_back(faults[m_nextFault]).row -= first;
        return m_done > first;
    }

private:
    std::shared_ptr<const Recording> m_recording;
    std::int64_t m_done = 0;
    std::size_t m_nextFault = 0;
};

Recording::Recording(const Source& source, bool keepValues)
    : m_fields(source.fields()), m_recognised(source.recognised()), m_fieldFormats(source.fieldFormats()),
      m_isFailedRows(source.isFailedRows()), m_rows(std::make_shared<SourceRows>(m_fields.size(), keepValues))
{
}

void Recording::add(const SourceBatch& batch)
{
    for (const Fault& fault : m_rows->hasValues() ? batch.faults : std::vector<Fault>())
        m_faults.emplace_back(fault).row += m_rows->count();
    m_rows->append(batch.rows, batch.lines);
}

std::unique_ptr<Source> Recording::replay(std::shared_ptr<const Recording> recording)
{
    return std::make_unique<Replay>(std::move(recording));
}

bool Feed::read(SourceBatch& batch)
{
    const bool more = source->read(batch);
    if (more && !recorded)
        recording->add(batch);
    return more;
}

Feed replayOf(const std::shared_ptr<Recording>& recording)
{
    return {Recording::replay(recording), recording, true};
}

} // namespace mergedesk
