#pragma once

#include "diff/staging.h"
#include "source/row_converter.h"

namespace mergedesk {

/// Source rows as the staging table takes them, and what became of those that will not be written.
struct StagedBatch {
    struct Rejection {
        std::int64_t row = 0;
        Outcome outcome = Outcome::Failed;
        Diagnostics why;
        bool keyIsUnreadable = false;
        bool excluded = false;
    };

    Batch rows;
    /// The rows for the table of expected values, where the plan has one.
    Batch expected;
    std::vector<Rejection> rejections;
    /// Source rows read so far.
    std::int64_t read = 0;
    double progress = -1;
};

/// Reads a source and converts its rows. It touches neither the target's connection nor the results, so it can work
/// on another thread while they are busy.
class RowStager {
public:
    RowStager(const Merge& merge, const DiffSource& source, Feed& feed);

    /// False at the end.
    bool next(StagedBatch& batch);
    const RowConverter& converter() const { return m_converter; }

private:
    void stageRow(std::size_t row, std::span<const Fault> faults, StagedBatch& batch);
    void exclude(std::size_t stagedBefore, StagedBatch& batch) const;
    RowState stateOf(std::size_t row, std::optional<StagedBatch::Rejection>& rejection) const;
    /// All that is wrong with the current row: the reader's faults, then the converter's.
    Diagnostics diagnosticsOf(std::span<const Fault> faults) const;

    const MergePlan& m_plan;
    const Reviewer* m_reviewer;
    Feed& m_feed;
    std::function<bool(const Batch&, std::size_t)> m_filter;
    RowConverter m_converter;
    RowConverter m_expectedConverter;
    /// Indexes of the staged fields that are keys, and of those that a row may lack.
    std::vector<std::size_t> m_keys;
    std::vector<std::size_t> m_optional;
    /// The flags' texts, in the order of RowState from Insert on.
    std::vector<std::string> m_flags;
    SourceBatch m_input;
    std::vector<ConversionFault> m_faults;
    std::int64_t m_read = 0;
};

} // namespace mergedesk
