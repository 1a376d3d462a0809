#include "source/text_reader.h"

#include "source/file_limits.h"
#include "values/error.h"
#include "values/names.h"

namespace mergedesk {
namespace {

constexpr qint64 pieceBytes = 1 << 16;
/// Room for the start of a character that the last piece ended in.
constexpr qsizetype heldBack = 8;

} // namespace

TextReader::TextReader(InputFile file, const QString& encoding) : m_file(std::move(file)), m_encoding(encoding)
{
    if (!encoding.isEmpty() && !QStringDecoder(qPrintable(encoding)).isValid())
        throw InvalidError(
            Tr::tr("encoding: %1 is not a known encoding, such as UTF-8 or windows-1252.").arg(quotedValue(encoding)));
    if (const auto marked = QStringConverter::encodingForData(m_file.read(0, 4)); marked || encoding.isEmpty())
        m_encoding = QString::fromLatin1(QStringConverter::nameForEncoding(marked.value_or(QStringConverter::Utf8)));
    m_decoder = std::make_unique<QStringDecoder>(qPrintable(m_encoding));
}

bool TextReader::append(std::string& text)
{
    if (m_ended)
        return false;
    QByteArray bytes = m_file.read(m_position, pieceBytes);
    m_position += bytes.size();
    m_ended = m_position == m_file.size();
    // The decoder would wait for the rest of a last character that was cut off, so a line feed follows it.
    if (m_ended)
        bytes += QStringEncoder(qPrintable(m_encoding)).encode(u"\n");
    m_piece.resize(m_decoder->requiredSpace(bytes.size() + heldBack));
    QStringView piece(m_piece.data(), m_decoder->appendToBuffer(m_piece.data(), bytes));
    const bool whole = !m_ended || piece.endsWith(u'\n');
    piece.chop(m_ended && whole ? 1 : 0);
    m_utf8.resize(m_toUtf8.requiredSpace(piece.size() + heldBack));
    const std::string_view utf8(m_utf8.data(), m_toUtf8.appendToBuffer(m_utf8.data(), piece));
    if (!whole || m_decoder->hasError() || m_toUtf8.hasError())
        refuseBytes();
    if (m_position <= pieceBytes && utf8.find('\0') < utf8.find_first_of("\r\n"))
        m_file.refuse(
            {ErrorCode::InvalidEncoding, Tr::tr("This is not %1 text.").arg(m_encoding), {}, Remedy::Encoding});
    text += utf8;
    return true;
}

void TextReader::refuseBytes() const
{
    // Finds the bad line by reading the file again, the last piece byte by byte, so that valid files never pay for
    // counting lines.
    QStringDecoder decoder(qPrintable(m_encoding));
    qint64 lineFeeds = 0;
    qint64 returns = 0;
    for (qint64 position = 0; position < m_position && !decoder.hasError(); position += pieceBytes) {
        const QByteArray bytes = m_file.read(position, pieceBytes);
        const qsizetype step = position + pieceBytes < m_position ? bytes.size() : 1;
        for (qsizetype place = 0; place < bytes.size() && !decoder.hasError(); place += step) {
            const QString piece = decoder.decode(QByteArrayView(bytes).sliced(place, step));
            lineFeeds += decoder.hasError() ? 0 : piece.count(u'\n');
            returns += decoder.hasError() ? 0 : piece.count(u'\r');
        }
    }
    m_file.refuse(
        {ErrorCode::InvalidEncoding, Tr::tr("The text is not valid %1.").arg(m_encoding), {}, Remedy::Encoding},
        std::max(lineFeeds, returns) + 1);
}

bool LineReader::refill()
{
    m_buffer.erase(0, m_start);
    m_lineFeed -= m_start;
    m_return -= m_start;
    m_start = 0;
    if (m_buffer.size() > mostRowBytes)
        m_text.file().refuse(
            {ErrorCode::LimitExceeded, Tr::tr("The line is longer than the limit of %1 MB.").arg(mostRowMegabytes)},
            m_number + 1);
    return m_text.append(m_buffer);
}

std::string_view LineReader::next()
{
    std::size_t end = 0;
    for (bool more = true;; more = refill()) {
        const std::size_t size = m_buffer.size();
        m_lineFeed = std::min(m_buffer.find('\n', std::max(m_lineFeed, m_start)), size);
        m_return = std::min(m_buffer.find('\r', std::max(m_return, m_start)), size);
        end = std::min(m_lineFeed, m_return);
        if (m_lineFeed < size || m_return + 1 < size)
            break;
        if (more)
            continue;
        if (m_start == size)
            return {};
        m_unended = end == size;
        if (m_unended)
            m_buffer += '\n';
        break;
    }
    end += m_buffer.compare(end, 2, "\r\n") == 0 ? 2 : 1;
    const std::string_view line(m_buffer.data() + m_start, end - m_start);
    m_start = end;
    ++m_number;
    return line;
}

} // namespace mergedesk
