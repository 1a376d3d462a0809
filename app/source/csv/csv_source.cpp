#include "source/csv/csv_layout.h"
#include "source/header.h"
#include "source/readers.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/json_text.h"

namespace mergedesk {
namespace {

class CsvSource : public Source {
public:
    CsvSource(const InputFile& file, CsvLayout layout)
        : m_layout(std::move(layout)),
          m_records(LineReader({file, m_layout.settings.encoding}), m_layout.dialect, m_layout.firstLine)
    {
        CsvRecord header;
        if (m_layout.settings.headerRow != 0 && m_records.next(m_header, header) && !header.broken.empty())
            file.refuse({ErrorCode::MalformedFile, strayQuote()}, header.line);
    }

    const std::vector<Field>& fields() const override { return m_layout.fields; }
    double progress() const override { return m_records.text().progress(); }
    FileSettings recognised() const override { return m_layout.settings; }
    QStringList notices() const override { return m_layout.notices + m_notices; }
    std::unique_ptr<Source> reopen() const override
    {
        return std::make_unique<CsvSource>(m_records.text().file(), m_layout);
    }

    bool read(SourceBatch& batch) override
    {
        const std::size_t width = fields().size();
        batch.clear(width);
        CsvRecord record;
        for (std::size_t row = 0; !batch.rows.full() && m_records.next(batch.rows, record);) {
            if (record.broken.empty() && isBlankRecord(batch.rows, row, record.cells)) {
                batch.rows.truncate(row);
                continue;
            }
            if (!record.broken.empty()) {
                batch.rows.truncate(row);
                addBrokenLine(record.broken, batch.rows);
                batch.faults.push_back({row, -1, {ErrorCode::MalformedRow, strayQuote()}});
            } else if (record.cells != width) {
                bringToWidth(batch, row, record.cells);
            } else if (repeatsHeader(batch.rows, row)) {
                batch.faults.push_back({row, -1, {ErrorCode::MalformedRow, Tr::tr("The row repeats the header.")}});
            }
            if (m_records.unended() && record.line > 1)
                m_notices << Tr::tr("%1: The last line has no line end, though the others have one. If the file was "
                                    "cut off, the last value is incomplete and rows are missing.")
                                 .arg(m_records.text().file().name());
            batch.lines.push_back(record.line);
            ++row;
        }
        return !batch.rows.empty();
    }

private:
    static QString strayQuote()
    {
        return Tr::tr("Text follows a closing quote. A quote inside a field must be doubled.");
    }

    bool isBlankRecord(const Batch& rows, std::size_t row, std::size_t cells) const
    {
        const Cell first = rows.at(row, 0);
        if (cells == 1 && first.text == "\x1a") // How DOS ends a file.
            return true;
        // In a file of one column, "" is a value.
        return isBlank(rows, row, 0, cells) && !(fields().size() == 1 && first.given() && first.text.empty());
    }

    bool repeatsHeader(const Batch& rows, std::size_t row) const
    {
        for (std::size_t column = 0; column < rows.width(); ++column) {
            if (m_header.empty() || rows.at(row, column).text != m_header.at(column, 0).text)
                return false;
        }
        return rows.width() > 1;
    }

    void bringToWidth(SourceBatch& batch, std::size_t row, std::size_t cells) const
    {
        Batch& rows = batch.rows;
        const std::size_t width = rows.width();
        if (cells > width && cells <= m_layout.mostCells && isBlank(rows, row, width, cells)) {
            rows.truncate(row + 1);
            return;
        }
        if (cells < width && cells >= m_layout.fewestCells) {
            for (std::size_t column = cells; column < width; ++column)
                rows.addNull();
            return;
        }
        batch.faults.push_back(
            {row,
             -1,
             {ErrorCode::MalformedRow, Tr::tr("Fields in the row: %1; expected: %2. Is a separator missing, or "
                                              "inside a value that has no quotes?")
                                           .arg(QString::number(cells), QString::number(width))}});
        for (std::size_t column = cells; column < width; ++column)
            rows.endCell(Cell::Absent);
        if (cells < width)
            return;
        std::string surplus;
        for (std::size_t column = width - 1; column < cells; ++column) {
            surplus += surplus.empty() ? '[' : ',';
            if (const Cell cell = rows.at(row, column); cell.given())
                appendJsonString(cell.text, surplus);
            else
                surplus += "null";
        }
        const Batch whole = rows.slice(row, row + 1);
        rows.truncate(row);
        for (std::size_t column = 0; column + 1 < width; ++column)
            rows.add(whole.at(0, column));
        rows.add({surplus += ']', Cell::Literal});
    }

    CsvLayout m_layout;
    CsvRecords m_records;
    Batch m_header{1};
    QStringList m_notices;
};

} // namespace

std::unique_ptr<Source> openCsv(const InputFile& file, const FileSettings& settings, const FileHints& hints)
{
    return std::make_unique<CsvSource>(file, recogniseCsv(file, settings, hints));
}

} // namespace mergedesk
