#pragma once

#include "plan/bind/preview.h"

namespace mergedesk {

inline bool givesValue(const ColumnMapping& entry)
{
    return !entry.source.isEmpty() || entry.value || !entry.expression.isEmpty();
}

/// Whether the columns that the step does not list are paired with fields by name.
inline bool mapsRest(const Step& step)
{
    return step.columns.empty() || std::ranges::any_of(step.columns, &ColumnMapping::isRest);
}

/// As findName(), but it also finds a column whose name had to be shortened.
int findColumn(const QStringList& columns, const QString& name);

/// The index of a target column or a source field. Throws InvalidError, naming it, where there is none.
std::size_t requireColumn(const Table& table, const QString& name);
std::size_t requireField(const std::vector<Field>& fields, const QString& name);

/// The step's `columns` with "*" and omitted sources expanded, in exact names. Entries at fault go to `problems`.
std::vector<ColumnMapping> expandMapping(const std::vector<ColumnMapping>& listed, const Table& table,
                                         const std::vector<Field>& fields, Diagnostics& problems);

/// Runs `work`, and turns an InvalidError into a problem of that column.
void collectProblem(Diagnostics& problems, const QString& column, const std::function<void()>& work);

} // namespace mergedesk
