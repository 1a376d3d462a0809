#pragma once

#include "values/error_code.h"
#include "values/remedy.h"

#include <vector>

namespace mergedesk {

/// How a server identified its error. Each part is empty, or 0, where the server has none.
struct ServerDetails {
    QString sqlState;
    /// The server's own error number.
    int number = 0;
    /// The SQL that failed. It can hold users' data. Logging in is not a statement, so no password gets here.
    QString statement;

    bool operator==(const ServerDetails&) const = default;
};

/// Why a row failed or was skipped, or why a step or a run stopped. Code decides by `code` and `columns`, never by
/// the text.
struct Diagnostic {
    ErrorCode code = ErrorCode::None;
    /// What is wrong, in the user's language and in words that suit every front.
    QString text;
    /// The target columns at fault, or the source fields where no column is mapped.
    QStringList columns;
    Remedy remedy = Remedy::None;
    ServerDetails server;

    explicit operator bool() const { return code != ErrorCode::None; }
    /// For people: the text, and the front's advice.
    QString message() const { return withAdvice(text, remedy); }
    /// The same fault in a text that gives its context.
    Diagnostic withText(QString newText) const { return {code, std::move(newText), columns, remedy, server}; }

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

} // namespace mergedesk
