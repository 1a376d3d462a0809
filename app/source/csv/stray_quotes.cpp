#include "source/csv/stray_quotes.h"

#include "values/error.h"

namespace mergedesk {
namespace {

/// Searching the raw bytes for a quote is far quicker than decoding them, and most such files have no quote.
bool hasQuoteByte(const InputFile& file)
{
    constexpr qint64 step = 1 << 18;
    for (qint64 position = 0; position < file.size(); position += step) {
        if (file.read(position, step).contains('"'))
            return true;
    }
    return false;
}

/// The fields that start with a quote, by how they go on.
struct QuoteCounts {
    /// Empty, or with a doubled quote: only a program that quotes writes these.
    std::int64_t escaped = 0;
    std::int64_t closed = 0;
    /// Text follows the closing quote.
    std::int64_t broken = 0;
    std::int64_t open = 0;

    void addLine(std::string_view line, char separator)
    {
        for (std::size_t start = 0; (start = line.find('"', start)) != std::string_view::npos;) {
            const std::size_t end = std::min(line.find(separator, start), line.size());
            if (start == 0 || line[start - 1] == separator)
                addField(line.substr(start + 1, end - start - 1));
            start = end;
        }
    }

    void addField(std::string_view text)
    {
        text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
        std::size_t quote = text.find('"');
        const bool doubles = quote != std::string_view::npos && text.substr(quote).starts_with("\"\"");
        while (quote != std::string_view::npos && text.substr(quote).starts_with("\"\""))
            quote = text.find('"', quote + 2);
        if (quote == std::string_view::npos)
            ++open;
        else if (quote + 1 < text.size())
            ++broken;
        else
            ++(doubles || quote == 0 ? escaped : closed);
    }
};

} // namespace

bool hasStrayQuotes(const InputFile& file, const CsvLayout& layout, char separator, std::int64_t firstLine)
{
    if (!hasQuoteByte(file))
        return false;
    LineReader lines({file, layout.settings.encoding});
    QuoteCounts counts;
    std::ptrdiff_t separators = 0;
    std::int64_t firstOpen = 0;
    bool goesOn = false;
    bool swallows = false;
    for (std::string_view line; !(line = lines.next()).empty();) {
        if (lines.number() < firstLine || line.front() == '\r' || line.front() == '\n')
            continue;
        const std::int64_t openBefore = counts.open;
        counts.addLine(line, separator);
        if (lines.number() == firstLine) {
            separators = std::ranges::count(line, separator);
            if (separators == 0 || (layout.settings.headerRow != 0 && counts.closed + counts.open > 0))
                return false;
        }
        // A line with too few or too many fields shows that a quoted value holds a line break or a separator.
        const bool opens = counts.open > openBefore;
        if (counts.escaped > 0 || ((opens || goesOn) && std::ranges::count(line, separator) != separators))
            return false;
        swallows = swallows || goesOn;
        goesOn = opens;
        if (opens && firstOpen == 0)
            firstOpen = lines.number();
    }
    if (counts.broken > 0 && counts.broken + counts.open >= counts.closed)
        return true;
    if (swallows)
        file.refuse({ErrorCode::MalformedFile,
                     Tr::tr("A quote opens here and is not closed, yet this line and the next each look like a whole "
                            "row. If the quote is text, put its value in quotes and double the quote.")},
                    firstOpen);
    return false;
}

} // namespace mergedesk
