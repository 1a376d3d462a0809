#pragma once

#include "results/step_results.h"
#include "results/table_writer.h"
#include "values/field_format.h"

namespace mergedesk {

/// Writes one step's failed rows as its source had them, each after its reason, so that they can be fixed and run
/// through the same job. Open it before the run, so that a bad path stops the run before it writes.
class FailedExport {
public:
    /// `sourceFormat` is formatOfFile(), or empty for a table or query. Throws InvalidError where the path cannot be
    /// written, or its ending is that of a format which could not give this source's values back. `null` is the
    /// source's setting.
    FailedExport(const QString& path, const QString& sourceFormat, const QString& null = {});

    /// `layout` is RowConverter::layout(). With no failed rows, the file has no rows.
    void write(const StepResults& results, const SourceLayout& layout);

private:
    void addRow(const ResultRow& row, const std::vector<std::size_t>& kept, const Value& fieldFormats);

    TableWriter m_writer;
    std::string m_null;
};

} // namespace mergedesk
