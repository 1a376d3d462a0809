#pragma once

#include "values/dates/moment.h"

// Dates and times in ISO form that lie outside the common calendar and clock, and that some servers hold all the same.
namespace mergedesk {

/// As readIsoMoment(), and also reads 20231-01-01 and 0044-03-15 BC.
bool readWideMoment(std::string_view text, Moment& moment);

/// Appends a zero date, a duration or a date with a wide year in its kind's form. Returns nothing where the
/// text is no such value of the type.
std::optional<Misfit> storeSpecialMoment(std::string_view text, const ColumnType& type, Fit fit, Zone& zone,
                                         std::string& out);

} // namespace mergedesk
