#pragma once

#include "values/dates/moment.h"
#include "values/field_format.h"

#include <vector>

namespace mergedesk {

/// Reads an ISO 8601 date, time or both, with a T or a space between them.
bool readIsoMoment(std::string_view text, Moment& moment);

/// What a date as people write it can mean.
struct DateReadings {
    /// The two readings are equal where the order does not matter, and both are empty where the text is not a date.
    std::optional<Moment> dayFirst;
    std::optional<Moment> monthFirst;
    /// It may be a date whose year lacks its century.
    bool shortYear = false;

    /// The order that the text proves.
    DateOrder order() const;
};

DateReadings readLocalMoment(std::string_view text);
/// Reads only a date with a month name and a four-digit year, which is unambiguous under any format.
bool readNamedMonth(std::string_view text, Moment& moment);

/// A column's `format`, such as dd/MM/yyyy HH:mm.
class DateFormat {
public:
    /// Throws InvalidError, naming `column`, for a pattern that cannot give a date or a time.
    DateFormat(const QString& pattern, const QString& column);

    /// A pattern without a time also takes a date that one follows.
    bool read(std::string_view text, Moment& moment) const;
    /// Whether ISO dates can be accepted beside this format. Under yyyy-dd-MM they would be ambiguous.
    bool admitsIso() const;

private:
    struct Part {
        /// A pattern letter, or 0 for `text`.
        char letter = 0;
        std::size_t count = 1;
        char text = 0;
    };
    struct Values;

    bool has(char letter) const;
    bool readPart(std::size_t index, std::string_view& text, Values& values) const;

    std::vector<Part> m_parts;
};

} // namespace mergedesk
