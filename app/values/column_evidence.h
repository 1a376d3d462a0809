#pragma once

#include "values/dates/date_format.h"
#include "values/misfit.h"

#include <functional>

namespace mergedesk {

/// What is known of a field's decimal mark and date order before any value is read.
struct FormatRules {
    /// The `decimal` setting, or what an earlier run found out.
    FieldFormat known;
    /// The file is comma-separated or JSON, where a point is the decimal mark.
    bool pointIsUsual = false;
    /// Visits the field's values from the first row on, until the visitor returns false.
    std::function<void(const std::function<bool(std::string_view)>&)> lookAhead;
};

/// Reads one field's numbers and dates, and infers the decimal mark and the date order from its values. Throws Error
/// where the values leave those ambiguous, or contradict each other.
class ColumnEvidence {
public:
    ColumnEvidence(QString column, FormatRules rules);

    /// Whether a number with one point and this many digits after it can be read as a plain decimal, with no inference.
    bool takesPoint(std::size_t decimals) const { return m_pointIsSafe || (m_plainPoints && decimals != 3); }
    /// Rewrites a number so that Number::read() takes it.
    Misfit readNumber(std::string_view text, std::string& plain);
    Misfit readMoment(std::string_view text, Moment& moment);
    FieldFormat fieldFormat() const;

private:
    /// The decimal marks with which a text is a number.
    enum class Marks : std::uint8_t { Neither, Point, Comma, Either, Unmarked };

    Marks marksOf(std::string_view text);
    void noteMark(std::string_view text, Marks marks);
    char markByEvidence(std::string_view text, Marks marks);
    char markWherePointIsUsual(Marks marks);
    void noteOrder(std::string_view text, DateOrder order);

    QString m_column;
    FormatRules m_rules;
    bool m_pointIsSafe;
    bool m_plainPoints = false;
    /// The first value that proved each reading.
    QString m_point;
    QString m_comma;
    QString m_dayFirst;
    QString m_monthFirst;
    /// The first value that could be read with either mark.
    QString m_either;
    bool m_lookedAhead = false;
    std::string_view m_currency;
    std::string m_withPoint;
    std::string m_withComma;
};

} // namespace mergedesk
