#include "source/source.h"

#include "source/readers.h"
#include "source/text_reader.h"
#include "source/tidy_source.h"
#include "source/xlsx/workbook.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

InputFile inputOf(const SourceSpec& spec, const QDir& folder, const FileHints& hints = {})
{
    return InputFile(spec.file == u"-" ? spec.file : folder.filePath(spec.file), hints.checkCancelled);
}

void refuseOtherFormats(const InputFile& file, const QByteArray& start, const QString& ending)
{
    if (start.startsWith("\xd0\xcf\x11\xe0")) {
        // An OLE compound file keeps its small directory near its start or its end.
        constexpr qint64 near = 1 << 20;
        const QByteArray ends = file.read(0, near) + file.read(std::max<qint64>(file.size() - near, 0), near);
        if (ends.contains(QByteArray(QStringEncoder(QStringConverter::Utf16LE).encode(u"EncryptedPackage"))))
            file.refuse({ErrorCode::MalformedFile,
                         Tr::tr("The workbook is protected by a password. Save a copy without one.")});
        file.refuse({ErrorCode::MalformedFile,
                     Tr::tr("This is an old .xls workbook, or one protected by a password. Save it as .xlsx or CSV.")});
    }
    if (start.startsWith("\x1f\x8b"))
        file.refuse({ErrorCode::MalformedFile, Tr::tr("The file is compressed. Unpack it first.")});
    if (ending == u"xls" && start.contains('<'))
        file.refuse(
            {ErrorCode::MalformedFile,
             Tr::tr("This .xls file is a web page or XML. Open it in a spreadsheet and save it as .xlsx or CSV.")});
}

QString formatOf(const InputFile& file, const SourceSpec& spec)
{
    QString format = spec.settings.format.toLower();
    if (!format.isEmpty() && !QStringList{"csv", "json", "jsonl", "xlsx"}.contains(format))
        throw InvalidError(Tr::tr("format: %1 is not csv, json, jsonl or xlsx.").arg(quotedValue(format)));
    const QString ending = QFileInfo(spec.file).suffix().toLower();
    const QByteArray start = file.read(0, 8);
    refuseOtherFormats(file, start, ending);
    if (!format.isEmpty())
        return format;
    if (start.startsWith("PK\x03\x04") || ending == u"xlsx")
        return QStringLiteral("xlsx");
    if (ending == u"jsonl" || ending == u"ndjson")
        return QStringLiteral("jsonl");
    if (ending == u"json" || ending == u"csv")
        return ending;
    std::string text;
    TextReader(file, spec.settings.encoding).append(text);
    static const QRegularExpression documents(QStringLiteral(R"(\A\s*(\[\s*)?(\{\s*["}]|(?<=[\[\s])\]\s*\z))"));
    return documents.match(toQString(text)).hasMatch() ? QStringLiteral("json") : QStringLiteral("csv");
}

} // namespace

void SourceBatch::clear(std::size_t width)
{
    rows.reset(width);
    lines.clear();
    faults.clear();
}

std::unique_ptr<Source> openFile(const SourceSpec& spec, const QDir& folder, const FileHints& hints)
{
    FileSettings settings = spec.settings;
    if (!settings.decimal.isEmpty() && settings.decimal != u"." && settings.decimal != u",")
        throw InvalidError(Tr::tr("decimal: %1 is neither \".\" nor \",\".").arg(quotedValue(settings.decimal)));
    if (settings.headerRow.value_or(0) < 0)
        throw InvalidError(Tr::tr("The header row counts from 1, and 0 means that there is no header."));
    const InputFile file = inputOf(spec, folder, hints);
    settings.format = formatOf(file, spec);
    if (settings.format != u"csv")
        settings.separator.clear();
    const auto open = settings.format == u"csv" ? openCsv : settings.format == u"xlsx" ? openXlsx : openJson;
    return tidied(open(file, settings, hints));
}

QString formatOfFile(const SourceSpec& spec, const QDir& folder)
{
    return formatOf(inputOf(spec, folder), spec);
}

QStringList sheetNames(const SourceSpec& spec, const QDir& folder)
{
    const InputFile file = inputOf(spec, folder);
    return formatOf(file, spec) == u"xlsx" ? namesOf(readWorkbook(file).sheets) : QStringList();
}

QStringList encodingNames()
{
    return {"UTF-8",        "UTF-16LE",     "UTF-16BE",     "windows-1250", "windows-1251",
            "windows-1252", "windows-1253", "windows-1254", "windows-1255", "windows-1256",
            "windows-1257", "windows-1258", "windows-874",  "ISO-8859-1",   "ISO-8859-2",
            "ISO-8859-15",  "IBM437",       "IBM850",       "macintosh",    "KOI8-R",
            "Shift_JIS",    "EUC-JP",       "GB18030",      "Big5",         "EUC-KR"};
}

} // namespace mergedesk
