#pragma once

#include "sql/table.h"
#include "values/batch.h"

#include <QMap>
#include <QStringList>

#include <optional>
#include <vector>

// A job as its file states it, with ${parameters} still in place. docs/job.md describes each setting.
namespace mergedesk {

/// How to read a file. An empty setting is recognised from the file.
struct FileSettings {
    /// csv, json, jsonl or xlsx.
    QString format;
    QString encoding;
    QString separator;
    /// From 1; 0 means that there is no header.
    std::optional<int> headerRow;
    /// Text that stands for NULL.
    std::optional<QString> null;
    bool trim = false;
    QString decimal;
    QString sheet;
    QString range;
    /// Where a JSON file's records are.
    QString path;
    /// What to do with a last row that looks like a total.
    enum class TotalRow : std::uint8_t { Fail, Skip, Keep } totalRow = TotalRow::Fail;

    bool operator==(const FileSettings&) const = default;
};

/// A file, a table or a query.
struct SourceSpec {
    QString file;
    FileSettings settings;
    QString connection;
    TableName table;
    QString where;
    QString query;

    bool isFile() const { return !file.isEmpty(); }
    bool isSet() const { return isFile() || !connection.isEmpty(); }
    bool operator==(const SourceSpec&) const = default;
};

struct DefinedColumn {
    QString name;
    QString type;
    bool nullable = true;
    bool identity = false;
    bool computed = false;

    bool operator==(const DefinedColumn&) const = default;
};

/// The target as last seen, for work without a connection.
struct Definition {
    std::vector<DefinedColumn> columns;
    QStringList primaryKey;

    bool operator==(const Definition&) const = default;
};

struct TargetSpec {
    QString connection;
    TableName table;
    QString tableFrom;
    QString hints;
    std::optional<Definition> definition;
    /// Accepts a table whose writes a rollback cannot undo.
    bool allowNoRollback = false;

    bool operator==(const TargetSpec&) const = default;
};

/// A value written in the job, which keeps its JSON type.
struct Constant {
    enum Type : std::uint8_t { Text, Number, Boolean, Null };
    QString text;
    Type type = Text;
    /// For text that a query gave: the kind whose form it is in.
    Kind kind = Kind::Text;

    bool operator==(const Constant&) const = default;
};

struct ColumnMapping {
    /// "*" stands for every column not otherwise listed, by name.
    QString target;
    /// At most one of these three. With none, the source field of the target's name.
    QString source;
    std::optional<Constant> value;
    QString expression;

    bool insert = true;
    bool update = true;
    std::optional<bool> compare;
    QString format;
    Fit fit = Fit::Exact;
    bool keepOnNull = false;
    /// A source field with the value that the target must still hold, or the row fails as a conflict.
    QString expect;

    bool isRest() const { return target == u"*"; }
    bool operator==(const ColumnMapping&) const = default;
};

enum class Comparator : std::uint8_t {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Like,
    Between,
    IsNull,
    IsNotNull,
};

/// As SQL and the job file write it.
QString comparatorText(Comparator comparator);

struct KeyPart {
    QString target;
    Comparator op = Comparator::Equal;
    /// Empty means whatever `columns` maps onto the target.
    QString source;
    QString source2;

    bool operator==(const KeyPart&) const = default;
};

struct Action {
    bool enabled = true;
    QString where;

    bool operator==(const Action&) const = default;
};

struct DeleteAction {
    bool enabled = false;
    QString where;
    double maxPercent = 50;
    bool cascade = false;
    /// Column to SQL expression. Where there are any, missing rows are marked instead of deleted.
    QMap<QString, QString> set;

    bool operator==(const DeleteAction&) const = default;
};

struct Operation {
    QString field = QStringLiteral("flagfield");
    QString insert = QStringLiteral("new");
    QString update = QStringLiteral("changed");
    QString remove = QStringLiteral("deleted");
    QString skip = QStringLiteral("identical");
    bool lookup = false;

    bool operator==(const Operation&) const = default;
};

struct LookupPair {
    QString column;
    QString field;

    bool operator==(const LookupPair&) const = default;
};

struct Lookup {
    enum class GuidCase : std::uint8_t { Keep, Lower, Upper };

    QString connection;
    TableName table;
    std::vector<LookupPair> on;
    /// Empty means every column, under its own name.
    std::vector<LookupPair> output;
    bool passNoMatch = false;
    GuidCase guidCase = GuidCase::Keep;

    bool operator==(const Lookup&) const = default;
};

enum class StepType : std::uint8_t { Merge, Execute, Lookup, Compare };
enum class StepMode : std::uint8_t { ValidateAndExecute, ExecuteOnly, Disabled };
enum class OnError : std::uint8_t { Stop, Route, Discard };
enum class Duplicates : std::uint8_t { Fail, First, Last };
/// What to do with a source row whose whole key is NULL.
enum class NullKey : std::uint8_t { Fail, Match, Insert };
enum class Method : std::uint8_t { Best, Merge, Statements };
/// What a merge locks: the rows that it writes, or the table from its first read.
enum class LockScope : std::uint8_t { Rows, Table };

/// Between batches, a merge waits while the query's number is above `max`.
struct Throttle {
    static constexpr double highestMax = 1e15;

    /// Empty means the target's.
    QString connection;
    /// Empty means the server's replica lag, in seconds.
    QString query;
    double max = 1;
    /// Not a setting: resolved() leaves the parameters here, to be quoted once the connection's dialect is known.
    QMap<QString, Constant> parameters;

    bool operator==(const Throttle&) const = default;
};

/// One step of any type. Settings that its type does not have are not saved.
struct Step {
    StepType type = StepType::Merge;
    QString name;
    StepMode mode = StepMode::ValidateAndExecute;
    bool continueOnError = false;
    int retries = 0;
    double retryInterval = 1;
    OnError onError = OnError::Stop;
    SourceSpec source;

    // merge
    TargetSpec target;
    /// Empty means by name.
    std::vector<ColumnMapping> columns;
    /// Also for compare.
    std::vector<KeyPart> key;
    QString condition;
    Action insert;
    Action update;
    DeleteAction remove;
    std::optional<Operation> operation;
    /// Also for lookup.
    std::vector<Lookup> lookups;
    Duplicates duplicates = Duplicates::Fail;
    /// Field names, each with an optional ASC or DESC.
    QStringList orderBy;
    bool updateAllMatches = false;
    NullKey nullKey = NullKey::Fail;
    std::optional<bool> identityInsert;
    /// The source was read from the target itself, so its values are taken as they are, and its keys may repeat.
    bool verbatim = false;
    LockScope lock = LockScope::Rows;
    /// Rows in a batch, 0 for one transaction, or `autoCommitSize`.
    int commitSize = 0;
    static constexpr int autoCommitSize = -1;
    double pause = 0;
    std::optional<Throttle> throttle;
    Method method = Method::Best;
    QStringList templates;

    // execute
    QString connection;
    QStringList statements;
    bool autoCommit = false;
    /// Also for lookup and compare.
    QString output;

    // compare
    SourceSpec reference;

    /// Numbers, switches and choices that the file gives as "${name}", by their place in the step:
    /// "/delete/maxPercent". They are saved in place of the members above.
    QMap<QString, QString> placeholders;

    /// Its name, or what it works on.
    QString title() const;
    bool commitsInBatches() const { return commitSize != 0; }
    bool operator==(const Step&) const = default;
};

struct Parameter {
    /// The value, or a query's default. Without either, the value must be given when the job runs.
    std::optional<Constant> value;
    QString connection;
    QString query;

    bool operator==(const Parameter&) const = default;
};

struct JobConnection {
    /// Empty means that of the saved connection with this name.
    QString url;
    /// The production and read-only marks apply whichever URL the name resolves to.
    bool production = false;
    bool readOnly = false;

    bool operator==(const JobConnection&) const = default;
};

struct Job {
    QMap<QString, Parameter> parameters;
    QMap<QString, JobConnection> connections;
    /// Name to SQL, for the templates that are not built in.
    QMap<QString, QString> templates;
    bool foreignKeyOrder = false;
    double lockTimeout = 30;
    /// Empty means the session's zone, and that a value with an offset fails in a zoneless column.
    QString timeZone;
    std::vector<Step> steps;
    /// As in Step.
    QMap<QString, QString> placeholders;

    bool operator==(const Job&) const = default;
};

} // namespace mergedesk
