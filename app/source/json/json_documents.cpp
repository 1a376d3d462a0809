#include "source/json/json_documents.h"

#include "values/ascii.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/json_text.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// Whether the text has one document a line. Files are often named for the other kind, so the start of the content is
/// checked too.
bool isByLines(std::string_view start, bool namedSo)
{
    const std::size_t end = start.find_first_of("\r\n");
    const std::string_view first = trimmed(start.substr(0, end));
    const std::string_view rest = end == std::string_view::npos ? std::string_view() : trimmed(start.substr(end));
    if (first == "{" || first == "[" || first.starts_with("[{") || first == "[]")
        return false;
    return namedSo || (first.starts_with('{') && rest.starts_with('{') && first.ends_with('}'));
}

/// A single object may be the one record, or a wrapper around a list of them. The wanted fields tell which: the records
/// are whichever has all the wanted fields that the other has, and more.
QString pathInsideWrapper(const InputFile& file, const FileSettings& settings, const FileHints& hints,
                          std::string_view start)
{
    QSet<QString> wanted;
    for (const QString& name : hints.names)
        wanted << looseName(name);
    for (const QString& path : hints.paths)
        wanted << looseName(parsePath(path).front().key);
    const auto wantedOf = [&](const QSet<QString>& keys) {
        QSet<QString> loose;
        for (const QString& key : keys)
            loose << looseName(key);
        return loose & wanted;
    };
    const JsonOutline outline = JsonRecords({file, settings.encoding}, {}).outline();
    static const QRegularExpression geoJson(uR"("type"\s*:\s*"FeatureCollection")"_s);
    if (outline.keys.contains(u"features"_s) && !wanted.contains(u"features"_s) && toQString(start).contains(geoJson))
        return u"$.features"_s;

    const QSet<QString> outer = wantedOf(outline.keys);
    QStringList paths;
    bool certain = true;
    for (const JsonList& list : outline.lists) {
        const QSet<QString> inner = wantedOf(list.keys);
        if (inner != outer && outer.contains(inner))
            continue;
        paths << list.path;
        certain = outer.isEmpty() || (inner != outer && inner.contains(outer));
    }
    // An empty page may share a name, such as id, with the records that it lacks.
    if (outline.lists.empty() && outer.size() == 1 && wanted.size() > 1) {
        paths = outline.emptyLists;
        paths.removeIf([&](const QString& path) { return wanted.contains(looseName(parsePath(path).front().key)); });
        certain = paths.isEmpty();
    }
    if (paths.size() > 1 || !certain)
        file.refuse({ErrorCode::AmbiguousSource,
                     Tr::tr("The records could be at any of %1, or at $ if the whole object is the one record.")
                         .arg(paths.join(u", ")),
                     {},
                     Remedy::Path});
    return paths.value(0);
}

} // namespace

FileSettings recogniseJson(const InputFile& file, FileSettings settings, const FileHints& hints, QStringList& notices)
{
    TextReader reader(file, settings.encoding);
    settings.encoding = reader.encoding();
    std::string text;
    while (text.size() < Batch::fullBytes / 2 && reader.append(text)) {
    }
    const std::string_view start = trimmed(text);
    if (start.empty())
        file.refuse({ErrorCode::MalformedFile, Tr::tr("The file is empty.")});
    const std::size_t firstKey = std::min(start.find_first_not_of("[{\" \t\r\n"), start.size());
    if (start.substr(firstKey).starts_with(reasonField))
        settings.path.clear();
    const bool hasPath = !settings.path.isEmpty() && settings.path != u"$";
    const bool byLines = !hasPath && isByLines(start, settings.format == u"jsonl");
    settings.format = byLines ? QStringLiteral("jsonl") : QStringLiteral("json");
    if (!byLines && settings.path.isEmpty()) {
        settings.path = pathInsideWrapper(file, settings, hints, start);
        if (!settings.path.isEmpty())
            notices << withAdvice(Tr::tr("%1: The records are taken from %2.").arg(file.name(), settings.path),
                                  Remedy::Path);
    }
    return settings;
}

JsonDocuments::JsonDocuments(const InputFile& file, const FileSettings& recognised)
{
    TextReader text(file, recognised.encoding);
    if (recognised.format == u"jsonl")
        m_lines = std::make_unique<LineReader>(std::move(text));
    else
        m_records = std::make_unique<JsonRecords>(std::move(text), recognised.path);
}

std::string_view JsonDocuments::nextLine()
{
    for (std::string_view line; !(line = m_lines->next()).empty();) {
        takePrefix(line, "\ufeff"); // Concatenated files have a byte-order mark in the middle.
        if (line = trimmed(line); !line.empty())
            return line;
    }
    return {};
}

bool JsonDocuments::next()
{
    try {
        return readNext();
    } catch (const std::bad_alloc&) {
        reader().file().refuse(
            {ErrorCode::LimitExceeded,
             Tr::tr("There is not enough memory for this document, which may be a wrapper around the records."),
             {},
             Remedy::Path},
            line());
    }
}

bool JsonDocuments::readNext()
{
    m_text = m_lines ? nextLine() : m_records->next();
    m_fault.clear();
    if (m_text.empty() || (m_text.starts_with('{') && m_members.split(m_text)))
        return !m_text.empty();
    const QString shown = quotedValue(toQString(m_text.substr(0, 400)));
    if (isJson(m_text)) {
        m_fault = Tr::tr("%1 is not a JSON object.").arg(shown);
        return true;
    }
    m_fault = Tr::tr("%1 is not valid JSON.").arg(shown);
    if (std::ranges::count(m_text, '[') + std::ranges::count(m_text, '{') > deepestJson)
        m_fault = Tr::tr("%1 is not valid JSON, or nests deeper than the limit of %2.")
                      .arg(shown, QString::number(deepestJson));
    if (m_records)
        reader().file().refuse({ErrorCode::MalformedFile, m_fault}, line());
    return true;
}

} // namespace mergedesk
