#pragma once

#include <QMap>
#include <QString>

#include <cstdint>

namespace mergedesk {

enum class DateOrder : std::uint8_t { Unknown, DayFirst, MonthFirst };

/// How one field writes the values that could be read in two ways.
struct FieldFormat {
    /// The decimal mark, or 0 where it is not known.
    char decimal = 0;
    DateOrder order = DateOrder::Unknown;

    bool operator==(const FieldFormat&) const = default;
};

/// What it takes to write a source's rows so that they read back the same.
struct SourceLayout {
    /// csv, json, jsonl or xlsx; empty for a table or query.
    QString format;
    QString separator;
    /// By field name.
    QMap<QString, FieldFormat> fieldFormats;

    bool hasDocuments() const { return format.startsWith(u"json"); }
};

} // namespace mergedesk
