#pragma once

#include <QString>
#include <QStringList>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace mergedesk {

/// Values travel as text, in one canonical form per kind ("its kind's form"). Cursors and converters produce that form,
/// and loaders take it.
enum class Kind : std::uint8_t {
    Text,        ///< As it is.
    Integer,     ///< -12
    Decimal,     ///< -12.50: no exponent, and exactly `scale` decimals where the type has a scale.
    Float,       ///< The shortest text that reads back exactly; NaN, Infinity, -Infinity.
    Boolean,     ///< true, false
    Date,        ///< 2024-01-31
    Time,        ///< 13:45:00, with a fraction where there is one, less its trailing zeros.
    Timestamp,   ///< 2024-01-31 13:45:00.25
    TimestampTz, ///< 2024-01-31 13:45:00.25+00:00, in UTC unless the type keeps offsets.
    Binary,      ///< \x0a1f
    Uuid,        ///< Lower case, with hyphens.
    Json,        ///< As it is, once it parses.
    Any,         ///< A column that holds whatever it is given, such as SQLite's untyped ones.
    Other,       ///< Only the server can read it: arrays, intervals, geometry.
};

/// What a column can hold exactly.
struct ColumnType {
    static constexpr int unlimited = -1;
    enum class Unit : std::uint8_t { Characters, Utf8Bytes, Utf16Units };

    Kind kind = Kind::Text;
    /// As the server writes it, such as "varchar(40)". Empty where the dialect is to choose.
    QString sql;

    /// Text in `unit`s, Binary in bytes.
    std::int64_t length = unlimited;
    Unit unit = Unit::Characters;
    /// The server pads values to `length` or strips their padding, so trailing spaces mean nothing.
    bool padded = false;
    /// The character set of a column that cannot hold every character, such as "windows-1252".
    QString encoding;
    /// The only values allowed, for an enumeration.
    QStringList labels;

    /// Decimal: digits in all. Float: 24 or 53 bits.
    int precision = unlimited;
    /// Decimal: digits after the point. Times: digits of a second.
    int scale = unlimited;
    /// Integer only.
    std::int64_t minimum = std::numeric_limits<std::int64_t>::min();
    std::uint64_t maximum = std::numeric_limits<std::int64_t>::max();
    /// Times: the step that values must fall on, where `scale` cannot say it (60 s, or 1/300 s).
    enum class Tick : std::uint8_t { Scale, Minute, ThreeHundredth } tick = Tick::Scale;
    /// Dates and timestamps: the range in the kind's own form, where it is narrower than years 1 to 9999.
    QString earliest;
    QString latest;

    /// Time: the longest value in seconds, where that is a day or more. A longer one may be negative too.
    int longestTime = 0;
    /// Dates and timestamps: years before 1 and after 9999 are values of this type.
    bool allowsWideYears = false;
    /// 0000-00-00 is a value of this type, as is 0 of an Integer whose minimum is higher.
    bool allowsZero = false;
    /// Dates and timestamps: dates that no calendar has, such as 2024-00-00 or 2024-02-31, are values of this type.
    bool allowsZeroParts = false;
    bool allowsInvalidDays = false;

    /// Integer: the server stores BOOLEAN as this type, so it accepts yes and no.
    bool takesBooleans = false;
    /// Decimal: it is stored as a float, so two texts may stand for one value.
    bool approximate = false;
    /// Other: empty text is a value, and not a missing one.
    bool allowsEmpty = false;
    /// The server stores values that break the declaration.
    bool advisory = false;
    bool keepsOffset = false;
    /// Decimal: each value has a scale of its own, so the zeros that end it are kept.
    bool keepsScale = false;
    /// NaN and the infinities are values of this type.
    bool allowsInfinity = false;
    bool allowsNul = true;
    bool emptyIsNull = false;
    /// Money inside an Other: the server reads a comma as its decimal mark.
    bool decimalComma = false;

    /// For an Other whose text holds further values: the type of each member of a record, or the one type of an array's
    /// elements or a range's bounds.
    enum class Nesting : std::uint8_t { None, Record, Array, Range } nesting = Nesting::None;
    std::vector<ColumnType> members;

    bool isNumber() const { return kind == Kind::Integer || kind == Kind::Decimal || kind == Kind::Float; }
    bool isTime() const { return kind >= Kind::Date && kind <= Kind::TimestampTz; }
    /// Whether a value has a time with a zone, at any depth.
    bool hasZone() const { return kind == Kind::TimestampTz || std::ranges::any_of(members, &ColumnType::hasZone); }
    bool operator==(const ColumnType&) const = default;

    /// The kind with no limits of its own.
    static ColumnType of(Kind kind)
    {
        ColumnType type;
        type.kind = kind;
        return type;
    }
};

/// What to do with a value that a column cannot hold exactly.
enum class Fit : std::uint8_t { Exact, Round, Truncate };

/// One column of a source.
struct Field {
    QString name;
    ColumnType type;
    /// A database declared the type, so values come in the canonical form of their Kind. A file's fields are Text, in
    /// any format.
    bool typed = false;
    /// Some rows may lack the field.
    bool optional = false;

    bool operator==(const Field&) const = default;
};

} // namespace mergedesk
