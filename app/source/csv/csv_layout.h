#pragma once

#include "source/csv/csv_records.h"
#include "source/source.h"

namespace mergedesk {

/// How a CSV file is laid out.
struct CsvLayout {
    /// With what was recognised filled in.
    FileSettings settings;
    CsvDialect dialect;
    std::vector<Field> fields;
    /// A row may end after this many cells, since the header names no more.
    std::size_t fewestCells = 0;
    /// A row may have this many cells, if those beyond the fields are empty.
    std::size_t mostCells = 0;
    /// Where the header starts, or the rows if there is none.
    std::int64_t firstLine = 1;
    QStringList notices;
};

/// Works out from the first rows whatever the settings leave open.
CsvLayout recogniseCsv(const InputFile& file, FileSettings settings, const FileHints& hints);

} // namespace mergedesk
