#pragma once

#include "values/column_type.h"
#include "values/dates/session_zone.h"

#include <optional>

namespace mergedesk {

/// How to bring one field's values into one column's type.
struct Conversion {
    int field = 0;
    /// For messages.
    QString column;
    ColumnType type;
    Fit fit = Fit::Exact;
    /// The date format, as in dd/MM/yyyy.
    QString format;
    /// The zone of a time that has no offset and goes into a zoned column, where the job names no zone.
    SessionZone zone;

    bool operator==(const Conversion&) const = default;
};

/// A value written in a job, in its kind's form; no value for NULL. `timeZone` is the job's setting.
/// Throws InvalidError, naming the column, the value and the rule, where it does not fit.
std::optional<QString> convertConstant(const QString& text, const Conversion& conversion, const QString& timeZone);

} // namespace mergedesk
