#pragma once

#include <QStringList>

#include <cstdint>

namespace mergedesk {

/// The setting that would help with an error or a notice. The engine names it, and each front says where its user
/// finds it. Saved results hold these numbers, so add new ones at the end.
enum class Remedy : std::uint8_t {
    None,
    RouteFailedRows,
    UndoConflicts,
    LockTimeout,
    AutoCommit,
    AllowNoRollback,
    Method,
    NoContinueOnError,
    NoCommitSize,
    Key,
    KeySource,
    KeyExpression,
    NullKey,
    OrderBy,
    MultipleMatches,
    IdentityInsert,
    NoColumnInsert,
    NoInsert,
    NoDelete,
    DeleteScope,
    DeleteMarks,
    MaxPercent,
    Cascade,
    Connection,
    Source,
    Target,
    Statements,
    CompareSettings,
    LookupSettings,
    LookupCondition,
    ParameterDefault,
    HeaderRow,
    MapFields,
    TotalRow,
    Sheet,
    Path,
    Encoding,
    DecimalMark,
    Trim,
    DateFormat,
    TimeZone,
    CommitSize,
    Throttle,
};

/// Words a remedy as whole sentences, which may be none.
using Adviser = QString (*)(Remedy);

/// Names the setting as a job file does.
QString jobAdvice(Remedy remedy);

/// Chooses the front's wording for the whole process. Until then it is jobAdvice().
void useAdviser(Adviser adviser);

/// The text, followed by the front's advice.
QString withAdvice(const QString& text, Remedy remedy);

/// Joins texts, and puts a full stop after each but the last where it has none. Empty ones are dropped.
QString joinSentences(const QStringList& texts);

} // namespace mergedesk
