#pragma once

#include "sql/catalog.h"
#include "sql/tokens.h"

#include <memory>

namespace mergedesk {

class ScriptClient;

/// What a server can do. Shared code asks this, never a dialect's name.
struct Features {
    Lexicon lexicon;
    int longestName = 63; ///< In bytes.
    bool merge = false;
    bool savepoints = true;
    /// One statement may name a temporary table twice.
    bool rereadsTempTables = true;
    /// CREATE, ALTER and DROP end the transaction.
    bool ddlCommits = false;
    /// Foreign keys are checked after each row, not at the statement's end, so parents must be written first.
    bool checksKeysPerRow = false;
    /// The server stores rows that break a key, so only MergeDesk's own checks hold them back.
    bool ignoresKeys = false;
    /// A column holds nothing that its declared type rules out.
    bool enforcesTypes = true;
    /// An UPDATE with a second table writes target.name, not the bare name, in its SET.
    bool qualifiesSetColumns = false;
    /// Creating even a temporary table ends the transaction.
    bool tempTablesCommit = false;
    /// After explicit values, an identity can be made to number new rows past them.
    bool advancesIdentity = true;
    /// The type that keeps JSON parsed, so that white space and the order of members mean nothing.
    QString parsedJsonType;
    /// Follows SELECT where a GROUP BY has about as many groups as rows.
    QString manyGroupsHint;
};

/// A working table of one run. It is created before the transaction opens.
struct TempTable {
    /// From Dialect::tempName().
    QString name;
    /// Only name, type and collation count: every column takes NULL and has no default.
    std::vector<Column> columns;
    /// Holds the source row's number, and is searched by ranges when a statement fails.
    QString rowColumn;
    bool rowsAreUnique = true;
    /// The columns that it is joined on.
    QStringList joinColumns;
    /// Rows are looked up by `joinColumns`, so a server that cannot hash a join needs an index on them.
    bool probed = false;
    /// Its values were read from columns of these very types, so one that breaks its type is loaded as it was found.
    bool verbatim = false;
    /// Says what kind of row each is. Statements choose rows by it, so a planner must know how common each value is.
    QString kindColumn;
};

struct Assignment {
    QString column; ///< Unquoted.
    QString value;  ///< SQL over `source` and `target`.
};

/// The parts of a write. Rendered statements are laid out for people, and have no closing semicolon unless the server
/// demands one. Conditions are predicates to be joined with AND; each is safe beside AND without more brackets.
struct Write {
    const Table* table = nullptr;
    QString hints;
    /// A table name or a bracketed SELECT, which takes the alias `source`. At most one of its rows matches a target
    /// row.
    QString source;
    QStringList match;
    QStringList updateWhen;
    std::vector<Assignment> set;
    QStringList insertWhen;
    std::vector<Assignment> values;
    /// `values` holds an identity column.
    bool identityInsert = false;
    /// SQL that puts new rows in order, where the statement can.
    QString order;
};

/// A query as a table of another statement.
struct NestedQuery {
    /// What must open that statement: the query's WITH clause, where it cannot stand in brackets.
    QString with;
    QString table;
};

enum class Access : std::uint8_t {
    Read,    ///< One snapshot, and nothing can be written.
    Compare, ///< Writes temporary tables only, and takes no lock that holds up others.
    Write,
};

/// What a server's error means for a run.
enum class Cause : std::uint8_t {
    Row,       ///< Some row's values: a constraint, a conversion, a trigger's refusal.
    Statement, ///< The SQL itself: syntax, an unknown name, types that do not go together.
    Transient, ///< A deadlock, a lock timeout, a serialisation failure.
    Disconnected,
    Other,
};

/// Writes one server's SQL. It does no I/O. Arguments named as SQL are operands that need no more brackets.
class Dialect {
public:
    virtual ~Dialect() = default;

    /// For people: "PostgreSQL".
    virtual QString name() const = 0;
    virtual const Features& features() const = 0;
    virtual const Catalog& catalog() const = 0;
    virtual Cause causeOf(const QString& sqlState, int nativeCode) const = 0;

    /// Writes scripts for the server's own client. It must not outlive the dialect.
    virtual std::unique_ptr<ScriptClient> scriptClient() const = 0;

    // Names and values

    virtual QString quote(const QString& name) const;
    virtual QString qualified(const TableName& table) const;
    /// A table or bracketed SELECT with its alias, for a FROM clause.
    virtual QString aliased(const QString& from, const QString& alias) const;
    virtual QString textLiteral(const QString& text) const;
    /// A value in its kind's form, as SQL of that type.
    virtual QString literal(const Value& value, const ColumnType& type) const = 0;

    // Types

    virtual ColumnType parseType(const QString& declared) const = 0;
    /// `type.sql`, or where that is empty this server's nearest type that loses nothing.
    virtual QString typeName(const ColumnType& type) const = 0;
    /// The type without its length, range or scale, to hold a value until it is checked.
    virtual ColumnType looseType(const ColumnType& type) const = 0;
    /// A predicate: the value `sql`, of the loose type or the same kind, would not be stored exactly in `type`.
    /// Never true for NULL, and never raises an error. Empty where every such value fits.
    virtual QString misfit(const QString& sql, const ColumnType& type) const = 0;
    /// `sql` rounded or truncated to `type`'s scale or length.
    virtual QString fitted(const QString& sql, const ColumnType& type, Fit fit) const = 0;
    /// `sql` as a cursor needs it in order to give its kind's form exactly.
    virtual QString selectable(const QString& sql, const ColumnType& type) const;
    /// A predicate: the stored value `sql` would be another after it was read in its kind's form and loaded again.
    /// Empty where none would.
    virtual QString unrestorable(const QString& /*sql*/, const Column& /*column*/) const { return {}; }

    // Comparing

    /// A predicate: the stored value `sql` is spelt in a way that no value in its kind's form is equal to.
    /// Empty where the server compares by meaning.
    virtual QString unmatchable(const QString& /*sql*/, const ColumnType& /*type*/) const { return {}; }
    /// A predicate: the keys match as the server compares `column`. With `nullSafe`, NULL matches NULL in a form that
    /// the server can still serve by index or hash.
    virtual QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                              bool nullSafe) const = 0;
    /// A predicate that is never NULL: storing `sourceSql` would change the value, if only in case or trailing spaces.
    virtual QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const = 0;
    /// `sql` under `column`'s collation, for a value that does not bring its own.
    virtual QString collated(const QString& sql, const Column& column) const;
    /// The character of `sql` at `position`, from 1.
    virtual QString characterAt(const QString& sql, int position) const;

    // Queries

    /// The first rows of any SELECT.
    virtual QString firstRows(const QString& select, int count) const;
    /// Any SELECT, to be read in no order.
    virtual NestedQuery nested(const QString& select) const;
    /// A bracketed SELECT of literal rows, up to 500 of them, with these (quoted) column names.
    virtual QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const;
    /// Numbers a SELECT's rows from 1, in no order.
    virtual QString rowNumber() const;
    /// The target with the alias `target`, as classification reads it. With `locking`, what is read stays as it is
    /// until the commit, together with lock() and lockingSuffix().
    virtual QString targetRead(const Table& table, bool locking) const;
    /// Follows a SELECT that uses targetRead() with `locking`.
    virtual QString lockingSuffix() const;

    /// Has later joins look up each row by index, where the planner would sooner read a table that is in memory whole;
    /// or ends that. It lasts no longer than the transaction.
    virtual QStringList preferLookups(bool prefer) const;

    // Working tables

    /// SQL for a temporary table's name. `shape` is a short digest of its columns, for servers that share definitions.
    virtual QString tempName(const QString& name, const QString& shape) const = 0;
    virtual QStringList createTemp(const TempTable& table) const = 0;
    /// Statistics and indexes for a table that has been filled. Runs once, inside the transaction.
    virtual QStringList afterFilling(const TempTable& table) const = 0;
    /// Makes ranges of `rowColumn` quick to find, if createTemp() has not. Runs once, inside the transaction.
    virtual QStringList indexRows(const TempTable& table) const;
    virtual QStringList dropTemp(const TempTable& table) const;
    /// Inserts one row with a ? for each column, which stands for bytes, or else for text in its kind's form.
    virtual QString loadStatement(const TempTable& table) const;

    virtual QString createIndex(const QString& name, const TableName& table, const QStringList& columns,
                                bool unique) const;

    // Transactions

    /// Runs first on each connection: UTC, strict modes, exact text forms, the limit on lock waits.
    virtual QStringList startSession(double lockTimeoutSeconds) const = 0;
    /// Makes the server refuse every write in this session, or accept them again. Empty where it has no such switch.
    virtual QStringList readOnlySession(bool readOnly) const;
    virtual QStringList begin(Access access) const = 0;
    /// Keeps other runs and writers off the table until the transaction ends, and lets readers through.
    virtual QStringList lock(const Table& table) const = 0;
    /// Lines of an SQL comment, without their dashes, on what a run locks: in one transaction, or `batched`.
    virtual QStringList lockNote(const Table& table, bool batched) const;
    /// Keeps only other runs off the table until the transaction ends, where the server has such a lock.
    virtual QStringList takeTurn(const Table& table) const;
    /// Keeps new references off the rows called `target` in a SELECT, where a locking read of the children would not.
    virtual QStringList lockParents(const QString& select) const;
    /// With `readOnly`, until the savepoint ends only temporary tables can be written, where the server can see to
    /// that.
    virtual QStringList savepoint(const QString& name, bool readOnly) const;
    virtual QStringList releaseSavepoint(const QString& name) const;
    /// Undoes the savepoint's work and ends it.
    virtual QStringList rollbackToSavepoint(const QString& name) const;
    /// Puts off the check of a deferred key until the commit, where begin() has brought it forward.
    virtual QStringList defer(const ForeignKey& /*key*/) const { return {}; }
    /// A SELECT of one text that names the open transaction. Empty where the server cannot be asked about it later.
    virtual QString commitReceipt() const { return {}; }
    /// A SELECT for another session, of what became of that transaction: "committed", "aborted" or "in progress", or
    /// NULL where the server cannot tell.
    virtual QString commitFate(const QString& /*receipt*/) const { return {}; }
    /// The first statement commits. Any others free what the end of the session would.
    virtual QStringList commit() const;
    virtual QStringList rollback() const;

    // Writing. Each statement's row count is the number of target rows that it wrote.

    /// Updates with `set` and inserts with `values`; either may be empty. Only where features().merge.
    virtual QString merge(const Write& write) const;
    /// Sets `set` in the target rows that match a source row and meet `updateWhen`.
    virtual QString update(const Write& write) const = 0;
    /// Inserts `values` for the source rows that meet `insertWhen`.
    virtual QString insert(const Write& write) const;
    /// Deletes the target rows that match a source row and meet `updateWhen`.
    virtual QString remove(const Write& write) const = 0;
    /// Switches explicit values for the table's identity column on or off.
    virtual QStringList allowIdentity(const Table& table, bool allow) const;
    /// Moves the column's sequence past the table's highest value, and never back.
    virtual QStringList advanceIdentity(const Table& table, const Column& column) const;

protected:
    // Parts of the statements above, to override or to build others from.

    /// The table as a write names it, with its hints and without its alias.
    virtual QString writeTarget(const Write& write) const;
    /// What stands between an insert's columns and its values.
    virtual QString insertOption(const Write& write) const;
    /// A working table's column in CREATE TABLE.
    virtual QString tempColumn(const TempTable& table, const Column& column) const;

    QStringList quoted(const QStringList& names) const;
    QStringList tempColumns(const TempTable& table) const;
    /// `write.set` as "column = value", each column after `prefix`.
    QStringList assignments(const Write& write, const QString& prefix = {}) const;
    /// The quoted columns of `write.values`.
    QStringList insertColumns(const Write& write) const;
    /// The rest of an UPDATE … SET … FROM … WHERE after its verb.
    QString updateFrom(const Write& write) const;
    /// The rest of an INSERT … SELECT after the table's name.
    QString insertRows(const Write& write) const;
};

/// The dialect of a URL scheme, such as "postgresql". `version` is major * 100 + minor, or 0 for a current server.
/// Throws InvalidError for a scheme that names none.
std::shared_ptr<const Dialect> makeDialect(const QString& scheme, int version = 0, double lockTimeoutSeconds = 30);

} // namespace mergedesk
