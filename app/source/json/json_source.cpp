#include "source/file_limits.h"
#include "source/json/json_documents.h"
#include "source/readers.h"
#include "values/error.h"
#include "values/failed_rows.h"
#include "values/json_text.h"
#include "values/names.h"

#include <QHash>
#include <QSet>

#include <unordered_map>

namespace mergedesk {
namespace {

struct KeyHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view key) const { return std::hash<std::string_view>()(key); }
};
using KeyIndex = std::unordered_map<std::string, std::size_t, KeyHash, std::equal_to<>>;

/// Finds a member's key in an index. Documents mostly have their keys in one order, so the last one's is tried first.
class KeyFinder {
public:
    /// Null where the index lacks it.
    const std::size_t* find(const KeyIndex& index, std::string_view key, std::size_t member)
    {
        if (member >= m_last.size())
            m_last.resize(member + 1);
        if (m_last[member] == nullptr || m_last[member]->first != key) {
            const auto found = index.find(key);
            m_last[member] = found == index.end() ? nullptr : &*found;
        }
        return m_last[member] == nullptr ? nullptr : &m_last[member]->second;
    }

private:
    std::vector<const KeyIndex::value_type*> m_last;
};

/// What all of a file's documents have between them.
struct JsonSchema {
    FileSettings settings;
    /// The keys, then the paths.
    std::vector<Field> fields;
    KeyIndex fieldOfKey;
    /// The field that holds a document's unused members as one object, where there are very many.
    std::optional<std::size_t> unusedField;
    std::vector<std::vector<PathStep>> paths;
    QMap<QString, FieldFormat> fieldFormats;
    QStringList notices;
};

/// A failed-rows file gives the reason for a broken line in a document of its own.
bool holdsOnlyAReason(const JsonMembers& members)
{
    return members.size() > 0 && members.key(0) == reasonField &&
           (members.size() == 1 || (members.size() == 2 && members.key(1) == formatsField));
}

QMap<QString, FieldFormat> formatsIn(const JsonMembers& members)
{
    for (std::size_t member = 0; member < members.size(); ++member) {
        if (members.key(member) == formatsField && !members.value(member).text.empty())
            return readFormats(members.value(member).text);
    }
    return {};
}

/// Counts the keys of every document. Those that differ only as looseName() allows are one field, unless a document
/// or the job has both, as with "id" and "_id".
class KeyCensus {
public:
    /// False where there are too many keys.
    bool add(const JsonMembers& members)
    {
        m_documents += holdsOnlyAReason(members) ? 0 : 1;
        ++m_turn;
        for (std::size_t member = 0; member < members.size() && m_keys.size() <= mostColumns; ++member) {
            const std::size_t index = indexOf(members.key(member), member);
            Key& key = m_keys[index];
            Key& first = m_keys[key.first];
            if (key.turn == m_turn)
                continue;
            first.apart = first.apart || first.groupTurn == m_turn;
            key.turn = first.groupTurn = m_turn;
            ++key.count;
        }
        return m_keys.size() <= mostColumns;
    }

    std::int64_t documents() const { return m_documents; }

    void fill(JsonSchema& schema, const QStringList& hints)
    {
        for (const Key& key : m_keys) {
            Key& first = m_keys[key.first];
            first.apart = first.apart || (&key != &first && hints.contains(key.name) && hints.contains(first.name));
        }
        std::vector<std::size_t> fieldOf;
        std::vector<std::int64_t> counts;
        for (const Key& key : m_keys) {
            const bool joins = key.first < fieldOf.size() && !m_keys[key.first].apart;
            fieldOf.push_back(joins ? fieldOf[key.first] : counts.size());
            if (!joins) {
                schema.fields.push_back({key.name, {}});
                counts.push_back(0);
            }
            counts[fieldOf.back()] += key.count;
            schema.fields[fieldOf.back()].optional = counts[fieldOf.back()] < m_documents;
        }
        for (const auto& [key, index] : m_index)
            schema.fieldOfKey[key] = fieldOf[index];
    }

private:
    struct Key {
        QString name;
        /// The first key of the same loose name, which keeps `apart` and `groupTurn` for them all.
        std::size_t first = 0;
        std::int64_t count = 0;
        std::int64_t turn = 0;
        std::int64_t groupTurn = 0;
        bool apart = false;
    };

    std::size_t indexOf(std::string_view key, std::size_t member)
    {
        if (const std::size_t* known = m_finder.find(m_index, key, member))
            return *known;
        const QString name = toQString(key);
        const std::size_t first = m_firstOfLoose.value(looseName(name), m_keys.size());
        m_firstOfLoose[looseName(name)] = first;
        m_index.emplace(key, m_keys.size());
        m_keys.push_back({name, first});
        return m_keys.size() - 1;
    }

    std::vector<Key> m_keys;
    KeyIndex m_index;
    KeyFinder m_finder;
    QHash<QString, std::size_t> m_firstOfLoose;
    std::int64_t m_documents = 0;
    std::int64_t m_turn = 0;
};

/// Each row has a cell for each field. Documents whose keys are data, such as dates, would take quadratic time.
void gatherUnusedFields(const InputFile& file, const FileHints& hints, JsonSchema& schema)
{
    constexpr std::size_t mostApart = 2000; // As many columns as the widest tables have.
    if (schema.fields.size() <= mostApart || hints.names.isEmpty())
        return;
    QSet<QString> wanted{looseName(toQString(reasonField)), looseName(toQString(formatsField))};
    for (const QString& name : hints.names)
        wanted << looseName(name);
    for (const std::vector<PathStep>& path : schema.paths)
        wanted << looseName(path.front().key);
    std::vector<Field> fields{{u"mergedesk_unused"_s, {}, false, true}};
    std::vector<std::size_t> newIndex;
    for (const Field& field : schema.fields) {
        const bool used = wanted.contains(looseName(field.name));
        newIndex.push_back(used ? fields.size() : 0);
        if (used)
            fields.push_back(field);
    }
    for (auto& [key, field] : schema.fieldOfKey)
        field = newIndex[field];
    schema.notices << Tr::tr("%1: The documents have %2 different fields. Those that the job does not use are kept "
                             "together as %3.")
                          .arg(file.name(), QString::number(schema.fields.size()), fields.front().name);
    schema.fields = std::move(fields);
    schema.unusedField = 0;
}

JsonSchema readSchema(const InputFile& file, const FileSettings& settings, const FileHints& hints)
{
    JsonSchema schema;
    std::vector<Field> pathFields;
    for (const QString& path : hints.paths) {
        if (namesOf(pathFields).contains(path))
            continue;
        pathFields.push_back({path, {}});
        if (schema.paths.emplace_back(parsePath(path)).empty())
            throw InvalidError(Tr::tr("The path %1 names no field.").arg(quotedValue(path)));
    }
    schema.settings = recogniseJson(file, settings, hints, schema.notices);
    KeyCensus census;
    std::vector<bool> found(pathFields.size());
    for (JsonDocuments documents(file, schema.settings); documents.next();) {
        if (!documents.fault().isEmpty())
            continue;
        if (!census.add(documents.members()))
            file.refuse({ErrorCode::LimitExceeded,
                         Tr::tr("The documents have more than the limit of %1 fields.").arg(mostColumns)},
                        documents.line());
        if (schema.fieldFormats.isEmpty())
            schema.fieldFormats = formatsIn(documents.members());
        for (std::size_t path = 0; path < pathFields.size() && !holdsOnlyAReason(documents.members()); ++path) {
            if (found[path] && pathFields[path].optional)
                continue;
            const bool absent = documents.members().find(schema.paths[path]).state == Cell::Absent;
            pathFields[path].optional = pathFields[path].optional || absent;
            found[path] = found[path] || !absent;
        }
    }
    census.fill(schema, hints.names);
    gatherUnusedFields(file, hints, schema);
    // Failed rows name the fields that only the other rows had, and a file with no documents has any field.
    for (const QString& name :
         census.documents() == 0 && schema.fieldFormats.isEmpty() ? hints.names : schema.fieldFormats.keys()) {
        const auto isIt = [loose = looseName(name)](const Field& field) { return looseName(field.name) == loose; };
        if (!isPath(name) && std::ranges::none_of(schema.fields, isIt))
            schema.fields.push_back({name, {}, false, true});
    }
    for (std::size_t path = 0; path < pathFields.size(); ++path) {
        if (!found[path] && census.documents() > 0)
            schema.notices << Tr::tr("%1: No document has anything at %2.").arg(file.name(), pathFields[path].name);
        schema.fields.push_back(pathFields[path]);
    }
    if (schema.fields.empty())
        schema.fields.push_back({QStringLiteral("column1"), {}, false, true});
    return schema;
}

class JsonSource : public Source {
public:
    JsonSource(const InputFile& file, std::shared_ptr<const JsonSchema> schema)
        : m_schema(std::move(schema)), m_documents(file, m_schema->settings)
    {
    }

    const std::vector<Field>& fields() const override { return m_schema->fields; }
    double progress() const override { return m_documents.reader().progress(); }
    FileSettings recognised() const override { return m_schema->settings; }
    QStringList notices() const override { return m_schema->notices; }
    QMap<QString, FieldFormat> fieldFormats() const override { return m_schema->fieldFormats; }
    std::unique_ptr<Source> reopen() const override
    {
        return std::make_unique<JsonSource>(m_documents.reader().file(), m_schema);
    }

    bool read(SourceBatch& batch) override
    {
        batch.clear(fields().size());
        while (!batch.rows.full() && m_documents.next()) {
            QString fault = m_documents.fault();
            if (fault.isEmpty() && holdsOnlyAReason(m_documents.members()))
                continue;
            if (fault.isEmpty())
                fault = addDocument(batch.rows);
            if (!fault.isEmpty()) {
                batch.faults.push_back({batch.rows.rows(), -1, {ErrorCode::MalformedRow, fault}});
                addBrokenLine(m_documents.text(), batch.rows);
            }
            batch.lines.push_back(m_documents.line());
        }
        return !batch.rows.empty();
    }

private:
    QString addDocument(Batch& rows)
    {
        JsonMembers& members = m_documents.members();
        m_cells.assign(fields().size() - m_schema->paths.size(), {{}, Cell::Absent});
        m_unused.clear();
        for (std::size_t member = 0; member < members.size(); ++member) {
            const std::size_t* field = m_finder.find(m_schema->fieldOfKey, members.key(member), member);
            if (field == nullptr)
                m_documents.reader().file().refuse(
                    {ErrorCode::FileError, Tr::tr("The file changed while it was being read.")});
            if (*field == m_schema->unusedField)
                addUnused(members.key(member), members.value(member));
            else if (std::exchange(m_cells[*field], members.value(member)).state != Cell::Absent)
                return Tr::tr("The document has %1 twice.").arg(quotedValue(toQString(members.key(member))));
        }
        if (m_schema->unusedField && !m_unused.empty())
            m_cells[*m_schema->unusedField] = {m_unused += '}', Cell::Literal};
        for (const Cell cell : m_cells)
            rows.add(cell);
        for (const std::vector<PathStep>& path : m_schema->paths)
            rows.add(members.find(path));
        return {};
    }

    void addUnused(std::string_view key, Cell value)
    {
        m_unused += m_unused.empty() ? '{' : ',';
        appendJsonString(key, m_unused);
        m_unused += ':';
        if (value.state == Cell::Given)
            appendJsonString(value.text, m_unused);
        else
            m_unused += value.given() ? value.text : "null";
    }

    std::shared_ptr<const JsonSchema> m_schema;
    JsonDocuments m_documents;
    KeyFinder m_finder;
    std::vector<Cell> m_cells;
    std::string m_unused;
};

} // namespace

std::unique_ptr<Source> openJson(const InputFile& file, const FileSettings& settings, const FileHints& hints)
{
    return std::make_unique<JsonSource>(file, std::make_shared<JsonSchema>(readSchema(file, settings, hints)));
}

} // namespace mergedesk
