#include "source/csv/csv_layout.h"

#include "source/csv/stray_quotes.h"
#include "source/header.h"
#include "values/ascii.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/names.h"

#include <span>

namespace mergedesk {
namespace {

/// The first rows as one dialect reads them.
struct CsvTrial {
    CsvDialect dialect;
    std::vector<SampleRow> rows;
    HeaderPlace header;
    /// What ended the reading early.
    std::exception_ptr error;

    /// A higher score means a likelier dialect.
    auto score() const
    {
        const qsizetype width = rows.empty() ? 0 : rows[header.index].width();
        const std::ptrdiff_t misfits = std::ranges::count_if(rows, [&](const SampleRow& row) {
            return row.cells.size() < width || row.width() > rows[header.index].cells.size();
        });
        // Where no separator splits the header, the first one tried is kept.
        return width > 1 ? std::tuple(header.matches, 1, -misfits, width)
                         : std::tuple(header.matches, 0, std::ptrdiff_t(0), width);
    }
};

CsvTrial tryDialect(const InputFile& file, const CsvLayout& layout, const CsvDialect& dialect, const FileHints& hints)
{
    constexpr std::size_t longestSample = 1 << 16;
    CsvTrial trial{dialect, {}, {}, {}};
    try {
        CsvRecords records(LineReader({file, layout.settings.encoding}), dialect, layout.firstLine);
        Batch cells(1);
        CsvRecord record;
        for (std::size_t bytes = 0; trial.rows.size() < sampledRows && bytes < Batch::fullBytes; cells.reset(1)) {
            if (!records.next(cells, record))
                break;
            SampleRow row{record.line, {}};
            for (std::size_t index = 0; index < record.cells; ++index)
                row.cells << toQString(cells.at(index, 0).text.substr(0, longestSample));
            if (!record.broken.empty())
                row.cells = QStringList{toQString(record.broken.substr(0, longestSample))};
            bytes += cells.buffer().size();
            if (row.width() > 0)
                trial.rows.push_back(std::move(row));
        }
    } catch (const Error&) {
        trial.error = std::current_exception();
    }
    if (!trial.rows.empty() && !layout.settings.headerRow)
        trial.header = findHeader(trial.rows, hints.names);
    return trial;
}

bool hasSpacedHeader(const CsvTrial& trial)
{
    if (trial.rows.empty())
        return false;
    const SampleRow& header = trial.rows[trial.header.index];
    return header.width() > 1 && std::all_of(header.cells.begin() + 1, header.cells.begin() + header.width(),
                                             [](const QString& cell) { return cell.startsWith(u' '); });
}

char separatorOf(const QString& setting)
{
    if (setting == u"\\t" || setting.compare(u"tab", Qt::CaseInsensitive) == 0)
        return '\t';
    if (setting.size() != 1 || setting.front().unicode() > 127 || QStringView(u"\"\r\n").contains(setting.front()))
        throw InvalidError(Tr::tr("separator: %1 is not one ASCII character, such as \";\", or the word tab.")
                               .arg(quotedValue(setting)));
    return setting.front().toLatin1();
}

/// Takes in what the first line says: Excel's sep=, or that these are failed rows, which have a layout of their own.
void readFirstLine(const InputFile& file, CsvLayout& layout)
{
    FileSettings& settings = layout.settings;
    LineReader lines({file, settings.encoding});
    settings.encoding = lines.text().encoding();
    std::string_view line = lines.next();
    takePrefix(line, "\"");
    if (takePrefix(line, reasonField)) {
        settings.headerRow = 1;
        takePrefix(line, "\"");
        settings.separator = toQString(line.substr(0, 1));
    } else if (takePrefix(line, "sep=") && line.size() > 1 && line.front() != '\r' &&
               line.find_first_not_of(std::string("\"\r\n,;") + line.front()) == std::string_view::npos) {
        layout.firstLine = 2;
        if (settings.separator.isEmpty())
            settings.separator = toQString(line.substr(0, 1));
    }
}

bool holdsFailedRows(const SampleRow& header)
{
    return header.cells.front() == toQString(reasonField);
}

CsvTrial likeliestDialect(const InputFile& file, const CsvLayout& layout, const FileHints& hints)
{
    const QString& setting = layout.settings.separator;
    std::optional<CsvTrial> best;
    std::exception_ptr anyError;
    for (const char separator : setting.isEmpty() ? std::string(",;\t|") : std::string(1, separatorOf(setting))) {
        CsvTrial trial = tryDialect(file, layout, {separator, false}, hints);
        if (layout.settings.headerRow != 0 && hasSpacedHeader(trial))
            trial = tryDialect(file, layout, {separator, true}, hints);
        anyError = anyError ? anyError : trial.error;
        // Values hold commas far more often than they hold the other separators.
        const bool beatsComma =
            best && best->dialect.separator == ',' && trial.score() == best->score() && std::get<1>(trial.score()) == 1;
        if (!best || trial.score() > best->score() || beatsComma)
            best = std::move(trial);
    }
    if (CsvDialect dialect = best->dialect; !best->rows.empty() && !holdsFailedRows(best->rows.front()) &&
                                            (dialect.separator == '\t' || dialect.separator == '|')) {
        dialect.quotes = !hasStrayQuotes(file, layout, dialect.separator, best->rows[best->header.index].line);
        if (!dialect.quotes)
            best = tryDialect(file, layout, dialect, hints);
    }
    if (best->error)
        std::rethrow_exception(best->error);
    // A separator that splits nothing and finds no name has won only because reading with the real one hit a limit.
    if (anyError && best->header.matches == 0 && std::get<1>(best->score()) == 0)
        std::rethrow_exception(anyError);
    return *best;
}

/// Visits the records below the header until `visit` returns false.
void visitRecords(const InputFile& file, const CsvLayout& layout,
                  const std::function<bool(const Batch&, const CsvRecord&)>& visit)
{
    CsvRecords records(LineReader({file, layout.settings.encoding}), layout.dialect, layout.firstLine);
    Batch cells(1);
    CsvRecord record;
    if (layout.settings.headerRow != 0)
        records.next(cells, record);
    for (cells.reset(1); records.next(cells, record); cells.reset(1)) {
        if (record.broken.empty() && !visit(cells, record))
            return;
    }
}

/// The header's names, and those of its blank last cells that have a value below them in any row.
qsizetype usedWidth(const InputFile& file, const CsvLayout& layout, const SampleRow& header,
                    std::span<const SampleRow> rows)
{
    const auto all = std::size_t(header.cells.size());
    auto width = std::size_t(header.width());
    // Where most rows lack those cells, a row that has them may well have a stray separator.
    const auto isShort = [&](const SampleRow& row) { return row.cells.size() <= header.width(); };
    if (width == all || 2 * std::ranges::count_if(rows, isShort) >= std::ssize(rows))
        return qsizetype(width);
    visitRecords(file, layout, [&](const Batch& cells, const CsvRecord& record) {
        while (record.cells <= all && !isBlank(cells, 0, width, record.cells))
            ++width;
        return width < all;
    });
    return qsizetype(width);
}

/// Where some values have no quotes, quotes mark text, so "NA" is not the NULL that NA is.
void recogniseNull(const InputFile& file, const SampleRow& header, CsvLayout& layout)
{
    CsvDialect& dialect = layout.dialect;
    dialect.null = layout.settings.null.value_or(QString()).toStdString();
    dialect.trim = layout.settings.trim;
    if (dialect.null.empty() || holdsFailedRows(header))
        return;
    bool hasBare = false;
    if (dialect.null.find(dialect.separator) == std::string::npos) {
        visitRecords(file, layout, [&](const Batch& cells, const CsvRecord& record) {
            hasBare = record.hasBare && !isBlank(cells, 0, 0, record.cells) && cells.at(0, 0).text != "\x1a";
            return !hasBare;
        });
    }
    dialect.quotesNull = !hasBare;
}

} // namespace

CsvLayout recogniseCsv(const InputFile& file, FileSettings settings, const FileHints& hints)
{
    CsvLayout layout;
    layout.settings = std::move(settings);
    readFirstLine(file, layout);
    const std::optional<int> headerRow = layout.settings.headerRow;
    layout.firstLine = std::max<std::int64_t>(layout.firstLine, headerRow.value_or(0));
    const CsvTrial trial = likeliestDialect(file, layout, hints);
    if (headerRow > 0 && (trial.rows.empty() || trial.rows.front().line != layout.firstLine))
        file.refuse({ErrorCode::MalformedFile,
                     Tr::tr("This line is to be the header, but it is empty."),
                     {},
                     Remedy::HeaderRow},
                    layout.firstLine);
    if (trial.rows.empty())
        file.refuse({ErrorCode::MalformedFile, Tr::tr("The file is empty.")});

    const SampleRow& header = trial.rows[trial.header.index];
    layout.dialect = trial.dialect;
    layout.settings.separator = QLatin1Char(trial.dialect.separator);
    layout.mostCells = header.cells.size();
    if (headerRow != 0) {
        layout.firstLine = header.line;
        layout.settings.headerRow = int(header.line);
    }
    recogniseNull(file, header, layout);
    if (headerRow == 0) {
        layout.fewestCells = layout.mostCells;
        layout.fields = headerFields({}, header.cells.size(), {});
        return layout;
    }
    const std::span rows = std::span(trial.rows).subspan(trial.header.index + 1);
    layout.fewestCells = header.width();
    layout.fields = headerFields(header, usedWidth(file, layout, header, rows), hints.names);
    if (!headerRow)
        layout.notices = headerNotices(trial.rows, trial.header, hints.names, file);
    // An empty cell too many may be a value pushed along by a stray separator, unless every row ends so.
    if (!holdsFailedRows(header) && rows.size() > 1 && std::ranges::all_of(rows, [&](const SampleRow& row) {
            return row.cells.size() == rows.front().cells.size() && row.width() <= std::ssize(layout.fields);
        }))
        layout.mostCells = std::max<std::size_t>(layout.mostCells, rows.front().cells.size());
    return layout;
}

} // namespace mergedesk
