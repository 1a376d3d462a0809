#pragma once

#include "values/batch.h"

// What the transports share in converting values to and from their canonical text, which `Kind` describes.
namespace mergedesk {

/// Appends bytes as \x0a1f.
void appendBinary(std::string& out, std::string_view bytes);
/// Appends the bytes that \x0a1f stands for. False, and nothing appended, for text of any other form.
bool appendBytes(std::string& out, std::string_view binary);
void appendFloat(std::string& out, double number);
void appendFloat(std::string& out, float number);
/// Drops the zeros that end the fraction of a number or a time, and then a bare point.
std::string_view withoutTrailingZeros(std::string_view text);
/// Appends a zoned timestamp, which a session gives with the offset of its own zone, in UTC.
void appendInUtc(std::string& out, std::string_view text);

void appendTabEscaped(std::string& out, std::string_view text);

/// Appends a row as a line of the tab-separated text that COPY and LOAD DATA read. `format` takes a value and its
/// column, and returns the text that the server wants for it.
template <typename Format>
void appendTabbedRow(std::string& out, const Batch& rows, std::size_t row, Format format)
{
    for (std::size_t column = 0; column < rows.width(); ++column) {
        if (const Cell cell = rows.at(row, column); cell.given())
            appendTabEscaped(out, format(cell.text, column));
        else
            out += "\\N";
        out += column + 1 < rows.width() ? '\t' : '\n';
    }
}

} // namespace mergedesk
