#include "source/csv/csv_records.h"

#include "source/file_limits.h"
#include "values/ascii.h"
#include "values/error.h"

#include <cstring>

namespace mergedesk {

CsvRecords::CsvRecords(LineReader lines, CsvDialect dialect, std::int64_t firstLine)
    : m_lines(std::move(lines)), m_dialect(std::move(dialect))
{
    while (m_lines.number() + 1 < firstLine && !m_lines.next().empty()) {
    }
}

/// Takes a quoted field's text off the front of `line`, and its closing quote. False where the line ends first.
bool CsvRecords::takeQuoted(std::string_view& line, Batch& out)
{
    for (std::size_t quote = 0; (quote = line.find('"')) != std::string_view::npos;) {
        const bool doubled = line[quote + 1] == '"';
        out.buffer().append(line.data(), quote + (doubled ? 1 : 0));
        line.remove_prefix(quote + (doubled ? 2 : 1));
        if (!doubled)
            return true;
    }
    out.buffer().append(line);
    return false;
}

bool CsvRecords::isNull(std::string_view text) const
{
    return !m_dialect.null.empty() && (m_dialect.trim ? trimmed(text) : text) == m_dialect.null;
}

/// A line ends with its line end, so there is always a character after a quote or a separator.
CsvRecords::Split CsvRecords::split(std::string_view line, bool inQuotes, Batch& out, CsvRecord& record) const
{
    std::size_t& cells = record.cells;
    const char separator = m_dialect.separator;
    const char* const end = line.data() + line.size() - (line.ends_with("\r\n") ? 2 : 1);
    const bool inBulk =
        !m_dialect.spaced && (m_dialect.null.empty() || line.find(m_dialect.null) == std::string_view::npos);
    for (;; inQuotes = false) {
        const auto opensQuote = [&] { return line.front() == '"' && m_dialect.quotes; };
        if (!inQuotes && inBulk && !opensQuote()) { // All the fields before the next quote at once.
            const std::string_view rest(line.data(), end);
            const std::size_t quote = m_dialect.quotes ? rest.find('"') : std::string_view::npos;
            const std::size_t plain = quote == std::string_view::npos ? rest.size() : rest.rfind(separator, quote);
            if (plain != std::string_view::npos) {
                const std::size_t added = out.addSplit(rest.substr(0, plain), separator, Cell::Null);
                cells += added;
                record.hasBare = record.hasBare || plain >= added;
                if (cells > mostColumns || plain == rest.size())
                    return Split::Ended;
                line.remove_prefix(plain + 1);
            }
        }
        const bool opens = !inQuotes && opensQuote();
        line.remove_prefix(opens ? 1 : 0);
        const char* at = line.data();
        if (inQuotes || opens) {
            const std::size_t start = out.buffer().size();
            if (!takeQuoted(line, out))
                return Split::InQuotes;
            for (at = line.data(); *at == ' ' && separator != ' ';)
                ++at;
            if (at != end && *at != separator)
                return Split::Broken;
            const bool null = m_dialect.quotesNull && opens && isNull(std::string_view(out.buffer()).substr(start));
            out.endCell(null ? Cell::Null : Cell::Given);
        } else {
            // A quote inside a field that did not start with one, as in 5" pipe, is text.
            const void* found = std::memchr(at, separator, end - at);
            at = found == nullptr ? end : static_cast<const char*>(found);
            const std::string_view text(line.data(), at);
            out.add(Cell{text, text.empty() || isNull(text) ? Cell::Null : Cell::Given});
            record.hasBare = record.hasBare || !text.empty();
        }
        if (++cells > mostColumns || at == end)
            return Split::Ended;
        line.remove_prefix(at - line.data() + (m_dialect.spaced && at[1] == ' ' ? 2 : 1));
    }
}

bool CsvRecords::next(Batch& out, CsvRecord& record)
{
    record = {};
    const auto refuse = [&](const Diagnostic& why) { text().file().refuse(why, record.line); };
    std::string_view line;
    do {
        line = m_lines.next();
        if (line.empty())
            return false;
    } while (line.front() == '\n' || line.front() == '\r');
    record.line = m_lines.number();

    std::size_t bytes = line.size();
    Split state = split(line, false, out, record);
    for (; state == Split::InQuotes; state = split(line, true, out, record)) {
        line = m_lines.next();
        if (line.empty())
            refuse({ErrorCode::MalformedFile, Tr::tr("A quote is never closed. The file may have been cut off.")});
        if (bytes += line.size(); bytes > mostRowBytes)
            refuse({ErrorCode::LimitExceeded,
                    Tr::tr("The row is longer than the limit of %1 MB. Is a closing quote missing?")
                        .arg(mostRowMegabytes)});
    }
    if (state == Split::Broken && m_lines.number() != record.line)
        refuse({ErrorCode::MalformedFile,
                Tr::tr("A quote opens here, and text follows the next one on line %1, so the rows cannot be told "
                       "apart. Close the quote, and double any quote inside a field.")
                    .arg(m_lines.number())});
    if (state == Split::Broken) {
        out.endCell();
        ++record.cells;
        record.broken = line;
    }
    if (record.cells > mostColumns)
        refuse({ErrorCode::LimitExceeded, Tr::tr("The row has more than the limit of %1 fields.").arg(mostColumns)});
    return true;
}

} // namespace mergedesk
