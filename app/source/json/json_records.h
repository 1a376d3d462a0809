#pragma once

#include "source/json/json_path.h"
#include "source/text_reader.h"

#include <QSet>

namespace mergedesk {

/// An array inside an object that may hold the file's records.
struct JsonList {
    QString path;
    /// Those of its first objects.
    QSet<QString> keys;
};

/// A file that is a single object.
struct JsonOutline {
    QSet<QString> keys;
    std::vector<JsonList> lists;
    /// The paths of its own members that are empty arrays.
    QStringList emptyLists;
};

/// Cuts a JSON file of any size into its records, which a parser can then take one at a time.
class JsonRecords {
public:
    /// The records are the file's values, or what `path` leads to in each; an array stands for its elements.
    JsonRecords(TextReader text, QString path);

    /// Valid until the next call; empty after the last. Throws Error where the file's structure is broken.
    std::string_view next();
    /// Where the last record starts.
    std::int64_t line() const { return m_recordLine; }
    const TextReader& text() const { return m_text; }

    /// Goes through a file that is a single object, and finds its arrays of objects. Any other file gives none.
    JsonOutline outline();

private:
    char peek();
    bool take(char letter);
    void expect(char letter);
    std::string_view takeValue(bool keep);
    QString takeKey();
    bool refill();
    void enter(const PathStep& step);
    void leave(char closer);
    QSet<QString> takeListKeys();
    bool findLists(const QString& path, int depth, JsonOutline& outline);
    [[noreturn]] void refuseSyntax();

    TextReader m_text;
    QString m_path;
    std::vector<PathStep> m_steps;
    std::string m_buffer;
    /// What lies before this place is no longer needed.
    std::size_t m_start = 0;
    std::size_t m_place = 0;
    std::int64_t m_line = 1;
    std::int64_t m_recordLine = 1;
    /// The closing brackets still to come around the records.
    std::string m_open;
    bool m_inArray = false;
};

} // namespace mergedesk
