#pragma once

#include "run/run.h"

namespace mergedesk {

struct TablePairs {
    /// A merge for each source that has a table of its name. Run them in foreign-key order.
    std::vector<Step> steps;
    /// A merge for each other source, into a table of its name that is yet to be created.
    std::vector<Step> newSteps;
    /// The tables of both kinds that have no key, so that their rows are matched whole.
    QStringList keyless;
    /// The tables that were left without a partner.
    QStringList tablesLeft;
};

/// For people: the name of its file or table.
QString pairedSource(const Step& step);

/// Pairs by name, as columns are. `from` is a schema (`connection`, and `table` without a name) or a folder of files
/// (`file`); `to` is a schema. The job gives the connections and parameters. Throws Error.
TablePairs pairTables(const Job& job, const SourceSpec& from, const TargetSpec& to, const Environment& environment,
                      Canceller& canceller);

} // namespace mergedesk
