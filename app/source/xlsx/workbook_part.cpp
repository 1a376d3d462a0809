#include "source/xlsx/workbook_part.h"

#include "source/file_limits.h"
#include "values/batch.h"
#include "values/error.h"
#include "values/json_text.h"

#include <quazipfile.h>

namespace mergedesk {
namespace {

void undoEscapes(QString& text)
{
    for (qsizetype place = 0; (place = text.indexOf(u"_x", place)) >= 0 && place + 7 <= text.size(); ++place) {
        const QStringView digits = QStringView(text).sliced(place + 2, 4);
        const auto isHex = [](QChar letter) { return QStringView(u"0123456789abcdefABCDEF").contains(letter); };
        if (text[place + 6] == u'_' && std::ranges::all_of(digits, isHex))
            text.replace(place, 7, QChar(digits.toUShort(nullptr, 16)));
    }
}

} // namespace

/// Ends early where one row or text goes on past the limit, as the XML reader would gather all of it.
class WorkbookPart::Stream : public QuaZipFile {
public:
    using QuaZipFile::QuaZipFile;

    bool overran() const { return m_sinceMark > mostRowBytes; }
    void mark() { m_sinceMark = 0; }
    double progress() const { return double(m_total) / double(std::max<qint64>(usize(), 1)); }

protected:
    qint64 readData(char* data, qint64 size) override
    {
        const qint64 got = overran() ? -1 : QuaZipFile::readData(data, size);
        m_sinceMark += std::max<qint64>(got, 0);
        m_total += std::max<qint64>(got, 0);
        return got;
    }

private:
    std::size_t m_sinceMark = 0;
    qint64 m_total = 0;
};

WorkbookPart::WorkbookPart(InputFile file, const QString& path)
    : m_file(std::move(file)), m_path(path), m_device(m_file.device()), m_zip(std::make_unique<QuaZip>(m_device.get()))
{
    if (!m_zip->open(QuaZip::mdUnzip))
        m_file.refuse({ErrorCode::MalformedFile, Tr::tr("This is not an .xlsx workbook, or it has been cut off.")});
    if (path.isEmpty() || (!m_zip->setCurrentFile(path, QuaZip::csInsensitive) &&
                           !m_zip->setCurrentFile(QString(path).replace(u'/', u'\\'), QuaZip::csInsensitive)))
        return;
    QuaZipFileInfo64 info;
    if (!m_zip->getCurrentFileInfo(&info))
        refuseDamage();
    if ((info.flags & 1) != 0)
        m_file.refuse(
            {ErrorCode::MalformedFile, Tr::tr("The workbook is protected by a password. Save a copy without one.")});
    // Unpacking stops at the size that is declared here.
    if (info.uncompressedSize > mostPartGigabytes << 30 ||
        (info.uncompressedSize > smallPartBytes && info.uncompressedSize / mostPartRatio > info.compressedSize))
        m_file.refuse(
            {ErrorCode::LimitExceeded,
             Tr::tr("The workbook's %1 unpacks to more than the limit of %2 GB, or of %3 times its packed size.")
                 .arg(path, QString::number(mostPartGigabytes), QString::number(mostPartRatio))});
    m_stream = std::make_unique<Stream>(m_zip.get());
    if (!m_stream->open(QIODevice::ReadOnly))
        refuseDamage();
    m_xml.emplace(*m_stream);
}

WorkbookPart::~WorkbookPart() = default;

double WorkbookPart::progress() const
{
    return m_stream->isOpen() ? m_stream->progress() : 1;
}

void WorkbookPart::refuseDamage() const
{
    m_file.refuse({ErrorCode::MalformedFile,
                   Tr::tr("The workbook is damaged in %1. Open it in a spreadsheet and save it again.").arg(m_path)});
}

XmlTokens::Type WorkbookPart::readNext()
{
    const XmlTokens::Type token = m_xml->next();
    if (m_stream->overran())
        m_file.refuse({ErrorCode::LimitExceeded,
                       Tr::tr("A row of the workbook is longer than the limit of %1 MB.").arg(mostRowMegabytes)});
    m_depth += token == XmlTokens::Start ? 1 : token == XmlTokens::End ? -1 : 0;
    if (token == XmlTokens::Invalid || m_depth > deepestJson)
        refuseDamage();
    return token;
}

bool WorkbookPart::nextElement()
{
    while (exists() && m_stream->isOpen()) {
        m_stream->mark();
        const XmlTokens::Type token = readNext();
        if (token == XmlTokens::Start)
            return true;
        if (token == XmlTokens::Finished) {
            m_stream->close(); // Compares the checksum.
            if (m_stream->getZipError() != UNZ_OK)
                refuseDamage();
        }
    }
    return false;
}

bool WorkbookPart::nextChild()
{
    for (;;) {
        const XmlTokens::Type token = readNext();
        if (token == XmlTokens::Start || token == XmlTokens::End)
            return token == XmlTokens::Start;
    }
}

void WorkbookPart::skip()
{
    while (nextChild())
        skip();
}

QString WorkbookPart::attribute(std::string_view name) const
{
    return toQString(rawAttribute(name));
}

void WorkbookPart::appendText(std::string& out)
{
    const std::size_t start = out.size();
    for (XmlTokens::Type token{}; (token = readNext()) != XmlTokens::End;) {
        if (token == XmlTokens::Start)
            skip();
        else
            out += m_xml->text();
    }
    if (out.find("_x", start) == std::string::npos)
        return;
    QString text = toQString(std::string_view(out).substr(start));
    undoEscapes(text);
    out.replace(start, std::string::npos, text.toStdString());
}

void WorkbookPart::appendRichText(std::string& out)
{
    while (nextChild()) {
        if (is("t"))
            appendText(out);
        else if (is("r"))
            appendRichText(out);
        else
            skip();
    }
}

} // namespace mergedesk
