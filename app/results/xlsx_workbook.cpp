#include "results/xlsx_workbook.h"

#include "values/error.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryFile>

#include <quazipfile.h>
#include <xlsxwriter/workbook.h>

#include <algorithm>
#include <cerrno>

namespace mergedesk {
namespace {

/// Stays below 4 GiB, the largest part that a zip file holds without its 64-bit extension.
constexpr std::int64_t largestSheetBytes = std::int64_t(3) << 30;
constexpr qint64 zipChunkBytes = 1 << 16;

// Text that stands in for a cell until replacePlaceholders(). escapedCellText() lets no real text start this way.
constexpr const char* emptyPlaceholder = "_x0000e";
constexpr const char* errorPlaceholder = "_x0000#";

/// Where zipOpen(), below, sends the workbook that this thread is closing.
thread_local QIODevice* zipDestination = nullptr;

[[noreturn]] void refuseWorkbook(const QString& reason)
{
    throw Error(ErrorCode::FileError, Tr::tr("Cannot write the workbook in the temporary folder %1: %2")
                                          .arg(QDir::toNativeSeparators(QDir::tempPath()), reason));
}

void requireWritten(lxw_error error)
{
    if (error != LXW_NO_ERROR)
        refuseWorkbook(QString::fromUtf8(lxw_strerror(error)));
}

/// A workbook writes _xHHHH_ for a character that XML cannot hold. The library does so for control characters, but not
/// for NUL, U+FFFE, U+FFFF, or text that itself looks like such an escape.
std::string escapedCellText(std::string_view text)
{
    const auto isHex = [](char letter) { return std::isxdigit(static_cast<unsigned char>(letter)) != 0; };
    std::string out;
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.front() == '\0') {
            out += "_x0000_";
        } else if (text.starts_with("_x") && text.size() >= 6 && std::ranges::all_of(text.substr(2, 4), isHex)) {
            out += "_x005F_";
        } else if (text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf")) {
            out += text[2] == '\xbe' ? "_xFFFE_" : "_xFFFF_";
            text.remove_prefix(2);
        } else {
            out += text.front();
        }
    }
    return out;
}

/// Whether the XML part ends with the end tag of its root element.
bool isWholePart(QuaZipFile& part)
{
    static const QRegularExpression root(R"(\?>\s*<([\w:]+))");
    if (!part.open(QIODevice::ReadOnly))
        return false;
    QByteArray tail = part.read(zipChunkBytes);
    const QByteArray endTag = "</" + root.match(QString::fromLatin1(tail.left(200))).captured(1).toLatin1() + '>';
    for (QByteArray chunk; !(chunk = part.read(zipChunkBytes)).isEmpty();)
        tail = tail.right(endTag.size()) + chunk;
    part.close();
    return part.getZipError() == UNZ_OK && tail.trimmed().endsWith(endTag);
}

/// The library does not check the writes to its temporary files, so on a full disk it zips truncated parts.
bool isWholeWorkbook(QIODevice& file, const std::vector<std::int64_t>& sheetBytes)
{
    QuaZip zip(&file);
    zip.setAutoClose(false);
    if (!zip.open(QuaZip::mdUnzip))
        return false;
    for (std::size_t sheet = 0; sheet < sheetBytes.size(); ++sheet) {
        QuaZipFileInfo64 info;
        if (!zip.setCurrentFile(QStringLiteral("xl/worksheets/sheet%1.xml").arg(sheet + 1)) ||
            !zip.getCurrentFileInfo(&info) || std::int64_t(info.uncompressedSize) < sheetBytes[sheet])
            return false;
    }
    for (bool more = zip.goToFirstFile(); more; more = zip.goToNextFile()) {
        if (QuaZipFile part(&zip); !isWholePart(part))
            return false;
    }
    return true;
}

} // namespace

XlsxWorkbook::XlsxWorkbook()
{
    QByteArray folder = QFile::encodeName(QDir::tempPath());
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = folder.data();
    m_workbook = workbook_new_opt("workbook", &options); // The name appears only in the library's messages.
    if (m_workbook == nullptr)
        throw std::bad_alloc();
}

XlsxWorkbook::~XlsxWorkbook()
{
    if (m_workbook == nullptr)
        return;
    // Only workbook_close() closes the sheets' temporary files.
    lxw_worksheet* sheet = nullptr;
    STAILQ_FOREACH(sheet, m_workbook->worksheets, list_pointers)
    {
        std::fclose(std::exchange(sheet->optimize_tmpfile, nullptr));
    }
    lxw_workbook_free(m_workbook);
}

lxw_format* XlsxWorkbook::format(const char* numberFormat, bool bold)
{
    for (const Format& known : m_formats) {
        if (known.numberFormat == numberFormat && known.bold == bold)
            return known.format;
    }
    lxw_format* added = workbook_add_format(m_workbook);
    if (added == nullptr)
        throw std::bad_alloc();
    format_set_num_format(added, numberFormat);
    if (bold)
        format_set_bold(added);
    m_formats.push_back({numberFormat, bold, added});
    return added;
}

void XlsxWorkbook::addSheet(int columns)
{
    if (m_sheet != nullptr)
        endSheet();
    m_sheet = workbook_add_worksheet(m_workbook, nullptr);
    if (m_sheet == nullptr)
        refuseWorkbook(qt_error_string());
    m_sheetBytes.push_back(0);
    m_row = 0;
    worksheet_freeze_panes(m_sheet, 1, 0);
    requireWritten(worksheet_set_column(m_sheet, 0, lxw_col_t(std::max(columns, 1) - 1), 22, nullptr));
}

bool XlsxWorkbook::sheetIsFull() const
{
    return m_row == LXW_ROW_MAX || m_sheetBytes.back() > largestSheetBytes;
}

void XlsxWorkbook::addNumber(int column, double number, const char* numberFormat)
{
    requireWritten(worksheet_write_number(m_sheet, m_row, lxw_col_t(column), number,
                                          numberFormat == nullptr ? nullptr : format(numberFormat)));
}

void XlsxWorkbook::addBoolean(int column, bool value)
{
    requireWritten(worksheet_write_boolean(m_sheet, m_row, lxw_col_t(column), int(value), nullptr));
}

void XlsxWorkbook::addError(int column, std::string_view text)
{
    m_rowHasPlaceholder = true;
    const std::string placeholder = errorPlaceholder + escapedCellText(text);
    requireWritten(worksheet_write_string(m_sheet, m_row, lxw_col_t(column), placeholder.c_str(), nullptr));
}

bool XlsxWorkbook::addText(int column, std::string_view text)
{
    m_rowHasPlaceholder = m_rowHasPlaceholder || text.empty();
    const std::string escaped = text.empty() ? emptyPlaceholder : escapedCellText(text);
    const lxw_error error =
        worksheet_write_string(m_sheet, m_row, lxw_col_t(column), escaped.c_str(), format("@", m_row == 0));
    if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        return false;
    requireWritten(error);
    return true;
}

void XlsxWorkbook::endRow()
{
    lxw_worksheet_write_single_row(m_sheet);
    if (std::ferror(m_sheet->optimize_tmpfile) != 0)
        refuseWorkbook(qt_error_string());
    const std::int64_t rowStart = std::exchange(m_sheetBytes.back(), std::ftell(m_sheet->optimize_tmpfile));
    if (std::exchange(m_rowHasPlaceholder, false))
        replacePlaceholders(rowStart);
    ++m_row;
}

/// The library writes empty text as a blank cell, which reads back as NULL, and has no error cells. Failed rows must
/// read back exactly, so this rewrites those cells in the row that the library has just written.
void XlsxWorkbook::replacePlaceholders(long rowStart)
{
    static const QRegularExpression errorCell(R"(t="inlineStr"><is><t[^>]*>)" + QString(errorPlaceholder) +
                                              "([^<]*)</t></is>");
    std::FILE* file = m_sheet->optimize_tmpfile;
    const auto size = std::size_t(m_sheetBytes.back() - rowStart);
    QByteArray row(qsizetype(size), Qt::Uninitialized);
    if (std::fseek(file, rowStart, SEEK_SET) != 0 || std::fread(row.data(), 1, size, file) != size)
        refuseWorkbook(qt_error_string());
    row.replace("<t>" + QByteArray(emptyPlaceholder), "<t>");
    if (row.contains(errorPlaceholder))
        row = QString::fromUtf8(row).replace(errorCell, R"(t="e"><v>\1</v>)").toUtf8();
    row = row.leftJustified(qsizetype(size)); // The row got shorter, and XML allows spaces between rows.
    if (std::fseek(file, rowStart, SEEK_SET) != 0 || std::fwrite(row.constData(), 1, size, file) != size)
        refuseWorkbook(qt_error_string());
}

void XlsxWorkbook::endSheet()
{
    if (std::fflush(m_sheet->optimize_tmpfile) != 0)
        refuseWorkbook(qt_error_string());
}

void XlsxWorkbook::writeTo(QIODevice& device)
{
    endSheet();
    QTemporaryFile zip;
    if (!zip.open())
        refuseWorkbook(zip.errorString());
    zipDestination = &zip;
    const lxw_error error = workbook_close(std::exchange(m_workbook, nullptr));
    zipDestination = nullptr;
    if (error != LXW_NO_ERROR || !zip.flush() || !isWholeWorkbook(zip, m_sheetBytes) || !zip.reset())
        refuseWorkbook(Tr::tr("The disk is full, or cannot be written."));
    while (!zip.atEnd()) {
        const QByteArray chunk = zip.read(zipChunkBytes);
        if (chunk.isEmpty())
            refuseWorkbook(zip.errorString());
        if (device.write(chunk) != chunk.size())
            throw Error(ErrorCode::FileError, Tr::tr("Cannot write the workbook: %1").arg(device.errorString()));
    }
}

} // namespace mergedesk

/// libxlsxwriter zips with minizip. QuaZip exports its own copy of minizip under the same names, and the dynamic linker
/// binds the library to that copy, whose zipOpen() takes a QIODevice instead of a path and would crash. The program's
/// own definition comes before both, and QuaZip itself never calls it.
extern "C" Q_DECL_EXPORT zipFile zipOpen(voidpf /*file*/, int append)
{
    return zipOpen3(mergedesk::zipDestination, append, nullptr, nullptr, 0);
}
