#pragma once

#include "sql/parts/temp_tables.h"

#include <functional>

namespace mergedesk {

/// How a source row finds its rows of the target table.
struct JoinKey {
    const Table& table;
    /// Every target column that the match reads.
    std::vector<const Column*> columns;
    /// Those that must equal a value of the source row, and those that must equal a constant.
    QStringList equalColumns;
    QStringList constantColumns;
    /// One that is never NULL in a matched row, if any.
    QString nonNullColumn;
    /// A unique index rules out a second match.
    bool unique = false;

    /// An index of the table leads to a source row's matches.
    bool isIndexed() const;
};

/// Source rows to be joined with the target.
struct JoinSource {
    /// A table or bracketed SELECT, which takes the alias `source`.
    QString from;
    /// SQL for a source row's number.
    QString row;
    /// Predicates on `source` and `target`.
    QStringList match;
    /// The statement's conditions on `source`, since only those rows need their target rows.
    QStringList chosen;
};

struct OuterJoin {
    /// A FROM clause with the aliases `source` and `target`.
    QString from;
    /// A predicate: the source row has no target row.
    QString unmatched;
};

/// Some rows of a temporary table, for a join: a table or bracketed SELECT, and conditions to add to the join's.
struct JoinedRows {
    QString from;
    QStringList conditions;
};

/// Shapes joins and groups so that the server's optimiser runs them in linear time. The defaults suit a server that can
/// hash a join.
class SqlJoins : public DialectPart {
public:
    using DialectPart::DialectPart;
    /// Gives the predicates that choose rows of a temporary table with this alias.
    using RowFilter = std::function<QStringList(const QString& alias)>;

    /// Makes later joins look up each row by index, where the optimiser would rather scan a cached table; or ends that.
    /// It lasts no longer than the transaction.
    virtual QStringList preferLookups(bool /*prefer*/) const { return {}; }
    /// Follows SELECT, and has the tables joined in the order in which they are listed. Only a server that locks each
    /// row that it reads, matched or not, needs it.
    virtual QString inListedOrder() const { return {}; }
    /// Follows the alias `target` in such a join, where the server might still scan a small table.
    virtual QString keyHint(const JoinKey& /*key*/) const { return {}; }
    /// Whether the server will look up source rows by the key, so that a table of them needs an index on it.
    virtual bool probesSource(const JoinKey& /*key*/) const { return false; }
    /// Whether a table needs such an index even when it is read through oncePerKey().
    virtual bool probesKeyList(const JoinKey& /*key*/) const { return false; }

    /// Each source row beside its target rows. `locking` is as for SqlLocks::targetRead().
    virtual OuterJoin outerJoin(const JoinKey& key, const JoinSource& source, bool locking) const;
    /// The chosen rows of a table, without further conditions.
    JoinedRows narrowed(const TempTable& table, const RowFilter& filter) const;
    /// The chosen rows of a table, as the `source` of an UPDATE.
    virtual JoinedRows updateSource(const JoinKey& key, const TempTable& table, const RowFilter& filter) const;
    /// Of the chosen rows, one for each value of the table's `joinColumns`, to be joined under `alias`. With `numbered`
    /// it has the highest row number among them.
    virtual JoinedRows oncePerKey(const JoinKey& key, const TempTable& table, const QString& alias,
                                  const RowFilter& filter, bool numbered) const;

    struct Searchable {
        QString from;
        /// SQL for each of the expressions.
        QStringList values;
    };
    /// A table or bracketed SELECT with its alias, in a form that a join can search by any short column.
    QString searchable(const QString& from, const QString& alias) const { return searchableBy(from, alias, {}).from; }
    /// As searchable(), for a join on these expressions over its columns.
    virtual Searchable searchableBy(const QString& from, const QString& alias, const QStringList& expressions) const;
    /// A SELECT whose rows the server will store and index as a subquery, where it needs that for a join.
    virtual QString materialized(const QString& select) const { return select; }
    /// Where the index cannot serve a join on its values: a short expression of its first part, `sql`, to join on as
    /// well, against a materialized() subquery. Otherwise empty.
    virtual QString searchPrefix(const Table& /*table*/, const Index& /*index*/, const QString& /*sql*/) const
    {
        return {};
    }

    /// A SELECT with GROUP BY, for about as many groups as rows.
    virtual QString grouped(const JoinKey& key, const QStringList& values, const QString& from,
                            const QStringList& conditions, const QStringList& groups) const;
    /// Window functions for the lowest and the highest `sql` of each partition. `partitionBy` is a clause, or empty.
    virtual std::pair<QString, QString> windowRange(const QString& sql, const QString& partitionBy) const;

protected:
    /// The alias of a temporary table inside a subquery.
    static inline const QString chosen = QStringLiteral("chosen");

    /// The table's `joinColumns`, each after `prefix`.
    QStringList joinColumns(const TempTable& table, const QString& prefix) const;
    QString highestChosenRow(const TempTable& table) const;
};

} // namespace mergedesk
