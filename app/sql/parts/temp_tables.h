#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

/// A temporary table of one run. It is created before the transaction opens.
struct TempTable {
    /// From SqlTempTables::name().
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
    /// Says what kind of row each is. Statements choose rows by it, so the optimiser must know how common each value
    /// is.
    QString kindColumn;
};

/// Creates, indexes and drops the temporary tables in which a run stages and compares rows.
class SqlTempTables : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// SQL for a table's name. `shape` is a short digest of its columns, for servers whose sessions share definitions.
    virtual QString name(const QString& name, const QString& shape) const;
    /// Prepares a session for its first temporary table. It does no harm if the server refuses these statements.
    virtual QStringList beforeStaging() const { return {}; }
    virtual QStringList create(const TempTable& table) const;
    /// Statistics and indexes for a table that has been filled. Runs once, inside the transaction.
    virtual QStringList afterFilling(const TempTable& /*table*/) const { return {}; }
    /// Indexes `rowColumn`, if create() has not. Runs once, inside the transaction.
    virtual QStringList indexRows(const TempTable& /*table*/) const { return {}; }
    /// Empties it, inside the transaction.
    virtual QString clear(const TempTable& table) const { return "DELETE FROM " + table.name; }
    virtual QStringList drop(const TempTable& table) const { return {"DROP TABLE " + table.name}; }

protected:
    virtual QString columnDefinition(const TempTable& table, const Column& column) const;
    QStringList columnDefinitions(const TempTable& table) const;
};

} // namespace mergedesk
