#pragma once

#include "values/column_type.h"
#include "values/misfit.h"

#include <optional>
#include <string>
#include <string_view>

// Each store function appends a value in its kind's form, or says why it does not fit.
namespace mergedesk {

Misfit storeText(std::string_view text, const ColumnType& type, Fit fit, std::string& out);
/// Takes hexadecimal digits.
Misfit storeBinary(std::string_view hex, const ColumnType& type, Fit fit, std::string& out);
Misfit storeUuid(std::string_view text, std::string& out);

/// The digits of \x0a1f or 0x0A1F.
std::optional<std::string_view> hexDigitsOf(std::string_view text);
/// Reads true, yes, on and their kin, in any case.
std::optional<bool> readBoolean(std::string_view text);

} // namespace mergedesk
