#include "results/table_format.h"
#include "results/xlsx_workbook.h"
#include "values/ascii.h"
#include "values/dates/date_format.h"
#include "values/error.h"
#include "values/json_text.h"

namespace mergedesk {
namespace {

// Excel's limits.
constexpr std::size_t sheetColumns = 16'384;
constexpr qsizetype cellCharacters = 32'767;

/// Whether a spreadsheet, which keeps 15 digits, holds the number exactly.
bool isSpreadsheetNumber(std::string_view text)
{
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    const std::size_t first = digits.find_first_of("123456789");
    const std::string_view significant =
        first == std::string_view::npos ? "" : digits.substr(first, digits.find_last_of("123456789") + 1 - first);
    return isJsonNumber(text) && std::ranges::count_if(significant, isDigit) <= 15 && digits.size() < 200 &&
           text.size() - digits.size() <= (text.find_first_of("+-", 1) == std::string_view::npos ? 3 : 4);
}

const char* numberFormatOf(const Moment& moment)
{
    if (!moment.nanos)
        return R"(yyyy\-mm\-dd)";
    if (*moment.nanos % nanosPerSecond == 0)
        return moment.days ? R"(yyyy\-mm\-dd\ hh:mm:ss)" : "h:mm:ss";
    return moment.days ? R"(yyyy\-mm\-dd\ hh:mm:ss.000)" : "hh:mm:ss.000";
}

/// A cell is a number, boolean or date only where a spreadsheet holds the value exactly, and is never a formula.
/// Rows that do not fit a sheet continue in the next.
class XlsxFormat : public TableFormat {
public:
    XlsxFormat(QIODevice& device, const std::vector<Field>& fields, bool cutLongText)
        : m_device(device), m_fields(fields), m_cutLongText(cutLongText)
    {
        if (fields.size() > sheetColumns)
            throw Error(
                ErrorCode::LimitExceeded,
                Tr::tr("A sheet holds no more than %1 columns. Write .csv or .jsonl instead.").arg(sheetColumns));
        addSheet();
    }

    void add(const Batch& rows, std::size_t row) override
    {
        if (m_workbook.sheetIsFull())
            addSheet();
        addRow(rows, row, true);
    }

    void finish() override { m_workbook.writeTo(m_device); }

private:
    void addSheet()
    {
        m_workbook.addSheet(int(m_fields.size()));
        addRow(headerRow(m_fields), 0, false);
    }

    void addRow(const Batch& rows, std::size_t row, bool typed)
    {
        for (std::size_t column = 0; column < m_fields.size(); ++column) {
            const Field& field = m_fields[column];
            if (const Cell cell = rows.at(row, column); cell.given())
                addCell(int(column), cell, typed && field.typed ? field.type.kind : Kind::Text);
        }
        m_workbook.endRow();
    }

    void addCell(int column, Cell cell, Kind kind)
    {
        const bool literal = cell.state == Cell::Literal;
        const ColumnType type = ColumnType::of(kind);
        if ((literal || type.isNumber()) && isSpreadsheetNumber(cell.text))
            m_workbook.addNumber(column, QByteArrayView(cell.text).toDouble());
        else if ((literal || kind == Kind::Boolean) && (isWord(cell.text, "true") || isWord(cell.text, "false")))
            m_workbook.addBoolean(column, isWord(cell.text, "true"));
        else if (literal && cell.text.starts_with('#') && !cell.text.ends_with('\n') && cell.text.size() < 256)
            m_workbook.addError(column, cell.text);
        else if (!(literal || type.isTime()) || !addMoment(column, cell.text))
            addText(column, cell.text);
    }

    /// False for a date or time that a spreadsheet cannot hold exactly.
    bool addMoment(int column, std::string_view text)
    {
        constexpr std::int64_t firstTrueSerial = 61; // 1900-03-01: Excel takes 1900 for a leap year.
        Moment moment;
        if (!readIsoMoment(text, moment) || moment.offset || moment.finer ||
            moment.nanos.value_or(0) % 1'000'000 != 0 ||
            (moment.days && *moment.days - spreadsheetEpoch < firstTrueSerial))
            return false;
        const double serial = double(moment.days.value_or(spreadsheetEpoch) - spreadsheetEpoch) +
                              double(moment.nanos.value_or(0)) / nanosPerDay;
        m_workbook.addNumber(column, serial, numberFormatOf(moment));
        return true;
    }

    void addText(int column, std::string_view bytes)
    {
        if (qsizetype(bytes.size()) <= cellCharacters && isUtf8(bytes) && m_workbook.addText(column, bytes))
            return;
        const QString text = toQString(bytes);
        if (text.size() <= cellCharacters && m_workbook.addText(column, text.toStdString()))
            return;
        if (!m_cutLongText)
            throw Error(ErrorCode::LimitExceeded,
                        Tr::tr("%1: A cell holds no more than %2 characters. Write .csv or .jsonl instead.")
                            .arg(m_fields[std::size_t(column)].name, QString::number(cellCharacters)));
        // The library counts an escaped character, such as NUL, as seven, so one cut may not be enough.
        qsizetype length = cellCharacters - 1;
        while (!m_workbook.addText(column, (text.left(length) + u'…').toStdString()))
            length -= length / 16;
    }

    QIODevice& m_device;
    std::vector<Field> m_fields;
    bool m_cutLongText;
    XlsxWorkbook m_workbook;
};

} // namespace

std::unique_ptr<TableFormat> xlsxFormat(QIODevice& device, const std::vector<Field>& fields, bool cutLongText)
{
    return std::make_unique<XlsxFormat>(device, fields, cutLongText);
}

} // namespace mergedesk
