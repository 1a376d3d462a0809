#pragma once

#include "results/result_store.h"
#include "results/table_writer.h"

namespace mergedesk {

/// A step's output file. A run that keeps its rows keeps these too, to be shown.
class StepOutput {
public:
    /// `kept`, unless it is null, is given the rows at the commit. Throws as TableWriter does.
    StepOutput(const QString& path, std::shared_ptr<const StepResults>* kept) : m_writer(path), m_kept(kept) {}

    void begin(const std::vector<Field>& fields, const TableStyle& style = {});
    /// `line` has one row.
    void add(const Batch& line);
    void commit();

private:
    TableWriter m_writer;
    std::shared_ptr<const StepResults>* m_kept;
    std::vector<Field> m_fields;
    std::shared_ptr<SourceRows> m_rows;
};

} // namespace mergedesk
