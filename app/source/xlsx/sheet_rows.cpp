#include "source/xlsx/sheet_rows.h"

#include "source/file_limits.h"
#include "source/header.h"
#include "values/ascii.h"
#include "values/error.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// The column of "B" or "B3", from 0.
std::optional<std::size_t> columnOf(std::string_view reference)
{
    std::size_t number = 0;
    for (const char letter : reference.substr(0, 4)) {
        const char lower = lowerCase(letter);
        if (lower < 'a' || lower > 'z')
            break;
        number = number * 26 + (lower - 'a' + 1);
    }
    return number == 0 ? std::nullopt : std::optional(number - 1);
}

} // namespace

std::optional<CellRange> parseRange(const QString& text)
{
    static const QRegularExpression form(
        QStringLiteral(R"(\A([A-Za-z]{0,3})(\d{0,9})(?::([A-Za-z]{0,3})(\d{0,9}))?\z)"));
    const QRegularExpressionMatch match = form.match(text.trimmed().remove(u'$'));
    CellRange range;
    range.firstColumn = columnOf(match.captured(1).toStdString()).value_or(0);
    range.lastColumn = columnOf(match.captured(3).toStdString());
    if (match.capturedLength(2) > 0)
        range.firstRow = match.capturedView(2).toInt();
    if (match.capturedLength(4) > 0)
        range.lastRow = match.capturedView(4).toInt();
    if (!match.hasMatch() || range.firstRow < 1 || range.lastRow < range.firstRow ||
        range.lastColumn.value_or(mostColumns) < range.firstColumn)
        return std::nullopt;
    return range;
}

SheetRows::SheetRows(const InputFile& file, const Sheet& sheet, std::shared_ptr<const WorkbookTables> tables,
                     CellRange range)
    : m_part(file, sheet.part), m_tables(std::move(tables)), m_range(range)
{
    if (!m_part.exists())
        m_part.refuseDamage();
}

bool SheetRows::next(SheetRow& row)
{
    // It reads on past the range, since only the part's end shows that nothing in it was damaged.
    while (m_part.nextElement()) {
        if (m_part.is("dimension"))
            m_dimension = parseRange(m_part.attribute("ref"));
        if (m_part.is("mergeCell"))
            noteMerged(m_part.attribute("ref"));
        if (m_part.is("extLst") || m_part.is("AlternateContent") || m_part.is("controls") || m_part.is("oleObjects"))
            m_part.skip(); // They may hold other elements called "row".
        if (!m_part.is("row"))
            continue;
        const std::int64_t stated = m_part.attribute("r").toLongLong();
        row.number = m_number = stated > 0 ? stated : m_number + 1;
        if (m_number < m_range.firstRow || m_number > m_range.lastRow) {
            m_part.skip();
            continue;
        }
        readRow(row);
        if (!row.faults.empty() || !isBlank(row.cells, 0, 0, row.cells.cells()))
            return true;
    }
    return false;
}

void SheetRows::readRow(SheetRow& row)
{
    row.cells.reset(1);
    row.faults.clear();
    std::size_t next = 0;
    while (m_part.nextChild()) {
        if (!m_part.is("c")) {
            m_part.skip();
            continue;
        }
        const std::size_t column = columnOf(m_part.rawAttribute("r")).value_or(next);
        if (column < next || column >= mostColumns)
            m_part.refuseDamage();
        next = column + 1;
        if (column < m_range.firstColumn || column > m_range.lastColumn.value_or(column)) {
            m_part.skip();
            continue;
        }
        while (row.cells.cells() < column - m_range.firstColumn)
            row.cells.addNull();
        std::string_view style = m_part.rawAttribute("s");
        readCell(std::string(m_part.rawAttribute("t")), digitsValue(takeDigits(style, 9)), row);
    }
}

void SheetRows::readCell(std::string_view type, std::size_t style, SheetRow& row)
{
    std::string& out = row.cells.buffer();
    bool formula = false;
    bool stored = false;
    bool inlined = false;
    m_stored.clear();
    while (m_part.nextChild()) {
        if (m_part.is("v")) {
            m_part.appendText(m_stored);
            stored = type == "str" || !trimmed(m_stored).empty();
        } else if (m_part.is("is")) {
            m_part.appendRichText(out);
            inlined = true;
        } else {
            formula = formula || m_part.is("f");
            m_part.skip();
        }
    }
    const int index = int(row.cells.cells());
    if (inlined) {
        row.cells.endCell();
    } else if (stored) {
        row.cells.endCell(addStored(type, style, out));
        if (type == "e")
            row.faults.push_back(
                {0, index, {ErrorCode::CellError, Tr::tr("The cell holds the error %1.").arg(toQString(m_stored))}});
    } else if (formula) {
        row.cells.add(Cell{"#N/A", Cell::Literal});
        row.faults.push_back(
            {0,
             index,
             {ErrorCode::CellError, Tr::tr("The cell's formula has no saved result. Open the workbook in a "
                                           "spreadsheet and save it again.")}});
    } else {
        row.cells.addNull();
    }
}

Cell::State SheetRows::addStored(std::string_view type, std::size_t style, std::string& out)
{
    std::string_view stored = trimmed(m_stored);
    if (type == "str" || type == "inlineStr") {
        out += m_stored;
        return Cell::Given;
    }
    if (type == "s") {
        const std::string_view digits = takeDigits(stored, 9);
        if (!stored.empty() || !m_tables->strings.append(digitsValue(digits), out))
            m_part.refuseDamage();
        return Cell::Given;
    }
    if (type == "b") {
        out += stored == "0" || isWord(stored, "false") ? "FALSE" : "TRUE";
    } else if (type == "d") {
        // Some programs add a Z to these, though a cell has no zone.
        takeSuffix(stored, "Z");
        std::ranges::replace_copy(stored, std::back_inserter(out), 'T', ' ');
    } else if (type == "e") {
        out += stored;
    } else if (!m_tables->styles.append(stored, style, out)) {
        out += m_stored;
        return Cell::Given;
    }
    return Cell::Literal;
}

void SheetRows::noteMerged(const QString& cells)
{
    const CellRange range = parseRange(cells).value_or(m_range);
    if (m_merged.isEmpty() && range.lastRow >= m_range.firstRow && range.firstRow <= m_range.lastRow &&
        range.lastColumn >= m_range.firstColumn && range.firstColumn <= m_range.lastColumn.value_or(mostColumns))
        m_merged = cells;
}

} // namespace mergedesk
