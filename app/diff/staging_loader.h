#pragma once

#include "diff/row_stager.h"

namespace mergedesk {

/// Reads a source through the client, and loads the rows that it is given. A row that the server refuses fails alone.
class StagingLoader {
public:
    StagingLoader(const Merge& merge, const DiffSource& source, Staging staging);

    RowStager& stager() { return m_stager; }
    /// Puts what a batch says about rows that will not be written into the results.
    void noteRejections(const StagedBatch& batch);
    /// Into the staging, changes or expected table. Returns whether the server took every row.
    bool load(const TempTable& table, const Batch& rows);
    Staging finish();

private:
    std::optional<Diagnostic> tryLoad(const TempTable& table, const Batch& rows);
    /// Why the staging table would not take the rows. It is left as it was.
    std::optional<Diagnostic> trial(const Batch& rows);
    void fail(const TempTable& table, const Batch& rows, std::size_t row, Diagnostic refusal);
    void noteUnreadableKey(std::int64_t row);

    const Merge& m_merge;
    const DiffSource& m_source;
    Feed m_feed;
    RowStager m_stager;
    Staging m_staging;
};

} // namespace mergedesk
