#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

/// Decides whether two keys match, and whether two values differ.
class SqlComparison : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// A predicate: the keys match as the server compares `column`. With `nullSafe`, NULL matches NULL in a form that
    /// the server can still serve by index or hash.
    virtual QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                              bool nullSafe) const = 0;
    /// A predicate that is never NULL: storing `sourceSql` would change the value, if only in case or trailing spaces.
    virtual QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const = 0;
    /// `sql` under `column`'s collation, for a value that does not bring its own.
    virtual QString collated(const QString& sql, const Column& column) const;
    /// What to group or partition by, so that rows come together exactly where their keys match.
    virtual QStringList groupingKey(const QString& sql, const Column& /*column*/) const { return {sql}; }
    /// Values that are all equal for two keys that differ only in case, accents and padding. Empty where the column's
    /// collation ignores no other difference.
    virtual QStringList foldedKey(const QString& /*sql*/, const Column& /*column*/) const { return {}; }

    // For a server that stores some types as text, where one value can have several formats. Others return nothing.

    /// A value that is the same for every format in which `sql` may be stored.
    virtual QString meaning(const QString& /*sql*/, const ColumnType& /*type*/) const { return {}; }
    /// A predicate: `sql` is stored in a format that keyEquals() matches with no source value.
    virtual QString unmatchable(const QString& /*sql*/, const ColumnType& /*type*/) const { return {}; }
};

} // namespace mergedesk
