#pragma once

#include "source/json/json_members.h"
#include "source/json/json_records.h"
#include "source/source.h"

namespace mergedesk {

/// Fills in whether a JSON file is read by lines, its encoding, and the path to records that lie inside one object.
FileSettings recogniseJson(const InputFile& file, FileSettings settings, const FileHints& hints, QStringList& notices);

/// The documents of a JSON or JSON Lines file, one at a time.
class JsonDocuments {
public:
    JsonDocuments(const InputFile& file, const FileSettings& recognised);

    /// False after the last. A broken line has a fault; a broken array is an Error.
    bool next();
    JsonMembers& members() { return m_members; }
    /// Why the document's members cannot be used.
    const QString& fault() const { return m_fault; }
    std::string_view text() const { return m_text; }
    std::int64_t line() const { return m_lines ? m_lines->number() : m_records->line(); }
    const TextReader& reader() const { return m_lines ? m_lines->text() : m_records->text(); }

private:
    bool readNext();
    std::string_view nextLine();

    std::unique_ptr<LineReader> m_lines;
    std::unique_ptr<JsonRecords> m_records;
    JsonMembers m_members;
    std::string_view m_text;
    QString m_fault;
};

} // namespace mergedesk
