#pragma once

#include "sql/dialect.h"

namespace mergedesk {

/// A SELECT on one line. The conditions are joined by AND.
QString selectSql(const QStringList& values, const QString& from, const QStringList& conditions = {});
/// A SELECT's list for all the table's columns, each after `prefix`, including those that * omits.
QStringList everyColumn(const Dialect& dialect, const Table& table, const QString& prefix = {});

/// The query without a closing semicolon or comment, so that it can stand in brackets. Throws InvalidError unless `sql`
/// is one statement that starts as a query does and names no INTO.
QString soleSelect(const QString& sql, const Lexicon& lexicon);
/// `select`, whose result has these fields, in a form that gives each value exactly.
QString exactSelect(const Dialect& dialect, const std::vector<Field>& fields, const QString& select);
/// Throws the InvalidError for a query that would write.
[[noreturn]] void refuseQuery(const QString& sql);

} // namespace mergedesk
