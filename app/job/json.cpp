#include "job/json.h"

#include "values/error.h"
#include "values/names.h"

namespace mergedesk {
namespace {

constexpr std::size_t deepestJson = 32;
constexpr std::size_t shortLine = 100;

// nlohmann's own builder would round decimals and let a repeated key win silently.
class JsonBuilder : public Json::json_sax_t {
public:
    Json root;

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t /*value*/, const string_t& text) override
    {
        // The parser puts the locale's decimal mark into its copy of the text.
        return add(numberJson(QString::fromStdString(text).replace(u',', u'.')));
    }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        if (m_open.back()->contains(name))
            throw InvalidError(
                Tr::tr("%1 appears twice in one object.").arg(quotedValue(QString::fromStdString(name))));
        m_key = name;
        return true;
    }

    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override
    {
        // The rest of the message quotes the text, which could be a password.
        const QString message = QString::fromUtf8(error.what()).section(u"] "_s, 1).section(u"; last read"_s, 0, 0);
        throw InvalidError(Tr::tr("This is not valid JSON: %1").arg(message));
    }

private:
    Json& place(Json value)
    {
        if (m_open.empty())
            return root = std::move(value);
        Json& parent = *m_open.back();
        return parent.is_array() ? parent.emplace_back(std::move(value)) : parent[m_key] = std::move(value);
    }
    bool add(Json value)
    {
        place(std::move(value));
        return true;
    }
    bool open(Json value)
    {
        if (m_open.size() == deepestJson)
            throw InvalidError(Tr::tr("The JSON is nested more than %1 levels deep.").arg(deepestJson));
        m_open.push_back(&place(std::move(value)));
        return true;
    }
    bool close()
    {
        m_open.pop_back();
        return true;
    }

    std::vector<Json*> m_open;
    std::string m_key;
};

std::string printed(const Json& json, const std::string& indent)
{
    if (json.is_binary())
        return numberText(json).toStdString();
    if (!json.is_structured())
        return json.dump();
    const std::string inner = indent + "  ";
    std::string oneLine;
    std::string lines;
    bool flat = !indent.empty();
    for (const auto& [key, value] : json.items()) {
        const std::string entry = (json.is_object() ? Json(key).dump() + ": " : "") + printed(value, inner);
        oneLine.append(oneLine.empty() ? "" : ", ").append(entry);
        lines.append(lines.empty() ? "\n" : ",\n").append(inner).append(entry);
        flat = flat && !value.is_structured();
    }
    const bool fits = flat && (oneLine.size() <= shortLine || json.is_object());
    const std::string body = fits || json.empty() ? oneLine : lines + '\n' + indent;
    return json.is_object() ? '{' + body + '}' : '[' + body + ']';
}

} // namespace

Json parseJson(const QByteArray& text)
{
    JsonBuilder builder;
    Json::sax_parse(text.begin(), text.end(), &builder);
    return std::move(builder.root);
}

QByteArray printJson(const Json& json)
{
    return QByteArray::fromStdString(printed(json, "") + '\n');
}

QString numberText(const Json& json)
{
    if (!json.is_binary())
        return QString::fromStdString(json.dump());
    return QString::fromStdString(std::string(json.get_binary().begin(), json.get_binary().end()));
}

Json numberJson(const QString& text)
{
    const std::string digits = text.toStdString();
    return Json::binary(std::vector<std::uint8_t>(digits.begin(), digits.end()));
}

} // namespace mergedesk
