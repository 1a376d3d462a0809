#pragma once

#include "sql/catalog.h"
#include "sql/tokens.h"

// What the catalogs share in reading a server's answers.
namespace mergedesk {

/// One row of an answer.
class CatalogRow {
public:
    CatalogRow(const Batch& rows, std::size_t row) : m_rows(&rows), m_row(row) {}

    bool isNull(std::size_t column) const { return !m_rows->at(m_row, column).given(); }
    /// NULL is empty.
    QString text(std::size_t column) const { return toQString(m_rows->at(m_row, column).text); }
    std::int64_t integer(std::size_t column) const { return m_rows->integerAt(m_row, column); }
    /// A boolean, or a number other than 0.
    bool flag(std::size_t column) const { return m_rows->at(m_row, column).text == "true" || integer(column) != 0; }

private:
    const Batch* m_rows;
    std::size_t m_row;
};

void forEachRow(const Batch& rows, const std::function<void(const CatalogRow&)>& read);
QStringList firstColumn(const Batch& rows);
/// From rows of name, is a view, and estimated rows or NULL.
std::vector<TableEntry> tableEntries(const Batch& rows);

/// Throws InvalidError, and proposes the nearest of `others`.
[[noreturn]] void noSuchTable(const TableName& name, const std::vector<TableEntry>& others);

/// The table's columns that `sql` names, in the table's order.
QStringList columnsNamedIn(const QString& sql, const Table& table, const Lexicon& lexicon);
/// Marks the columns that a BEFORE row trigger may change. Pass no body where it cannot be read.
void markRewritten(Table& table, const Value& triggerBody, const Lexicon& lexicon);
/// Adds a foreign key to the table's `foreignKeys`, its `referencedBy`, or both.
void addForeignKey(Table& table, const ForeignKey& key);
/// Records that a delete may cascade to `children` through keys that cannot be followed.
void addUnseenChildren(Table& table, const TableName& children);
/// Whether ON DELETE or ON UPDATE with this rule, in the SQL standard's words, changes the children.
bool ruleActs(const QString& rule);
/// The server may hide keys that cascade from this table, from a user who lacks `privilege`.
void addHiddenChildren(Table& table, const QString& privilege);

/// Finds each change of the session's offset from UTC, by a binary search in the spans of `zoneSpan` seconds that hold
/// one. `starts` is a SELECT of their starts, called `n`, and `offsetAt` gives SQL for the offset at such an instant.
constexpr int zoneSpan = 1 << 19;
SessionZone surveyZone(const Query& query, const QString& name, const QString& starts,
                       const std::function<QString(const QString&)>& offsetAt);

} // namespace mergedesk
