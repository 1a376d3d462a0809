#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace mergedesk {

/// The class of an error. docs/errors.md describes each one. Other stays last.
enum class ErrorCode : std::uint8_t {
    None,

    // A value does not fit its column.
    InvalidValue,
    TooLong,
    OutOfRange,
    PrecisionLoss,
    AmbiguousValue,

    // A row breaks a constraint or a rule of the step.
    NotNull,
    CheckViolation,
    UniqueViolation,
    ForeignKeyViolation,
    NullKey,
    DuplicateKey,
    KeyCollation,
    MultipleMatches,
    MissingValue,
    LookupNoMatch,
    LookupMultipleMatches,
    InvalidFlag,
    RowExists,
    RowNotFound,
    Conflict,
    ExpressionFailed,
    WriteNotApplied,
    Rejected,
    Excluded,

    // The source cannot be read.
    MalformedRow,
    CellError,
    TotalRow,
    MalformedFile,
    InvalidEncoding,
    AmbiguousSource,

    // A safety check stops the run.
    RowsFailed,
    MaxPercent,
    Cascade,
    UnreadableKey,
    KeyFormat,
    NoRollback,
    ReadOnly,
    NotUndoable,
    SchemaChanged,

    // The job or the command is wrong.
    Invalid,
    UnknownTable,
    UnknownColumn,
    UnknownField,
    NoKey,
    InvalidSql,
    NotScriptable,
    NewerFormat,

    // The server or the connection fails.
    AuthenticationFailed,
    ConnectionFailed,
    PermissionDenied,
    LockTimeout,
    Deadlock,
    CommitUnknown,
    ServerError,

    // The machine or the program fails.
    FileError,
    LimitExceeded,
    Cancelled,
    Internal,
    Other,
};

/// As programs read it: "too-long". A released key never changes. Empty for None.
QLatin1String errorKey(ErrorCode code);
std::optional<ErrorCode> errorCodeOfKey(QLatin1String key);

/// The class that the SQL standard, ODBC or PostgreSQL gives a SQLSTATE, where it is a specific one.
std::optional<ErrorCode> errorCodeOfSqlState(QStringView sqlState);

} // namespace mergedesk
