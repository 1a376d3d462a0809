#pragma once

#include "plan/bind/merge_plan.h"
#include "sql/select.h"

#include <functional>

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
    /// Those that stand for source rows, or for target rows that the source lacks.
    static RowChoice sourceRows() { return RowChoice({u" > 0"_s}); }
    static RowChoice targetOnlyRows() { return RowChoice({u" < 0"_s}); }
    /// Those whose numbers a SELECT gives.
    static RowChoice among(const QString& select);

    /// The rows that are in both.
    RowChoice operator&(const RowChoice& other) const { return RowChoice(m_tests + other.m_tests); }

    bool isAll() const { return m_tests.isEmpty(); }
    /// Conditions on `rowSql`, or none.
    QStringList conditions(const QString& rowSql) const;

private:
    explicit RowChoice(QStringList tests) : m_tests(std::move(tests)) {}

    QStringList m_tests;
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
    QString selectable(const QString& sql, const ColumnType& type) const
    {
        return dialect.types().selectable(sql, type);
    }
    QString lockingSuffix(bool locking) const { return locking ? dialect.locks().lockingSuffix() : QString(); }

    /// A SELECT that joins a temporary table, listed first, with the target. With `locking` it reads the latest rows,
    /// and where an index allows it no others than it gives.
    QString lookUp(const QStringList& values, const QString& from, const QStringList& conditions, bool locking) const;
    /// The values of such a SELECT, marked so that the server reads the target last.
    QStringList targetLast(QStringList values) const;
    QString asSource(const QString& from) const { return dialect.aliased(from, u"source"_s); }
    QString subquery(const QString& select, const QString& alias) const
    {
        return dialect.aliased(u'(' + select + u')', alias);
    }
    /// The table as `target`, read without locks.
    QString targetTable() const { return dialect.locks().targetRead(plan.table, false); }

    /// The same for a join on the key that is to read no other rows.
    QString targetByKey() const { return targetTable() + dialect.joins().keyHint(plan.joinKey()); }
    QStringList match() const;
    /// The target columns that the match reads.
    QStringList targetKey() const;
    /// Predicates on the target's column: it differs from the value exactly, or equals it as a key does.
    QString differs(const Column& column, const QString& value) const;
    QString equals(const Column& column, const QString& value, bool nullSafe) const;
    /// No condition, or one that keeps a single row of the changes table for each source row.
    QStringList isFirstCopy(const QString& alias = u"source"_s) const;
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
    QString innerJoin(const QString& from) const { return innerJoin(from, match()); }
    QString innerJoin(const QString& from, const QStringList& on) const;
    /// Counts the chosen rows of the changes table that have the action and pass the test.
    QString countChanges(const RowChoice& rows, RowAction action, const QString& test) const;
    /// A SELECT with GROUP BY, for about as many groups as rows.
    QString grouped(const QStringList& values, const QString& from, const QStringList& conditions,
                    const QStringList& keys) const;

    const MergePlan& plan;
    const Dialect& dialect;

private:
    QString assigned(const Operand& operand, const Column& column) const;
};

/// What `text` gives for each item.
template <typename Items, typename Text>
QStringList textsOf(const Items& items, const Text& text)
{
    QStringList texts;
    for (const auto& item : items)
        texts << std::invoke(text, item);
    return texts;
}

/// A CASE, or `then` where there is no condition.
QString either(const QString& condition, const QString& then, const QString& otherwise);
/// 1 where the condition holds, and otherwise 0.
QString oneIf(const QString& condition);
/// The index of the first test that holds, or NULL. Empty tests are skipped.
QString firstTrue(const QStringList& tests);
QStringList nonEmpty(QStringList conditions);
QString allOf(const QStringList& conditions);
/// Safe beside AND.
QString anyOf(const QStringList& conditions);
/// As anyOf(), but it skips empty tests, and is empty where all are.
QString anyGiven(const QStringList& tests);
QString existsSql(const QString& from, const QStringList& conditions);
QString countRowsSql(const QString& from, const QStringList& conditions = {});
/// A predicate on two keys that the server calls equal: they differ by more than case, accents and padding. Empty where
/// none can.
QString differsBeyondCase(const Dialect& dialect, const QString& one, const QString& other, const Column& column);
/// Fills a temporary table. The SELECT may hold stored values that the session would refuse as new ones.
QString insertSql(const Dialect& dialect, const TempTable& table, const QString& select);
/// As insertSql(), but under the session's strict settings, for a SELECT that the job gives.
QString plainInsertSql(const Dialect& dialect, const TempTable& table, const QString& select);

} // namespace mergedesk
