#pragma once

#include "results/source_rows.h"
#include "source/source.h"

namespace mergedesk {

/// A source as it was read, which can be read again when it keeps its values.
class Recording {
public:
    Recording(const Source& source, bool keepValues);

    void add(const SourceBatch& batch);
    const std::shared_ptr<SourceRows>& rows() const { return m_rows; }

    /// The recording must be complete, and keep its values.
    static std::unique_ptr<Source> replay(std::shared_ptr<const Recording> recording);

private:
    class Replay;

    std::vector<Field> m_fields;
    FileSettings m_recognised;
    QMap<QString, FieldFormat> m_fieldFormats;
    bool m_isFailedRows;
    std::shared_ptr<SourceRows> m_rows;
    /// Rows count from 0 over the whole source.
    std::vector<Fault> m_faults;
};

/// A source being read, with what is remembered of it.
struct Feed {
    std::unique_ptr<Source> source;
    std::shared_ptr<Recording> recording;
    /// The source is a replay of the recording, which needs nothing more.
    bool recorded = false;

    bool read(SourceBatch& batch);
};

Feed replayOf(const std::shared_ptr<Recording>& recording);

} // namespace mergedesk
