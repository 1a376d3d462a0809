#include "results/table_format.h"
#include "values/failed_rows.h"
#include "values/json_text.h"

namespace mergedesk {
namespace {

class CsvFormat : public TableFormat {
public:
    CsvFormat(QIODevice& device, const std::vector<Field>& fields, TableStyle style)
        : m_device(device), m_style(std::move(style))
    {
        if (m_style.forSpreadsheet)
            device.write("\xef\xbb\xbf");
        if (!fields.empty())
            CsvFormat::add(headerRow(fields), 0);
    }

    void add(const Batch& rows, std::size_t row) override
    {
        m_line.clear();
        for (std::size_t column = 0; column < rows.width(); ++column) {
            if (column > 0)
                m_line += m_style.separator;
            if (const Cell cell = rows.at(row, column); cell.given())
                addText(cell.text);
        }
        m_line += '\n';
        m_device.write(m_line.data(), qint64(m_line.size()));
    }

private:
    void addText(std::string_view text)
    {
        // A spreadsheet may split at any of the usual separators, whichever this file has.
        const bool quoted = text.empty() || text == m_style.null || text.front() == ' ' ||
                            std::ranges::any_of(text, [this](char letter) {
                                return letter == m_style.separator || letter == '"' || letter == ',' || letter == ';' ||
                                       letter == '\t' || letter == '\r' || letter == '\n';
                            });
        m_line.append(quoted ? 1 : 0, '"');
        if (m_style.forSpreadsheet && needsApostrophe(text) && !isJsonNumber(text))
            m_line += '\'';
        for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos; text.remove_prefix(quote + 1))
            m_line.append(text.substr(0, quote + 1)).append(1, '"');
        m_line.append(text).append(quoted ? 1 : 0, '"');
    }

    QIODevice& m_device;
    TableStyle m_style;
    std::string m_line;
};

} // namespace

std::unique_ptr<TableFormat> csvFormat(QIODevice& device, const std::vector<Field>& fields, TableStyle style)
{
    return std::make_unique<CsvFormat>(device, fields, std::move(style));
}

} // namespace mergedesk
