#pragma once

#include <QStringList>

#include <optional>
#include <vector>

// A random merge, and what the manual says that it must do, worked out in memory with none of the engine's code.
namespace model {

/// One representation for each value; none for NULL.
using Text = std::optional<QString>;
using Row = std::vector<Text>;

enum class Type : std::uint8_t { Integer, Decimal, ExactText, AnyCaseText, Boolean, Date, Timestamp };

struct Column {
    Type type = Type::Integer;
    bool required = false;
    Text fallback;
    /// A CHECK rules it out.
    Text forbidden;
    /// The table `parent` holds these, and a foreign key leads there.
    std::optional<QStringList> parents;

    bool inserted = true;
    bool updated = true;
    bool compared = true;
    bool keptOnNull = false;

    bool isText() const { return type == Type::ExactText || type == Type::AnyCaseText; }
    bool isMapped() const { return inserted || updated; }
};

struct Given {
    Text value;
    /// As a person might write it in a file.
    Text fieldFormat;
    /// The column cannot hold it.
    bool bad = false;
    /// A document lacks it.
    bool absent = false;
};

struct SourceRow {
    std::vector<Given> cells;
    QString flag;
};

/// The column holds something other than `unlike`, and not NULL.
struct Filter {
    std::size_t column = 0;
    Text unlike;
    bool onTarget = false;
};

struct Case {
    /// The first `keys` of them are matched on.
    std::vector<Column> columns;
    std::size_t keys = 1;
    enum Index : std::uint8_t { Primary, Unique, NoIndex } index = Primary;
    /// The columns of another unique index.
    std::vector<std::size_t> unique;
    /// A CHECK asks for a value in one of these.
    std::vector<std::size_t> oneOf;
    /// The keys that the table `child` refers to.
    std::vector<Row> children;
    bool childrenCascade = false;
    /// The server ignores the spaces that end a text when it compares.
    bool padsText = false;
    std::vector<Row> table;

    enum Origin : std::uint8_t { Csv, Documents, Table, Query, OtherDatabase } origin = Csv;
    std::vector<SourceRow> source;

    QString onError;
    QString duplicates;
    QString nullKey;
    bool updatesAllMatches = false;
    bool inserts = true;
    bool updates = true;
    bool deletes = false;
    std::optional<Filter> insertFilter;
    std::optional<Filter> updateFilter;
    std::optional<Filter> deleteFilter;
    int maxPercent = 100;
    bool flagged = false;
    bool flagsMustMatch = false;
    int commitSize = 0;
    bool asStatements = false;

    bool isFile() const { return origin == Csv || origin == Documents; }
};

struct Result {
    int exitCode = 0;
    /// A guard stopped the run, so the outcomes are not settled.
    bool guarded = false;
    /// Some row wants a unique value that another gives up.
    bool orderMatters = false;
    QStringList outcomes;
    int missing = 0;
    /// Missing rows that a child keeps in the table.
    int held = 0;
    std::vector<Row> table;
};

Case randomCase(quint32 seed, bool padsText);
Result merge(const Case& given);

/// Whether the server takes the rows for equal in these columns. NULL is equal to NULL.
bool alike(const Case& given, const std::vector<std::size_t>& columns, const Row& one, const Row& other);
std::vector<std::size_t> keyColumns(const Case& given);
/// Whether a unique index on these columns would refuse the two.
bool collide(const Case& given, const std::vector<std::size_t>& columns, const Row& one, const Row& other);
/// NOT NULL, CHECK and the foreign keys.
bool keepsRules(const Case& given, const Row& row);
Row valuesOf(const SourceRow& row);

} // namespace model
