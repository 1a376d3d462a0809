#pragma once

#include "source/text_reader.h"
#include "values/batch.h"

namespace mergedesk {

struct CsvDialect {
    char separator = ',';
    /// A space follows each separator.
    bool spaced = false;
    /// Otherwise a quote is text like any other.
    bool quotes = true;
    /// Text that makes a cell NULL, unless it is empty. The cell keeps the text, so that its row is not blank.
    std::string null;
    /// Spaces around `null` do not count.
    bool trim = false;
    /// Every value has quotes, so they do not tell text from `null`.
    bool quotesNull = false;
};

struct CsvRecord {
    /// Where it starts.
    std::int64_t line = 0;
    std::size_t cells = 0;
    /// Its line, where text follows a closing quote, so that its cells cannot be told apart.
    std::string_view broken;
    /// A value has no quotes.
    bool hasBare = false;
};

/// Splits a CSV file into records of any width. An empty field is NULL, and "" is empty text.
class CsvRecords {
public:
    CsvRecords(LineReader lines, CsvDialect dialect, std::int64_t firstLine);

    /// Adds the next record's cells to `out`, however many they are. False at the end.
    bool next(Batch& out, CsvRecord& record);
    /// The last record's line had no end.
    bool unended() const { return m_lines.unended(); }
    const TextReader& text() const { return m_lines.text(); }

private:
    enum class Split : std::uint8_t { Ended, InQuotes, Broken };

    static bool takeQuoted(std::string_view& line, Batch& out);
    Split split(std::string_view line, bool inQuotes, Batch& out, CsvRecord& record) const;
    bool isNull(std::string_view text) const;

    LineReader m_lines;
    CsvDialect m_dialect;
};

} // namespace mergedesk
