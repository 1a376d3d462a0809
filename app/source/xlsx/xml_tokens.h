#pragma once

#include <QIODevice>

#include <memory>
#include <string>
#include <vector>

struct XML_ParserStruct;

namespace mergedesk {

/// XML as a row of tokens in UTF-8, by Expat, which is several times quicker than QXmlStreamReader. Names have lost
/// their prefixes. What it returns lasts until the next token.
class XmlTokens {
public:
    /// A document type is Invalid, as is a device that fails.
    enum Type : std::uint8_t { Start, End, Text, Finished, Invalid };

    explicit XmlTokens(QIODevice& device);

    Type next();
    /// An element's name, or a piece of text.
    std::string_view text() const { return {m_bytes.data() + current().start, current().size}; }
    /// Of the element that has just started; empty where it has no such attribute.
    std::string_view attribute(std::string_view name) const;

private:
    struct Token {
        Type type = Invalid;
        std::size_t start = 0;
        std::size_t size = 0;
    };

    const Token& current() const { return m_tokens[m_next - 1]; }
    void add(Type type, std::string_view text);
    void addElement(const char* name, const char** attributes);
    void parseMore();

    QIODevice& m_device;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> m_parser;
    std::vector<Token> m_tokens;
    /// An element's name is followed by its attributes' names and values, and an empty name. A NUL ends each of those.
    std::string m_bytes;
    std::size_t m_next = 0;
};

} // namespace mergedesk
