#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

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
    /// An update reads the target first, and finds each row's source row from there.
    bool fromTarget = false;
    /// An index finds each source row's target rows, so the statement need not read, or lock, any others.
    bool fromSource = false;
    /// From SqlJoins::keyHint().
    QString keyHint;
    /// The column whose value an insert gives back for each new row. It needs SqlWrites::returnsInserts().
    QString returning;
    /// SQL that puts new rows in order, where the statement can.
    QString order;
};

/// The statements that change the target. Each one's row count is the number of target rows that it wrote.
class SqlWrites : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// Updates with `set` and inserts with `values`; either may be empty. Only where Features::merge.
    virtual QString merge(const Write& write) const;
    /// Sets `set` in the target rows that match a source row and meet `updateWhen`.
    virtual QString update(const Write& write) const;
    /// Inserts `values` for the source rows that meet `insertWhen`.
    virtual QString insert(const Write& write) const;
    /// Deletes the target rows that match a source row and meet `updateWhen`.
    virtual QString remove(const Write& write) const;
    /// Whether insert() takes Write::returning.
    virtual bool returnsInserts(const Table& /*table*/) const { return false; }
    /// `write.set` as the items of a SET clause.
    virtual QStringList assignments(const Write& write) const;

    /// Switches explicit values for the table's identity column on or off.
    virtual QStringList allowIdentity(const Table& /*table*/, bool /*allow*/) const { return {}; }
    /// Moves the column's sequence past the table's values by whole steps, and never back.
    virtual QStringList advanceIdentity(const Table& /*table*/, const Column& /*column*/) const { return {}; }

protected:
    /// The table as a write names it, with its hints and without its alias.
    virtual QString writeTarget(const Write& write) const;
    /// What stands between an insert's columns and its values.
    virtual QString insertOption(const Write& /*write*/) const { return {}; }
    /// The quoted columns of `write.values`.
    QStringList insertColumns(const Write& write) const;
    /// The rest of an UPDATE … SET … FROM … WHERE after its verb.
    QString updateFrom(const Write& write) const;
    /// The rest of an INSERT … SELECT after the table's name.
    QString insertRows(const Write& write) const;
};

} // namespace mergedesk
