#pragma once

#include "plan/bind/merge_plan.h"

#include "sql/select.h"
#include <functional>

#include <span>

// Pieces that several of a plan's statements are made of.
namespace mergedesk {

/// Some of a temporary table's rows, by number. By default, all of them.
class RowChoice {
public:
    /// The most rows that a list may hold.
    static constexpr std::size_t longestList = 500;

    RowChoice() = default;
    static RowChoice range(std::int64_t first, std::int64_t last);
    static RowChoice list(const std::vector<std::int64_t>& rows);
    /// Those whose numbers a SELECT gives.
    static RowChoice among(const QString& select);

    bool isAll() const { return m_test.isEmpty(); }
    /// No condition, or one on `rowSql`.
    QStringList conditions(const QString& rowSql) const;

private:
    QString m_test;
};

/// A statement or query over the chosen rows.
using RowSql = std::function<QString(const RowChoice&)>;

/// Writes SQL about one plan's tables.
class SqlText {
public:
    explicit SqlText(const MergePlan& plan) : plan(plan), dialect(*plan.dialect) {}

    QString of(const QString& alias, const QString& column) const { return alias + u'.' + dialect.quote(column); }
    QString source(const QString& column) const { return of(u"source"_s, column); }
    QString target(const QString& column) const { return of(u"target"_s, column); }
    QString row() const { return source(bookkeeping::row); }
    QString named(const QString& sql, const QString& name) const { return sql + " AS " + dialect.quote(name); }

    QString asSource(const QString& from) const { return dialect.aliased(from, u"source"_s); }
    QString subquery(const QString& select, const QString& alias) const
    {
        return dialect.aliased(u'(' + select + u')', alias);
    }
    /// The table as `target`, read without locks.
    QString targetTable() const { return dialect.locks().targetRead(plan.table, false); }

    QStringList match() const;
    QString actionIn(const RowActions& actions, const QString& alias = u"source"_s) const;
    /// The target row is the one that a row of the changes table, or of the missing table, stands for.
    QStringList isChanged(const QString& alias) const;
    QStringList isMissing(const QString& alias) const;
    /// For each compared column, a predicate: the row would change it.
    QStringList differences() const;
    /// A predicate: the target row's key matches the source row's by its collation, but differs from it by more than
    /// case, accents and padding. Empty where no key can.
    QString isAnotherKey() const;
    QString insertValue(const PlannedColumn& planned) const;
    QString updateValue(const PlannedColumn& planned) const;

    /// Predicates on a staged row. A live one is to be compared.
    QString stateIs(RowState state) const;
    QString isLive() const;
    QString isFlaggedAsDeleted() const;

    /// `chosen` repeats the statement's conditions on `source`, since only those rows need their target rows.
    OuterJoin outerJoin(const QString& from, bool locking, const QStringList& chosen = {}) const;
    QString innerJoin(const QString& from) const;
    /// A SELECT with GROUP BY, for about as many groups as rows.
    QString grouped(const QStringList& values, const QString& from, const QStringList& conditions,
                    const QStringList& keys) const;

    const MergePlan& plan;
    const Dialect& dialect;

private:
    QString assigned(const Operand& operand, const Column& column) const;
};

/// A CASE, or `then` where there is no condition.
QString either(const QString& condition, const QString& then, const QString& otherwise);
QStringList nonEmpty(QStringList conditions);
QString allOf(const QStringList& conditions);
/// Safe beside AND.
QString anyOf(const QStringList& conditions);
QString existsSql(const QString& from, const QStringList& conditions);
/// A predicate on two keys that the server calls equal: they differ by more than case, accents and padding. Empty where
/// none can.
QString differsBeyondCase(const Dialect& dialect, const QString& one, const QString& other, const Column& column);
/// Fills a temporary table. The SELECT may hold stored values that the session would refuse as new ones.
QString insertSql(const Dialect& dialect, const TempTable& table, const QString& select);
/// The same under the session's own rules, for a SELECT of the job's.
QString plainInsertSql(const Dialect& dialect, const TempTable& table, const QString& select);

} // namespace mergedesk
