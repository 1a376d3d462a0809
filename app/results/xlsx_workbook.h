#pragma once

#include <QIODevice>

#include <cstdint>
#include <string>
#include <vector>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace mergedesk {

/// A workbook that libxlsxwriter streams through private temporary files, one row at a time. This class adds what the
/// library lacks: cells with empty text or an error value, and noticing a full disk. Calls throw Error.
class XlsxWorkbook {
public:
    XlsxWorkbook();
    ~XlsxWorkbook();
    Q_DISABLE_COPY_MOVE(XlsxWorkbook)

    /// Starts a sheet whose first row is a frozen, bold header.
    void addSheet(int columns);
    bool sheetIsFull() const;

    // Cells of the current row.
    void addNumber(int column, double number, const char* numberFormat = nullptr);
    void addBoolean(int column, bool value);
    /// An error value, such as #N/A.
    void addError(int column, std::string_view text);
    /// `text` is UTF-8. False if a cell cannot hold it.
    [[nodiscard]] bool addText(int column, std::string_view text);
    void endRow();

    /// Once, after the last row.
    void writeTo(QIODevice& device);

private:
    lxw_format* format(const char* numberFormat, bool bold = false);
    void replacePlaceholders(long rowStart);
    void endSheet();

    struct Format {
        std::string_view numberFormat;
        bool bold;
        lxw_format* format;
    };

    lxw_workbook* m_workbook = nullptr;
    lxw_worksheet* m_sheet = nullptr;
    std::vector<Format> m_formats;
    /// The size of the rows' XML in each sheet so far.
    std::vector<std::int64_t> m_sheetBytes;
    std::uint32_t m_row = 0;
    bool m_rowHasPlaceholder = false;
};

} // namespace mergedesk
