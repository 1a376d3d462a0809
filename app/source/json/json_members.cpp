#include "source/json/json_members.h"

#include "values/json_text.h"

#include <simdjson.h>

namespace mergedesk {
namespace {

namespace json = simdjson::ondemand;

/// A nested value is not yet checked, but added to `nested`.
bool addJsonValue(simdjson::simdjson_result<json::value> found, Batch& cells, std::vector<std::string_view>& nested)
{
    json::value value;
    json::json_type type{};
    std::string_view text;
    if (found.get(value) != simdjson::SUCCESS || value.type().get(type) != simdjson::SUCCESS)
        return false;
    if (type == json::json_type::string) {
        const bool valid = value.get_string().get(text) == simdjson::SUCCESS;
        cells.add(text);
        return valid;
    }
    if (type == json::json_type::array || type == json::json_type::object) {
        if (simdjson::to_json_string(value).get(text) != simdjson::SUCCESS)
            return false;
        nested.push_back(text);
        std::string& bytes = cells.buffer();
        const std::size_t start = bytes.size();
        bytes.resize(start + text.size() + simdjson::SIMDJSON_PADDING);
        std::size_t size = 0;
        const bool valid = simdjson::minify(text.data(), text.size(), &bytes[start], size) == simdjson::SUCCESS;
        bytes.resize(start + size);
        cells.endCell(Cell::Literal);
        return valid;
    }
    text = value.raw_json_token();
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    cells.add(text == "null" ? Cell{{}, Cell::Null} : Cell{text, Cell::Literal});
    return isJsonScalar(text);
}

} // namespace

struct JsonMembers::Parser {
    json::parser parser;
    std::string padded;
    std::vector<std::string_view> nested;
};

JsonMembers::JsonMembers() : m_parser(std::make_unique<Parser>()) {}

JsonMembers::~JsonMembers() = default;

bool JsonMembers::split(std::string_view text)
{
    if (!parse(text))
        return false;
    std::vector<std::string_view>& nested = m_parser->nested;
    if (text.size() <= Batch::fullBytes)
        return std::ranges::all_of(nested, isJson);
    // A parser takes seven times its document's size, so free this one before another validates the nested values.
    for (std::string_view& value : nested)
        value = text.substr(value.data() - m_parser->padded.data(), value.size());
    const std::vector<std::string_view> values = std::move(nested);
    m_parser = std::make_unique<Parser>();
    return std::ranges::all_of(values, isJson);
}

bool JsonMembers::parse(std::string_view text)
{
    m_parser->nested.clear();
    m_members.truncate(0);
    m_array = text.starts_with('[');
    std::string& padded = m_parser->padded;
    padded.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    m_members.buffer().reserve(text.size() + simdjson::SIMDJSON_PADDING);
    padded.assign(text).append(simdjson::SIMDJSON_PADDING, ' ');
    json::document document;
    const simdjson::error_code error =
        m_parser->parser.iterate(padded.data(), text.size(), padded.size()).get(document);
    if (error == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (error != simdjson::SUCCESS)
        return false;
    if (m_array) {
        json::array array;
        if (document.get_array().get(array) != simdjson::SUCCESS)
            return false;
        for (auto element : array) {
            m_members.addNull();
            if (!addJsonValue(element, m_members, m_parser->nested))
                return false;
        }
    } else {
        json::object object;
        if (document.get_object().get(object) != simdjson::SUCCESS)
            return false;
        for (auto member : object) {
            std::string_view key;
            if (member.unescaped_key().get(key) != simdjson::SUCCESS)
                return false;
            m_members.add(key);
            if (!addJsonValue(member.value(), m_members, m_parser->nested))
                return false;
        }
    }
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
}

std::optional<std::size_t> JsonMembers::indexOf(const PathStep& step) const
{
    if (m_array || step.index)
        return m_array && step.index < size() ? step.index : std::nullopt;
    for (std::size_t index = 0; index < size(); ++index) {
        if (QAnyStringView::equal(step.key, QUtf8StringView(key(index))))
            return index;
    }
    for (std::size_t index = 0; index < size(); ++index) {
        if (QAnyStringView::compare(step.key, QUtf8StringView(key(index)), Qt::CaseInsensitive) == 0)
            return index;
    }
    return std::nullopt;
}

Cell JsonMembers::find(const std::vector<PathStep>& steps, std::size_t first)
{
    constexpr Cell absent{{}, Cell::Absent};
    const std::optional<std::size_t> index = indexOf(steps.at(first));
    if (!index)
        return absent;
    const Cell cell = value(*index);
    if (first + 1 == steps.size() || cell.state == Cell::Null)
        return cell;
    if (!m_inner)
        m_inner = std::make_unique<JsonMembers>();
    return cell.state == Cell::Literal && m_inner->split(cell.text) ? m_inner->find(steps, first + 1) : absent;
}

} // namespace mergedesk
