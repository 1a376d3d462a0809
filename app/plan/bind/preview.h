#pragma once

#include "job/parameters.h"
#include "sql/dialect.h"
#include "values/diagnostic.h"

namespace mergedesk {

/// What planning needs to know besides the step.
struct PlanInput {
    const Job& job;
    /// The step's place in the job, from 0.
    std::size_t index;
    const Parameters& parameters;
    const Table& table;
    const std::vector<Field>& fields;
    std::shared_ptr<const Dialect> dialect;
};

struct Preview {
    /// The statements that the run executes. Empty where there are problems.
    QString sql;
    /// Why the step cannot run as it stands.
    Diagnostics problems;
    QStringList notices;
    /// The mapping with "*" and defaults expanded, by the table's and the source's exact names.
    std::vector<ColumnMapping> columns;
    /// The target columns that rows are matched on.
    QStringList key;
};

/// Plans a merge step whose parameters are resolved. It does no I/O, and reports what is wrong instead of throwing.
Preview previewMerge(const Step& step, const PlanInput& input);

/// The primary key if the source has its columns, else such a unique index, else nothing.
QStringList proposeKey(const Table& table, const std::vector<ColumnMapping>& columns);

/// The fields that the step's lookups match `on`, or give as their `output`.
QStringList lookupFields(const Step& step, std::vector<LookupPair> Lookup::*pairs);
/// Every source field and path that a step's settings name, in its SQL too, less those that its lookups add.
QStringList namedFields(const Step& step);
/// For a source that cannot be read: the fields that the step names, and one for each column that it maps by name.
std::vector<Field> assumedFields(const Step& step, const Table& table);

Definition definitionOf(const Table& table);
/// A table to plan against without a connection.
Table tableFromDefinition(const TableName& name, const Definition& definition, const Dialect& dialect);
/// A sentence for each way in which the table has changed since its definition was saved.
QStringList driftOf(const Definition& saved, const Table& live);

} // namespace mergedesk
