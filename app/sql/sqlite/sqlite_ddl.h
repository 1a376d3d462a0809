#pragma once

#include "sql/dialect.h"

// What SQLite's pragmas do not report, read from the statements that it keeps in sqlite_schema.
namespace mergedesk {

/// Adds the checks, collations and conflict clauses of a CREATE TABLE to a table that has its columns.
void readCreateTable(const QString& ddl, Table& table, const Dialect& dialect);
/// Sets the index's parts, filter and columns from a CREATE INDEX.
void readCreateIndex(const QString& ddl, const Table& table, Index& index, const Dialect& dialect);
/// Sets the column's default from the text after DEFAULT.
void readDefault(const QString& text, Column& column, const Dialect& dialect);
/// Marks what a CREATE TRIGGER may change.
void readCreateTrigger(const QString& ddl, Table& table, const Dialect& dialect);

} // namespace mergedesk
