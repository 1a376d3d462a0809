#include "source/xlsx/xml_tokens.h"

#include <expat.h>

namespace mergedesk {
namespace {

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.rfind(':') + 1);
}

} // namespace

XmlTokens::XmlTokens(QIODevice& device) : m_device(device), m_parser(XML_ParserCreate(nullptr), XML_ParserFree)
{
    XML_Parser parser = m_parser.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(
        parser,
        [](void* self, const char* name, const char** attributes) {
            static_cast<XmlTokens*>(self)->addElement(name, attributes);
        },
        [](void* self, const char* /*name*/) { static_cast<XmlTokens*>(self)->add(End, {}); });
    XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int size) {
        static_cast<XmlTokens*>(self)->add(Text, {text, std::size_t(size)});
    });
    XML_SetStartDoctypeDeclHandler(parser, [](void* self, auto... /*declaration*/) {
        XML_StopParser(static_cast<XmlTokens*>(self)->m_parser.get(), XML_FALSE);
    });
}

void XmlTokens::add(Type type, std::string_view text)
{
    m_tokens.push_back({type, m_bytes.size(), text.size()});
    m_bytes += text;
}

void XmlTokens::addElement(const char* name, const char** attributes)
{
    add(Start, withoutPrefix(name));
    for (; *attributes != nullptr; attributes += 2) {
        if (const std::string_view key = withoutPrefix(attributes[0]); !key.empty())
            ((m_bytes += key) += '\0').append(attributes[1]) += '\0';
    }
    m_bytes += '\0';
}

void XmlTokens::parseMore()
{
    m_tokens.clear();
    m_bytes.clear();
    m_next = 0;
    // Expat rescans an unfinished token with each piece, so the pieces grow while a long token lasts.
    for (int size = 1 << 15; m_tokens.empty(); size = std::min(2 * size, 1 << 25)) {
        auto* buffer = static_cast<char*>(XML_GetBuffer(m_parser.get(), size));
        const qint64 got = buffer == nullptr ? -1 : m_device.read(buffer, size);
        if (got < 0 || XML_ParseBuffer(m_parser.get(), int(got), int(got == 0)) != XML_STATUS_OK)
            add(Invalid, {});
        else if (got == 0)
            add(Finished, {});
    }
}

XmlTokens::Type XmlTokens::next()
{
    if (m_next == m_tokens.size())
        parseMore();
    return m_tokens[m_next++].type;
}

std::string_view XmlTokens::attribute(std::string_view name) const
{
    for (const char* at = m_bytes.data() + current().start + current().size; current().type == Start && *at != '\0';) {
        const std::string_view key = at;
        const std::string_view value = at + key.size() + 1;
        if (key == name)
            return value;
        at = value.data() + value.size() + 1;
    }
    return {};
}

} // namespace mergedesk
