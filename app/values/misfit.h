#pragma once

#include "values/diagnostic.h"

namespace mergedesk {

/// Why a value does not fit a type; false where it fits. Every converted cell returns one, so it holds only the part
/// of a Diagnostic that the conversion knows.
struct Misfit {
    ErrorCode code = ErrorCode::None;
    /// A phrase that follows the value: "is not a number".
    QString text;
    Remedy remedy = Remedy::None;

    explicit operator bool() const { return code != ErrorCode::None; }
};

} // namespace mergedesk
