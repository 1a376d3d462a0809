#pragma once

#include "job/parameters.h"

namespace mergedesk {

/// The text with its parameters filled in, or as it is while one has no value.
QString filledIn(const QString& text, const Parameters& parameters);

/// The connections that a step reads its rows from.
QStringList sourceConnections(const Step& step);
/// Every connection that the job names, as it names them.
QStringList usedConnections(Job job);
/// Visits each setting that names a connection, also where it is empty.
void forEachConnectionName(Job& job, const std::function<void(QString&)>& visit);
/// The setting that names the connection that a step writes to.
const QString& writtenName(const Step& step);

/// Whether reading the source would run SQL that somebody wrote.
inline bool hasOwnSql(const SourceSpec& source)
{
    return !source.query.isEmpty() || !source.where.isEmpty();
}
bool hasParameterQueries(const Job& job);

} // namespace mergedesk
