#include "results/table_format.h"
#include "results/xlsx_cell.h"
#include "values/error.h"

#include <quazipfile.h>

namespace mergedesk {
namespace {

// What Excel can open, and what a zip file holds without its 64-bit extension.
constexpr std::int64_t sheetRows = 1'048'576;
constexpr std::size_t sheetColumns = 16'384;
constexpr qsizetype cellCharacters = 32'767;
constexpr std::size_t sheetBytes = std::size_t(3) << 30;

const std::string schemas = "http://schemas.openxmlformats.org/";

std::string columnLetters(std::size_t column)
{
    return (column < 26 ? std::string() : columnLetters(column / 26 - 1)) + char('A' + column % 26);
}

std::string relationship(const std::string& id, const std::string& type, const std::string& target)
{
    return "<Relationship Id=\"" + id + "\" Type=\"" + schemas + "officeDocument/2006/relationships/" + type +
           "\" Target=\"" + target + "\"/>";
}

std::string relationships(const std::string& list)
{
    return "<Relationships xmlns=\"" + schemas + "package/2006/relationships\">" + list + "</Relationships>";
}

std::string contentType(const std::string& part, const std::string& type)
{
    return "<Override PartName=\"/xl/" + part +
           "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + type + "+xml\"/>";
}

/// Rows that a sheet cannot hold go on in another.
class XlsxFormat : public TableFormat {
public:
    XlsxFormat(QIODevice& device, const std::vector<Field>& fields, bool cutLongText)
        : m_zip(&device), m_fields(fields), m_cutLongText(cutLongText)
    {
        if (fields.size() > sheetColumns)
            throw Error(
                Tr::tr("A sheet holds no more than %1 columns. Write .csv or .jsonl instead.").arg(sheetColumns));
        m_zip.setAutoClose(false);
        require(m_zip.open(QuaZip::mdCreate));
        beginSheet();
    }

    void add(const Batch& rows, std::size_t row) override
    {
        if (m_row == sheetRows || m_bytes > sheetBytes) {
            endSheet();
            beginSheet();
        }
        addRow(rows, row);
    }

    void finish() override
    {
        endSheet();
        std::string sheets;
        std::string links = relationship("styles", "styles", "styles.xml");
        std::string types = contentType("workbook.xml", "sheet.main") + contentType("styles.xml", "styles");
        for (int sheet = 1; sheet <= m_sheets; ++sheet) {
            const std::string number = std::to_string(sheet);
            sheets.append("<sheet name=\"Sheet" + number)
                .append("\" sheetId=\"" + number)
                .append("\" r:id=\"rId" + number + "\"/>");
            links += relationship("rId" + number, "worksheet", sheetPart(sheet));
            types += contentType(sheetPart(sheet), "worksheet");
        }
        addPart("xl/styles.xml", xlsxStyles);
        addPart("xl/workbook.xml", "<workbook xmlns=\"" + schemas + "spreadsheetml/2006/main\" xmlns:r=\"" + schemas +
                                       "officeDocument/2006/relationships\"><sheets>" + sheets +
                                       "</sheets></workbook>");
        addPart("xl/_rels/workbook.xml.rels", relationships(links));
        addPart("_rels/.rels", relationships(relationship("rId1", "officeDocument", "xl/workbook.xml")));
        addPart("[Content_Types].xml",
                "<Types xmlns=\"" + schemas + R"(package/2006/content-types"><Default Extension="rels" )" +
                    R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)" + types + "</Types>");
        m_zip.close();
        require(m_zip.getZipError() == ZIP_OK);
    }

private:
    static std::string sheetPart(int sheet) { return "worksheets/sheet" + std::to_string(sheet) + ".xml"; }

    void require(bool done) const
    {
        if (!done)
            throw Error(Tr::tr("Cannot write the workbook: %1").arg(m_zip.getIoDevice()->errorString()));
    }

    void write(std::string_view text)
    {
        require(m_part.write(text.data(), qint64(text.size())) == qint64(text.size()));
        m_bytes += text.size();
    }

    void beginPart(const std::string& path)
    {
        constexpr int quickest = 1;
        require(m_part.open(QIODevice::WriteOnly, QuaZipNewInfo(toQString(path)), nullptr, 0, Z_DEFLATED, quickest));
        m_bytes = 0;
        write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
    }

    void endPart(std::string_view last)
    {
        write(last);
        m_part.close();
        require(m_part.getZipError() == ZIP_OK);
    }

    void addPart(const std::string& path, std::string_view text)
    {
        beginPart(path);
        endPart(text);
    }

    void beginSheet()
    {
        beginPart("xl/" + sheetPart(++m_sheets));
        write(
            "<worksheet xmlns=\"" + schemas + R"(spreadsheetml/2006/main"><sheetViews>)" +
            R"(<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>)" +
            R"(</sheetView></sheetViews><sheetFormatPr defaultColWidth="22" defaultRowHeight="15"/><sheetData>)");
        m_row = 0;
        addRow(headerRow(m_fields), 0);
    }

    void endSheet() { endPart("</sheetData></worksheet>"); }

    void addRow(const Batch& rows, std::size_t row)
    {
        const std::string number = std::to_string(++m_row);
        m_line.assign("<row r=\"").append(number).append("\">");
        for (std::size_t column = 0; column < m_fields.size(); ++column) {
            Cell cell = rows.at(row, column);
            if (!cell.given())
                continue;
            const Field& field = m_fields[column];
            std::string cut;
            if (qsizetype(cell.text.size()) > cellCharacters && toQString(cell.text).size() > cellCharacters) {
                if (!m_cutLongText)
                    throw Error(Tr::tr("%1: A cell holds no more than %2 characters. Write .csv or .jsonl instead.")
                                    .arg(field.name, QString::number(cellCharacters)));
                cut = (toQString(cell.text).left(cellCharacters - 1) + u'…').toStdString();
                cell = {cut};
            }
            m_line.append("<c r=\"").append(columnLetters(column)).append(number).append(1, '"');
            appendXlsxCell(cell, field.typed && m_row > 1 ? field.type.kind : Kind::Text, m_row == 1, m_line);
        }
        write(m_line += "</row>");
    }

    QuaZip m_zip;
    QuaZipFile m_part{&m_zip};
    std::vector<Field> m_fields;
    bool m_cutLongText;
    int m_sheets = 0;
    std::int64_t m_row = 0;
    std::size_t m_bytes = 0;
    std::string m_line;
};

} // namespace

std::unique_ptr<TableFormat> xlsxFormat(QIODevice& device, const std::vector<Field>& fields, bool cutLongText)
{
    return std::make_unique<XlsxFormat>(device, fields, cutLongText);
}

} // namespace mergedesk
