#pragma once

#include "source/input_file.h"
#include "source/xlsx/xml_tokens.h"

#include <optional>

class QuaZip;

namespace mergedesk {

/// One XML file inside a workbook, read as it is unpacked. Damage, and anything beyond the limits, is an Error.
class WorkbookPart {
public:
    WorkbookPart(InputFile file, const QString& path);
    ~WorkbookPart();

    bool exists() const { return m_stream != nullptr; }
    const InputFile& file() const { return m_file; }
    double progress() const;

    /// Moves to the next element at any depth. False at the end of the part, which is then known to be intact.
    bool nextElement();
    /// Moves to the next child of the element that is being read. False at that element's end.
    bool nextChild();
    void skip();
    bool is(std::string_view name) const { return m_xml->text() == name; }
    /// By its name without a prefix.
    QString attribute(std::string_view name) const;
    /// An attribute as UTF-8, valid until the next move.
    std::string_view rawAttribute(std::string_view name) const { return m_xml->attribute(name); }

    /// Appends the element's text as UTF-8, with Excel's _x000D_ escapes undone.
    void appendText(std::string& out);
    /// Appends the text of an element that holds runs of formatted text. Pronunciation hints are dropped.
    void appendRichText(std::string& out);

    [[noreturn]] void refuseDamage() const;

private:
    class Stream;

    XmlTokens::Type readNext();

    InputFile m_file;
    QString m_path;
    std::unique_ptr<QIODevice> m_device;
    std::unique_ptr<QuaZip> m_zip;
    std::unique_ptr<Stream> m_stream;
    std::optional<XmlTokens> m_xml;
    int m_depth = 0;
};

} // namespace mergedesk
