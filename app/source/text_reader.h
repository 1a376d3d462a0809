#pragma once

#include "source/input_file.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <string>

namespace mergedesk {

/// A text file as UTF-8, a piece at a time. Its encoding is what a byte-order mark says, else the setting, else UTF-8.
class TextReader {
public:
    /// Throws InvalidError for an unknown encoding.
    TextReader(InputFile file, const QString& encoding);

    /// Appends the next piece. False at the end. Invalid bytes are an Error that names their line.
    bool append(std::string& text);
    const InputFile& file() const { return m_file; }
    const QString& encoding() const { return m_encoding; }
    double progress() const { return double(m_position) / double(std::max<qint64>(m_file.size(), 1)); }

private:
    [[noreturn]] void refuseBytes() const;

    InputFile m_file;
    QString m_encoding;
    /// On the heap, since one that has been moved no longer reports errors in the encodings that ICU provides.
    std::unique_ptr<QStringDecoder> m_decoder;
    QStringEncoder m_toUtf8{QStringConverter::Utf8};
    /// Kept between pieces, since fresh memory of this size costs as much as decoding into it.
    QString m_piece;
    QByteArray m_utf8;
    qint64 m_position = 0;
    bool m_ended = false;
};

/// A text file's lines, which may end in LF, CR LF or CR.
class LineReader {
public:
    explicit LineReader(TextReader text) : m_text(std::move(text)) {}

    /// The next line with its end, valid until the next call; empty after the last. One that had no end gets LF.
    std::string_view next();
    /// Of the last line given, from 1.
    std::int64_t number() const { return m_number; }
    /// The last line given had no end.
    bool unended() const { return m_unended; }
    const TextReader& text() const { return m_text; }

private:
    bool refill();

    TextReader m_text;
    std::string m_buffer;
    std::size_t m_start = 0;
    /// No LF, or CR, stands between the start and these places.
    std::size_t m_lineFeed = 0;
    std::size_t m_return = 0;
    std::int64_t m_number = 0;
    bool m_unended = false;
};

} // namespace mergedesk
