#pragma once

#include "values/column_type.h"
#include "values/dates/session_zone.h"

#include <QStringList>

#include <vector>

namespace mergedesk {

/// An empty database or schema means the connection's own.
struct TableName {
    QString database;
    QString schema;
    QString name;
    /// In a job: the table without the rows of those that inherit from it. A Table keeps this apart from its name.
    bool only = false;

    /// For people, not for SQL.
    QString display() const;
    bool operator==(const TableName&) const = default;
};

struct Column {
    QString name;
    ColumnType type;
    bool nullable = true;
    /// The server numbers new rows here: IDENTITY, serial, AUTO_INCREMENT, a rowid.
    bool identity = false;
    /// SQL that names the sequence of an identity or a default, where it is an object of its own.
    QString sequence;
    /// Can never be written: generated, computed, rowversion.
    bool computed = false;
    /// SQL that gives the default inside any statement. Empty where there is none, and for an identity.
    QString defaultSql;
    /// Reading the default has an effect or gives another value each time, so only the write may do it.
    /// Without `defaultSql`, there may be a default that no SQL can stand for.
    bool volatileDefault = false;
    /// As it stands after COLLATE. Empty for the type's own.
    QString collation;
    /// A trigger may change the value before the server checks it, so no check can judge it beforehand.
    bool rewritten = false;
    /// Two values are equal to the server exactly when their texts are equal.
    bool bytesDecide = false;
    /// The server gives it a new value in each update that does not set it.
    bool stamped = false;
    /// In a temporary table: its values were read from a column of this very type, so one that breaks the type is
    /// loaded as it was found.
    bool verbatim = false;
    /// SELECT * omits it.
    bool invisible = false;
    /// This user reads a mask in place of the stored value.
    bool masked = false;
    /// This user's privileges, where the catalog tells them.
    bool mayInsert = true;
    bool mayUpdate = true;
    bool mayMoveSequence = true;

    bool operator==(const Column&) const = default;
};

struct Index {
    QString name;
    /// Every column that the index reads, in its parts or its filter.
    QStringList columns;
    /// SQL for each part over bare column names, with its COLLATE. Empty where `columns` themselves are the parts.
    QStringList parts;
    /// SQL over bare column names, for a partial index.
    QString where;
    bool unique = false;
    /// Rows collide even where parts are NULL.
    bool nullsCollide = false;
    /// The server checks it after each row, not at the statement's end.
    bool checkedPerRow = false;

    bool isPlain() const { return parts.isEmpty() && where.isEmpty(); }
    bool operator==(const Index&) const = default;
};

struct Check {
    QString name;
    /// A predicate over bare column names.
    QString sql;
    QStringList columns;

    bool operator==(const Check&) const = default;
};

struct ForeignKey {
    QString name;
    TableName child;
    QStringList columns;
    TableName parent;
    QStringList parentColumns;
    /// Deleting a parent deletes or changes its children (CASCADE, SET NULL, SET DEFAULT) instead of being refused.
    bool deleteActs = false;
    bool updateActs = false;
    /// This user sees every row of the table at the other end.
    bool readable = true;
    /// The server would check it at the commit.
    bool deferred = false;
    /// The action on a delete is known to keep the children: SET NULL or SET DEFAULT.
    bool deleteClears = false;
    /// Where it stands for keys that may be hidden from this user: the privilege that would show them.
    QString shownBy;

    bool operator==(const ForeignKey&) const = default;
};

/// A table as the catalog describes it. Names are complete and exactly as the catalog has them, in foreign keys too.
struct Table {
    TableName name;
    std::vector<Column> columns;
    /// A column that the server gives every row, and that counts only where a step names it, such as a rowid.
    /// These are its names.
    QStringList rowIdNames;
    QStringList primaryKey;
    /// The primary key's index is among them.
    std::vector<Index> indexes;
    /// Only those that the server enforces.
    std::vector<Check> checks;
    std::vector<ForeignKey> foreignKeys;
    /// An unreadable one without columns stands for keys that cannot be followed.
    std::vector<ForeignKey> referencedBy;
    /// The names of its unique and exclusion constraints that the server checks at the commit.
    QStringList deferredConstraints;
    /// Filled where a column has a zone.
    SessionZone zone;
    bool isView = false;
    /// Statements are to exclude the rows of tables that inherit from it.
    bool only = false;
    /// It shows the rows of tables that inherit from it, which its keys do not cover.
    bool hasHeirs = false;
    bool hasTriggers = false;
    /// The server rewrites the statements that write to it.
    bool hasRules = false;
    /// For a view: the server can write through it without a trigger.
    bool updatable = true;
    /// What else can refuse a write and cannot be predicted, for a message: "partition bounds", "row policies".
    QStringList unpredictable;
    /// A rollback undoes writes.
    bool transactional = true;
    /// The server's MERGE takes it as a target.
    bool mergeable = true;
    /// This user may lock it as a whole.
    bool lockable = true;
    bool mayDelete = true;
    /// It is published for replication and has no replica identity, so the server refuses these statements.
    bool refusesUpdates = false;
    bool refusesDeletes = false;
    /// Its definition may ignore or replace a conflicting row, unless the statement says otherwise.
    bool resolvesConflicts = false;
    /// -1 where the catalog has no estimate.
    std::int64_t estimatedRows = -1;

    /// By exact name; null where there is none.
    const Column* column(const QString& columnName) const;
    bool operator==(const Table&) const = default;
};

} // namespace mergedesk
