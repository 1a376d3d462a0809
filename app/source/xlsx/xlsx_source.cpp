#include "source/file_limits.h"
#include "source/header.h"
#include "source/readers.h"
#include "source/xlsx/sheet_rows.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// Where a workbook's table is.
struct SheetLayout {
    FileSettings settings;
    std::shared_ptr<const WorkbookTables> tables;
    Sheet sheet;
    /// From the first row of values.
    CellRange range;
    /// The blank columns at the range's left.
    std::size_t margin = 0;
    std::vector<Field> fields;
    /// A row is blank unless it has a value in so many first fields. Notes beside a table may reach below it.
    std::size_t ownFields = 0;
    QStringList notices;
};

std::vector<SampleRow> sampleSheet(const InputFile& file, const SheetLayout& layout, std::size_t most)
{
    std::vector<SampleRow> sample;
    SheetRows rows(file, layout.sheet, layout.tables, layout.range);
    for (SheetRow row; sample.size() < most && rows.next(row);) {
        sample.push_back({row.number, {}});
        for (std::size_t column = 0; column < row.cells.cells(); ++column)
            sample.back().cells << toQString(row.cells.at(column, 0).text.substr(0, 1000));
        if (sample.back().width() == 0)
            sample.pop_back();
    }
    return sample;
}

const Sheet& namedSheet(const InputFile& file, const Workbook& workbook, const QString& name)
{
    const QStringList names = namesOf(workbook.sheets);
    int index = findName(names, name);
    if (index < 0)
        index = name.toInt() - 1;
    if (index < 0 || index >= names.size())
        throw InvalidError(
            Tr::tr("%1 has no sheet %2. Its sheets: %3.").arg(file.name(), quotedValue(name), names.join(u", ")));
    return workbook.sheets[index];
}

/// Takes the first visible sheet that has a wanted name, else the first that holds anything.
void chooseSheet(const InputFile& file, const Workbook& workbook, const FileHints& hints, SheetLayout& layout)
{
    std::vector<Sheet> filled;
    std::optional<Sheet> chosen;
    for (const Sheet& sheet : workbook.sheets) {
        if (sheet.hidden || (chosen && filled.size() > 1))
            continue;
        layout.sheet = sheet;
        const std::vector<SampleRow> sample = sampleSheet(file, layout, chosen ? 1 : sampledRows);
        if (sample.empty())
            continue;
        filled.push_back(sheet);
        if (!chosen &&
            (hints.names.isEmpty() || layout.settings.headerRow == 0 || findHeader(sample, hints.names).matches > 0))
            chosen = sheet;
    }
    layout.sheet = chosen.value_or(filled.empty() ? workbook.sheets.front() : filled.front());
    if (filled.size() > 1)
        layout.notices << withAdvice(
            Tr::tr("%1: Of its sheets, only %2 is read.").arg(file.name(), quotedValue(layout.sheet.name)),
            Remedy::Sheet);
}

bool mayUseUnnamedColumns(const FileHints& hints)
{
    static const QRegularExpression byPlace(uR"(\Acolumn[ _]?\d+\z)"_s, QRegularExpression::CaseInsensitiveOption);
    return hints.names.isEmpty() || !hints.names.filter(byPlace).isEmpty();
}

/// Widens the margin and `end` to the columns that hold anything below the sample. Reading the sheet for that doubles
/// the work, so it is done only where the sheet says that it is wider, or says nothing and the job may use them.
void widenToLaterRows(const InputFile& file, const FileHints& hints, SheetLayout& layout, std::size_t& end)
{
    SheetRows rows(file, layout.sheet, layout.tables, layout.range);
    SheetRow row;
    if (!rows.next(row))
        return;
    const CellRange& range = layout.range;
    const std::optional<CellRange> stated = rows.dimension();
    const auto mayBeWider = [&] {
        if (!stated || !stated->lastColumn)
            return mayUseUnnamedColumns(hints);
        return std::max(stated->firstColumn, range.firstColumn) < range.firstColumn + layout.margin ||
               std::min(*stated->lastColumn, range.lastColumn.value_or(mostColumns)) >= range.firstColumn + end;
    };
    for (bool more = mayBeWider(); more; more = rows.next(row)) {
        const std::size_t cells = row.cells.cells();
        while (!isBlank(row.cells, 0, end, cells))
            ++end;
        while (!isBlank(row.cells, 0, 0, std::min(layout.margin, cells)))
            --layout.margin;
    }
}

void findTable(const InputFile& file, const FileHints& hints, SheetLayout& layout)
{
    const std::optional<int> headerRow = layout.settings.headerRow;
    std::vector<SampleRow> sample = sampleSheet(file, layout, sampledRows);
    if (headerRow > 0 && (sample.empty() || sample.front().line != headerRow))
        file.refuse({ErrorCode::MalformedFile,
                     Tr::tr("Row %1 is to be the header, but it is empty or outside the range.").arg(*headerRow),
                     {},
                     Remedy::HeaderRow});
    if (sample.empty())
        file.refuse({ErrorCode::MalformedFile, Tr::tr("The sheet %1 is empty.").arg(quotedValue(layout.sheet.name))});
    const bool goesOn = sample.size() == sampledRows;
    if (!headerRow) {
        const HeaderPlace place = findHeader(sample, hints.names);
        layout.notices += headerNotices(sample, place, hints.names, file);
        sample.erase(sample.begin(), sample.begin() + qsizetype(place.index));
    }

    SampleRow header = sample.front();
    std::size_t end = 0;
    for (const SampleRow& row : sample)
        end = std::max<std::size_t>(end, row.width());
    if (headerRow == 0) {
        header.cells.clear();
        if (layout.range.lastColumn)
            end = *layout.range.lastColumn - layout.range.firstColumn + 1;
    } else {
        const auto isMargin = [&](const SampleRow& row) {
            return row.cells.value(qsizetype(layout.margin)).trimmed().isEmpty();
        };
        while (std::ranges::all_of(sample, isMargin))
            ++layout.margin;
        layout.settings.headerRow = int(header.line);
        layout.range.firstRow = header.line + 1;
    }
    if (goesOn)
        widenToLaterRows(file, hints, layout, end);
    header.cells.remove(0, qsizetype(layout.margin));
    layout.fields = headerFields(header, qsizetype(end - layout.margin), hints.names);
    layout.ownFields = headerRow == 0 || mayUseUnnamedColumns(hints) ? layout.fields.size() : header.width();
}

SheetLayout recogniseSheet(const InputFile& file, const FileSettings& given, const FileHints& hints)
{
    const Workbook workbook = readWorkbook(file);
    SheetLayout layout{given, std::make_shared<WorkbookTables>(file, workbook), workbook.sheets.front()};
    FileSettings& settings = layout.settings;
    // Failed rows have a layout of their own.
    if (const auto first = sampleSheet(file, layout, 1);
        !first.empty() && first[0].cells[0] == toQString(reasonField)) {
        settings.sheet.clear();
        settings.range.clear();
        settings.headerRow.reset();
    }
    const std::optional<CellRange> range = parseRange(settings.range);
    if (!range)
        throw InvalidError(
            Tr::tr("range: %1 is not a range of cells, such as B3:F100 or B3:F.").arg(quotedValue(settings.range)));
    layout.range = *range;
    layout.range.firstRow = std::max<std::int64_t>(range->firstRow, settings.headerRow.value_or(0));
    if (settings.sheet.isEmpty())
        chooseSheet(file, workbook, hints, layout);
    else
        layout.sheet = namedSheet(file, workbook, settings.sheet);
    settings.sheet = layout.sheet.name;
    findTable(file, hints, layout);
    return layout;
}

class XlsxSource : public Source {
public:
    XlsxSource(const InputFile& file, SheetLayout layout)
        : m_layout(std::move(layout)), m_rows(file, m_layout.sheet, m_layout.tables, m_layout.range)
    {
    }

    const std::vector<Field>& fields() const override { return m_layout.fields; }
    double progress() const override { return m_rows.part().progress(); }
    FileSettings recognised() const override { return m_layout.settings; }
    std::unique_ptr<Source> reopen() const override
    {
        return std::make_unique<XlsxSource>(m_rows.part().file(), m_layout);
    }

    QStringList notices() const override
    {
        QStringList notices = m_layout.notices;
        const QString& name = m_rows.part().file().name();
        if (m_firstOutside != 0)
            notices << Tr::tr("%1: Cells beside the table are ignored, first in row %2.")
                           .arg(name, QString::number(m_firstOutside));
        if (!m_rows.merged().isEmpty())
            notices << Tr::tr("%1: Of merged cells, such as %2, only the first holds the value. The others are NULL.")
                           .arg(name, m_rows.merged());
        return notices;
    }

    bool read(SourceBatch& batch) override
    {
        batch.clear(fields().size());
        const std::size_t first = m_layout.margin;
        const std::size_t end = first + fields().size();
        while (!batch.rows.full() && m_rows.next(m_row)) {
            const Batch& cells = m_row.cells;
            while (cells.cells() < end)
                m_row.cells.addNull();
            const bool blank = isBlank(cells, 0, first, first + m_layout.ownFields);
            if (m_firstOutside == 0 &&
                (blank || !isBlank(cells, 0, 0, first) || !isBlank(cells, 0, end, cells.cells())))
                m_firstOutside = m_row.number;
            if (blank)
                continue;
            for (const Fault& fault : m_row.faults) {
                if (const std::size_t field = fault.field - first; field < m_layout.ownFields)
                    batch.faults.push_back({batch.lines.size(), int(field),
                                            fault.diagnostic.withText(fields()[field].name + QStringLiteral(": ") +
                                                                      fault.diagnostic.text)});
            }
            for (std::size_t column = first; column < end; ++column)
                batch.rows.add(cells.at(column, 0));
            batch.lines.push_back(m_row.number);
        }
        return !batch.rows.empty();
    }

private:
    SheetLayout m_layout;
    SheetRows m_rows;
    SheetRow m_row;
    std::int64_t m_firstOutside = 0;
};

} // namespace

std::unique_ptr<Source> openXlsx(const InputFile& file, const FileSettings& settings, const FileHints& hints)
{
    return std::make_unique<XlsxSource>(file, recogniseSheet(file, settings, hints));
}

} // namespace mergedesk
