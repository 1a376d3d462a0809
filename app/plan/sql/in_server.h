#pragma once

#include "plan/bind/merge_plan.h"

// Staging a source that is on the target's own connection, without fetching it.
namespace mergedesk {

/// Whether SQL can check each of the source's conversions.
bool canStayInServer(const MergePlan& plan);

/// Stages a SELECT, giving the state Inert to each row with a value that may not fit.
QString stageInServerSql(const MergePlan& plan, const QString& select);
/// Gives 1 if stageInServerSql() has left a row Inert.
QString anyDoubtfulSql(const MergePlan& plan);

/// For each source field, a staged field that holds it. Empty where some field is not staged.
std::vector<std::size_t> stagedPlaces(const MergePlan& plan);
/// Selects these columns of the staging table, from it or from the changes table, in the order of the rows.
QString stagedValuesSql(const MergePlan& plan, const TempTable& table, const std::vector<std::size_t>& places);

/// The sieve in SQL: rows that are equal to their target rows are not staged.
struct ServerSieve {
    /// Gives the number of source rows, and more than 1 if a key stands twice or may match several rows.
    QString countSql;
    /// Fills the candidates table, where the step deletes.
    QString candidatesSql;
    QString stageSql;
    /// Where set, it takes the place of `stageSql` and of classification: it fills the changes table, and gives the
    /// action "doubtful" to each row with a value that may not fit.
    QString changesSql;
};

/// For a SELECT of the rows of `source`. Nothing where the sieve cannot be used.
std::optional<ServerSieve> planServerSieve(const MergePlan& plan, const Table& source, const QString& select,
                                           bool locking);

} // namespace mergedesk
