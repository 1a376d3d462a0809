#pragma once

#include "source/csv/csv_layout.h"

namespace mergedesk {

/// Many programs write tab- or pipe-separated files with no quoting, so that a value may start with a quote of its own.
/// Reads the file from `firstLine` to tell whether it is such a file. Throws Error where quotes would make one value of
/// several whole rows, and nothing else in the file tells whether they should.
bool hasStrayQuotes(const InputFile& file, const CsvLayout& layout, char separator, std::int64_t firstLine);

} // namespace mergedesk
