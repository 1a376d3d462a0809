#pragma once

#include "sql/parts/part.h"
#include "sql/parts/temp_tables.h"
#include "values/batch.h"

namespace mergedesk {

/// Reads and names a server's types, and moves values in and out of them. A value's canonical text is the one that
/// `Kind` describes.
class SqlTypes : public DialectPart {
public:
    using DialectPart::DialectPart;

    virtual ColumnType parseType(const QString& declared) const = 0;
    /// `type.sql`, or where that is empty this server's nearest type that loses nothing.
    virtual QString typeName(const ColumnType& type) const = 0;
    /// As typeName(), for a permanent column, which keeps the type's limits where the server can state them.
    virtual QString declaredType(const ColumnType& type) const { return typeName(type); }
    /// The type without its length, range or scale, to hold a value until it is checked.
    virtual ColumnType looseType(const ColumnType& type) const = 0;

    /// A value's canonical text, as SQL of that type.
    virtual QString literal(const Value& value, const ColumnType& type) const = 0;
    /// Inserts one row with a ? for each column, which is bound as bytes or as canonical text.
    virtual QString loadStatement(const TempTable& table) const;
    /// `sql` as a cursor must select it in order to read its canonical text exactly.
    virtual QString selectable(const QString& sql, const ColumnType& /*type*/) const { return sql; }

    /// A predicate: the value `sql`, of the loose type or the same kind, would not be stored exactly in `type`.
    /// Never true for NULL, and never raises an error. Empty where every such value fits.
    virtual QString misfit(const QString& sql, const ColumnType& type) const = 0;
    /// `sql` rounded or truncated to `type`'s scale or length.
    virtual QString fitted(const QString& sql, const ColumnType& type, Fit fit) const = 0;
    /// A predicate: the stored value `sql` would change if it were read as text and loaded again. Empty where every
    /// value survives that round trip.
    virtual QString unrestorable(const QString& /*sql*/, const Column& /*column*/) const { return {}; }

    /// The column `sql` as the right side of an assignment, converted so that nothing is lost.
    virtual QString assignable(const QString& sql, const ColumnType& /*type*/) const { return sql; }
    /// A predicate: an UPDATE's join would alter the value `sql` unless it reads the target first (Write::fromTarget).
    /// Empty where it alters none.
    virtual QString movesInJoin(const QString& /*sql*/, const ColumnType& /*type*/) const { return {}; }
    /// Wraps a statement that copies stored values, so that the session's settings neither refuse nor alter them.
    virtual QString copying(const QString& statement) const { return statement; }
};

} // namespace mergedesk
