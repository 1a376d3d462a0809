#pragma once

#include "job/parameters.h"

namespace mergedesk {

/// The text with its parameters filled in, or as it is while one has no value.
QString filledIn(const QString& text, const Parameters& parameters);

/// The connections that a step reads its rows from.
QStringList sourceConnections(const Step& step);
/// Every connection that the job names, as it names them.
QStringList usedConnections(const Job& job);

/// Whether reading the source would run SQL that somebody wrote.
inline bool hasOwnSql(const SourceSpec& source)
{
    return !source.query.isEmpty() || !source.where.isEmpty();
}
bool hasParameterQueries(const Job& job);

} // namespace mergedesk
