#include "source/json/json_records.h"

#include "source/file_limits.h"
#include "source/json/json_members.h"
#include "values/error.h"
#include "values/json_text.h"
#include "values/names.h"

namespace mergedesk {
namespace {

bool isJsonSpace(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

} // namespace

JsonRecords::JsonRecords(TextReader text, QString path)
    : m_text(std::move(text)), m_path(std::move(path)),
      m_steps(parsePath(m_path.chopped(m_path.endsWith(u"[*]") ? 3 : 0)))
{
}

bool JsonRecords::refill()
{
    m_buffer.erase(0, m_start);
    m_place -= std::exchange(m_start, 0);
    if (m_buffer.size() > mostRowBytes)
        m_text.file().refuse(
            {ErrorCode::LimitExceeded,
             Tr::tr("The document is longer than the limit of %1 MB, and may be a wrapper around the records.")
                 .arg(mostRowMegabytes),
             {},
             Remedy::Path},
            m_recordLine);
    while (m_place == m_buffer.size()) {
        if (!m_text.append(m_buffer))
            return false;
    }
    return true;
}

/// The next letter that is not a space; 0 at the end.
char JsonRecords::peek()
{
    for (m_start = m_place; m_place < m_buffer.size() || refill(); m_start = ++m_place) {
        const char letter = m_buffer[m_place];
        if (!isJsonSpace(letter))
            return letter == 0 ? '?' : letter;
        m_line += letter == '\n' ? 1 : 0;
    }
    return 0;
}

bool JsonRecords::take(char letter)
{
    const bool there = peek() == letter;
    m_place += there ? 1 : 0;
    return there;
}

void JsonRecords::expect(char letter)
{
    if (!take(letter))
        refuseSyntax();
}

void JsonRecords::refuseSyntax()
{
    if (peek() == 0)
        m_text.file().refuse(
            {ErrorCode::MalformedFile, Tr::tr("The JSON ends too early. The file may have been cut off.")}, m_line);
    m_text.file().refuse(
        {ErrorCode::MalformedFile,
         Tr::tr("The JSON is not valid at %1.").arg(quotedValue(toQString(m_buffer.substr(m_place, 20))))},
        m_line);
}

/// Finds the value's end by its brackets and quotes alone.
std::string_view JsonRecords::takeValue(bool keep)
{
    if (const char first = peek(); first == 0 || first == ',' || first == ':' || first == ']' || first == '}')
        refuseSyntax();
    m_recordLine = m_line;
    int depth = 0;
    bool quoted = false;
    bool escaped = false;
    for (bool ended = false; !ended; ++m_place) {
        if (m_place == m_buffer.size()) {
            m_start = keep ? m_start : m_place;
            if (!refill() && depth == 0 && !quoted)
                break;
            if (m_place == m_buffer.size())
                refuseSyntax();
        }
        const char letter = m_buffer[m_place];
        if (quoted) {
            quoted = escaped || letter != '"';
            escaped = !escaped && letter == '\\';
            ended = !quoted && depth == 0;
        } else if (letter == '"') {
            quoted = true;
        } else if (letter == '{' || letter == '[') {
            if (++depth > deepestJson)
                m_text.file().refuse(
                    {ErrorCode::LimitExceeded, Tr::tr("The JSON nests deeper than the limit of %1.").arg(deepestJson)},
                    m_line);
        } else if (depth == 0 && (letter == ',' || letter == '}' || letter == ']' || isJsonSpace(letter))) {
            break;
        } else if (letter == '}' || letter == ']') {
            ended = --depth == 0;
        } else if (letter == '\n') {
            ++m_line;
        }
    }
    return {m_buffer.data() + m_start, m_place - m_start};
}

QString JsonRecords::takeKey()
{
    if (peek() != '"')
        refuseSyntax();
    JsonMembers key;
    if (!key.split('[' + std::string(takeValue(true)) + ']'))
        refuseSyntax();
    expect(':');
    return toQString(key.value(0).text);
}

void JsonRecords::enter(const PathStep& step)
{
    const char closer = step.index ? ']' : '}';
    QStringList keys;
    if (take(step.index ? '[' : '{') && !take(closer)) {
        for (std::size_t index = 0; index == 0 || take(','); ++index) {
            const QString key = step.index ? QString() : takeKey();
            if (step.index ? index == step.index : key.compare(step.key, Qt::CaseInsensitive) == 0) {
                m_open += closer;
                return;
            }
            if (keys.size() < 100)
                keys << key;
            takeValue(false);
        }
        expect(closer);
    }
    m_text.file().refuse(
        {ErrorCode::MalformedFile, Tr::tr("There is nothing at the path %1.").arg(m_path) + didYouMean(keys, step.key)},
        m_line);
}

void JsonRecords::leave(char closer)
{
    while (take(',')) {
        if (closer == '}')
            takeKey();
        takeValue(false);
    }
    expect(closer);
}

std::string_view JsonRecords::next()
{
    if (m_inArray) {
        if (take(','))
            return takeValue(true);
        expect(']');
        m_inArray = false;
    }
    for (;;) {
        for (; !m_open.empty(); m_open.pop_back())
            leave(m_open.back());
        if (peek() == 0)
            return {};
        for (const PathStep& step : m_steps)
            enter(step);
        if (peek() == '{')
            return takeValue(true);
        if (peek() != '[' && !m_steps.empty())
            m_text.file().refuse(
                {ErrorCode::MalformedFile, Tr::tr("The path %1 leads to neither an array nor an object.").arg(m_path)},
                m_line);
        expect('[');
        m_inArray = !take(']');
        if (m_inArray)
            return takeValue(true);
    }
}

/// Takes the rest of an array.
QSet<QString> JsonRecords::takeListKeys()
{
    constexpr int sampledObjects = 100;
    QSet<QString> keys;
    for (int count = 0; count < sampledObjects && (count == 0 || take(',')); ++count) {
        if (!take('{')) {
            takeValue(false);
        } else if (!take('}')) {
            for (bool more = true; more; more = keys.size() <= qsizetype(mostColumns) && take(',')) {
                keys << takeKey();
                takeValue(false);
            }
            leave('}');
        }
    }
    leave(']');
    return keys;
}

bool JsonRecords::findLists(const QString& path, int depth, JsonOutline& outline)
{
    constexpr int deepestList = 4;
    constexpr std::size_t mostLists = 10;
    if (take('[')) {
        if (peek() == '{') {
            outline.lists.push_back({path, takeListKeys()});
            return true;
        }
        if (peek() != ']')
            takeValue(false);
        else if (depth == 1)
            outline.emptyLists << path;
        leave(']');
    } else if (depth == deepestList || !take('{')) {
        takeValue(false);
    } else if (!take('}')) {
        for (bool more = true; more; more = take(',')) {
            const QString name = takeKey();
            if (depth == 0)
                outline.keys << name;
            if (outline.lists.size() > mostLists || outline.keys.size() > qsizetype(mostColumns) ||
                !findLists(pathTo(path, name), depth + 1, outline))
                return false;
        }
        expect('}');
    }
    return true;
}

JsonOutline JsonRecords::outline()
{
    JsonOutline found;
    return peek() == '{' && findLists(QStringLiteral("$"), 0, found) && peek() == 0 ? found : JsonOutline();
}

} // namespace mergedesk
