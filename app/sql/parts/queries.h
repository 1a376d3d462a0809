#pragma once

#include "sql/parts/part.h"

#include <optional>

namespace mergedesk {

/// A query as a table of another statement.
struct NestedQuery {
    /// What must open that statement: the query's WITH clause, where it cannot stand in brackets.
    QString with;
    QString table;
};

/// Gives a row for each replica that the server knows of, with its lag in seconds, or NULL where that is not known.
struct LagQuery {
    QString sql;
    QString column;
    /// For people: what the query needs in order to give a number.
    QString needs;
};

/// The pieces of a SELECT that servers write differently.
class SqlQueries : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// The first rows of any SELECT.
    virtual QString firstRows(const QString& select, int count) const;
    /// Any SELECT as a subquery, whose order does not matter.
    virtual NestedQuery nested(const QString& select) const;
    /// A bracketed SELECT of literal rows, up to 500 of them, with these (quoted) column names.
    virtual QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const;
    /// Numbers a SELECT's rows from 1, in no order.
    virtual QString rowNumber() const { return "row_number() OVER ()"; }
    /// The character of `sql` at `position`, from 1.
    virtual QString characterAt(const QString& sql, int position) const;
    virtual std::optional<LagQuery> replicaLag() const { return std::nullopt; }
};

} // namespace mergedesk
