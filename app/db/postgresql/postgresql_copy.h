#pragma once

#include "values/batch.h"
#include "values/column_type.h"

namespace mergedesk {

/// Reads COPY's text format.
class CopyReader {
public:
    explicit CopyReader(const std::vector<Field>& fields);

    /// Adds a line, which has lost its line break, as one row of canonical text.
    void addLine(std::string_view line, Batch& batch);

private:
    std::vector<ColumnType> m_types;
    /// The columns whose text is not canonical.
    std::vector<std::size_t> m_respelt;
    Batch m_raw;
};

} // namespace mergedesk
