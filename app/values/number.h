#pragma once

#include "values/column_type.h"
#include "values/misfit.h"

#include <string>
#include <string_view>

namespace mergedesk {

/// A decimal number of any size, held exactly.
class Number {
public:
    /// Reads -1234.5 or 1.2e3: no decimal comma, grouping or currency.
    bool read(std::string_view text);
    bool isZero() const { return m_digits.empty(); }
    bool isOne() const { return m_digits == "1" && m_point == 1 && !m_negative; }

    /// Appends it with exactly `scale` decimals, or with as many as it has.
    void write(std::string& out, int scale = ColumnType::unlimited) const;
    /// Appends it in the form of an Integer or Decimal type.
    Misfit store(const ColumnType& type, Fit fit, std::string& out);

private:
    /// Keeps so many significant digits. Halves are rounded away from zero.
    void cut(int digits, Fit fit);
    bool fitsInteger(const ColumnType& type) const;

    bool m_negative = false;
    /// Without zeros at either end.
    std::string m_digits;
    /// How many digits stand before the point; negative where zeros follow it first.
    int m_point = 0;
    /// As it was written, with its trailing zeros.
    int m_decimals = 0;
};

/// Appends the float nearest to a number that Number::read() takes.
Misfit storeFloat(std::string_view plain, const ColumnType& type, std::string& out);

/// Rewrites a number as people write it, such as "(1.234,50 €)", into `plain` as "-1234.50", given its decimal mark.
/// `currency` becomes the symbol that it had. False where it is no number with that mark.
bool normalizeNumber(std::string_view text, char mark, std::string& plain, std::string_view& currency);

} // namespace mergedesk
