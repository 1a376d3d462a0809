#include "db/postgresql/postgresql_copy.h"

#include "db/forms.h"

#include <charconv>

namespace mergedesk {
namespace {

void appendUnescaped(std::string& out, std::string_view text)
{
    for (std::size_t at = 0; (at = text.find('\\')) != std::string_view::npos; text.remove_prefix(at + 2)) {
        out.append(text.data(), at);
        const std::size_t control = std::string_view("btnvfr").find(text[at + 1]);
        out += control == std::string_view::npos ? text[at + 1] : char('\b' + control);
    }
    out += text;
}

/// The server sends every digit, but changes to an exponent at other sizes than the canonical text does.
template <typename Float>
void appendRespelt(std::string& out, std::string_view text)
{
    Float number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc())
        appendFloat(out, number);
    else
        out += text;
}

void appendCopyValue(std::string& out, std::string_view text, const ColumnType& type, bool escaped)
{
    if (type.padded)
        text = text.substr(0, text.find_last_not_of(' ') + 1);
    if (type.kind == Kind::Boolean)
        out += text == "t" ? "true" : "false";
    else if (type.kind == Kind::Float)
        type.precision == 24 ? appendRespelt<float>(out, text) : appendRespelt<double>(out, text);
    else if (type.kind == Kind::TimestampTz)
        appendInUtc(out, text);
    else if (escaped)
        appendUnescaped(out, text);
    else
        out += text;
}

} // namespace

CopyReader::CopyReader(const std::vector<Field>& fields)
{
    for (const Field& field : fields) {
        const Kind kind = field.type.kind;
        if (field.type.padded || kind == Kind::Boolean || kind == Kind::Float || kind == Kind::TimestampTz)
            m_respelt.push_back(m_types.size());
        m_types.push_back(field.type);
    }
}

void CopyReader::addLine(std::string_view line, Batch& batch)
{
    std::size_t backslash = line.find('\\');
    if (m_respelt.empty() && backslash == std::string_view::npos) {
        batch.addSplit(line, '\t', Cell::Given);
        return;
    }
    const std::size_t width = m_types.size();
    m_raw.reset(width);
    m_raw.addSplit(line, '\t', Cell::Given);
    // The cells between those that need work are copied together.
    std::size_t copied = 0;
    auto respelt = m_respelt.begin();
    for (std::size_t column = 0; column < width; ++column) {
        // Each tab before it has been dropped.
        const bool escaped = backslash < m_raw.bytes(0, 0, column + 1).size() + column;
        const bool special = respelt != m_respelt.end() && *respelt == column;
        if (!escaped && !special)
            continue;
        respelt += special ? 1 : 0;
        if (escaped)
            backslash = line.find('\\', m_raw.bytes(0, 0, column + 1).size() + column);
        batch.addCells(m_raw, 0, copied, column - copied);
        copied = column + 1;
        if (const std::string_view text = m_raw.at(0, column).text; escaped && text == "\\N") {
            batch.addNull();
        } else {
            appendCopyValue(batch.buffer(), text, m_types[column], escaped);
            batch.endCell();
        }
    }
    batch.addCells(m_raw, 0, copied, width - copied);
}

} // namespace mergedesk
