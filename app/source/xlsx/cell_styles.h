#pragma once

#include "source/xlsx/workbook.h"

#include <string>

namespace mergedesk {

/// What a cell's number format says that its number is.
struct NumberStyle {
    bool date = false;
    bool time = false;
    /// Hours that go on past 24.
    bool elapsed = false;
    /// The width to which a format such as 00000 fills a whole number.
    std::size_t zeros = 0;
};

/// A workbook keeps dates as numbers, which only their cells' styles tell apart.
class CellStyles {
public:
    CellStyles(const InputFile& file, const Workbook& workbook);

    /// Appends a stored number in plain digits, or as an ISO date or time. False where it is no number.
    bool append(std::string_view stored, std::size_t style, std::string& out) const;

private:
    bool appendMoment(double serial, const NumberStyle& style, std::string& out) const;

    std::vector<NumberStyle> m_styles;
    bool m_from1904;
};

} // namespace mergedesk
