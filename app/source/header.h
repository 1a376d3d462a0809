#pragma once

#include "source/input_file.h"
#include "source/source.h"

// Finds the header among the first rows of a CSV file or a sheet.
namespace mergedesk {

constexpr std::size_t sampledRows = 100;

/// A row that is not blank.
struct SampleRow {
    std::int64_t line = 0;
    QStringList cells;

    /// The cells up to the last that holds anything.
    qsizetype width() const;
};

struct HeaderPlace {
    std::size_t index = 0;
    /// How many of the hinted names it has.
    qsizetype matches = 0;
};

/// The row with the most of the hinted names; failing that, the first that is not a title. There must be a row.
HeaderPlace findHeader(const std::vector<SampleRow>& rows, const QStringList& hints);

/// A field for each name. One without a name is called by its place: column3. Several of one name get their places too.
std::vector<Field> headerFields(const SampleRow& header, qsizetype width, const QStringList& hints);

/// Notices for a detected header that has rows above it, or that has none of the hinted names.
QStringList headerNotices(const std::vector<SampleRow>& rows, HeaderPlace header, const QStringList& hints,
                          const InputFile& file);

/// Whether the cells from `first` up to `end` hold nothing but spaces.
bool isBlank(const Batch& rows, std::size_t row, std::size_t first, std::size_t end);

} // namespace mergedesk
