#include "values/error_code.h"

#include <algorithm>
#include <array>

namespace mergedesk {

QLatin1String errorKey(ErrorCode code)
{
    using namespace Qt::StringLiterals;
    switch (code) {
    case ErrorCode::None:
        break;
    case ErrorCode::InvalidValue:
        return "invalid-value"_L1;
    case ErrorCode::TooLong:
        return "too-long"_L1;
    case ErrorCode::OutOfRange:
        return "out-of-range"_L1;
    case ErrorCode::PrecisionLoss:
        return "precision-loss"_L1;
    case ErrorCode::AmbiguousValue:
        return "ambiguous-value"_L1;
    case ErrorCode::NotNull:
        return "not-null"_L1;
    case ErrorCode::CheckViolation:
        return "check-violation"_L1;
    case ErrorCode::UniqueViolation:
        return "unique-violation"_L1;
    case ErrorCode::ForeignKeyViolation:
        return "foreign-key-violation"_L1;
    case ErrorCode::NullKey:
        return "null-key"_L1;
    case ErrorCode::DuplicateKey:
        return "duplicate-key"_L1;
    case ErrorCode::KeyCollation:
        return "key-collation"_L1;
    case ErrorCode::MultipleMatches:
        return "multiple-matches"_L1;
    case ErrorCode::MissingValue:
        return "missing-value"_L1;
    case ErrorCode::LookupNoMatch:
        return "lookup-no-match"_L1;
    case ErrorCode::LookupMultipleMatches:
        return "lookup-multiple-matches"_L1;
    case ErrorCode::InvalidFlag:
        return "invalid-flag"_L1;
    case ErrorCode::RowExists:
        return "row-exists"_L1;
    case ErrorCode::RowNotFound:
        return "row-not-found"_L1;
    case ErrorCode::Conflict:
        return "conflict"_L1;
    case ErrorCode::ExpressionFailed:
        return "expression-failed"_L1;
    case ErrorCode::WriteNotApplied:
        return "write-not-applied"_L1;
    case ErrorCode::Rejected:
        return "rejected"_L1;
    case ErrorCode::Excluded:
        return "excluded"_L1;
    case ErrorCode::MalformedRow:
        return "malformed-row"_L1;
    case ErrorCode::CellError:
        return "cell-error"_L1;
    case ErrorCode::TotalRow:
        return "total-row"_L1;
    case ErrorCode::MalformedFile:
        return "malformed-file"_L1;
    case ErrorCode::InvalidEncoding:
        return "invalid-encoding"_L1;
    case ErrorCode::AmbiguousSource:
        return "ambiguous-source"_L1;
    case ErrorCode::RowsFailed:
        return "rows-failed"_L1;
    case ErrorCode::MaxPercent:
        return "max-percent"_L1;
    case ErrorCode::Cascade:
        return "cascade"_L1;
    case ErrorCode::UnreadableKey:
        return "unreadable-key"_L1;
    case ErrorCode::KeyFormat:
        return "key-format"_L1;
    case ErrorCode::NoRollback:
        return "no-rollback"_L1;
    case ErrorCode::ReadOnly:
        return "read-only"_L1;
    case ErrorCode::NotUndoable:
        return "not-undoable"_L1;
    case ErrorCode::SchemaChanged:
        return "schema-changed"_L1;
    case ErrorCode::Invalid:
        return "invalid"_L1;
    case ErrorCode::UnknownTable:
        return "unknown-table"_L1;
    case ErrorCode::UnknownColumn:
        return "unknown-column"_L1;
    case ErrorCode::UnknownField:
        return "unknown-field"_L1;
    case ErrorCode::NoKey:
        return "no-key"_L1;
    case ErrorCode::InvalidSql:
        return "invalid-sql"_L1;
    case ErrorCode::NotScriptable:
        return "not-scriptable"_L1;
    case ErrorCode::NewerFormat:
        return "newer-format"_L1;
    case ErrorCode::AuthenticationFailed:
        return "authentication-failed"_L1;
    case ErrorCode::ConnectionFailed:
        return "connection-failed"_L1;
    case ErrorCode::PermissionDenied:
        return "permission-denied"_L1;
    case ErrorCode::LockTimeout:
        return "lock-timeout"_L1;
    case ErrorCode::Deadlock:
        return "deadlock"_L1;
    case ErrorCode::CommitUnknown:
        return "commit-unknown"_L1;
    case ErrorCode::ServerError:
        return "server-error"_L1;
    case ErrorCode::FileError:
        return "file-error"_L1;
    case ErrorCode::LimitExceeded:
        return "limit-exceeded"_L1;
    case ErrorCode::Cancelled:
        return "cancelled"_L1;
    case ErrorCode::Internal:
        return "internal"_L1;
    case ErrorCode::Other:
        return "other"_L1;
    }
    return {};
}

std::optional<ErrorCode> errorCodeOfKey(QLatin1String key)
{
    for (int code = 0; code <= int(ErrorCode::Other); ++code) {
        if (errorKey(ErrorCode(code)) == key)
            return ErrorCode(code);
    }
    return std::nullopt;
}

std::optional<ErrorCode> errorCodeOfSqlState(QStringView sqlState)
{
    using State = std::pair<QStringView, ErrorCode>;
    static constexpr std::array states{
        State{u"22001", ErrorCode::TooLong},
        State{u"22003", ErrorCode::OutOfRange},
        State{u"22008", ErrorCode::OutOfRange},
        State{u"22007", ErrorCode::InvalidValue},
        State{u"22018", ErrorCode::InvalidValue},
        State{u"22P02", ErrorCode::InvalidValue},
        State{u"23001", ErrorCode::ForeignKeyViolation},
        State{u"23502", ErrorCode::NotNull},
        State{u"23503", ErrorCode::ForeignKeyViolation},
        State{u"23505", ErrorCode::UniqueViolation},
        State{u"23514", ErrorCode::CheckViolation},
        State{u"40001", ErrorCode::Deadlock},
        State{u"40P01", ErrorCode::Deadlock},
        State{u"42501", ErrorCode::PermissionDenied},
        State{u"55P03", ErrorCode::LockTimeout},
    };
    const auto* found = std::ranges::find(states, sqlState, &State::first);
    return found == states.end() ? std::nullopt : std::optional(found->second);
}

} // namespace mergedesk
