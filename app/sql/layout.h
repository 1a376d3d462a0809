#pragma once

#include <QStringList>

// Lays out the parts of a statement for people. The parts themselves are never re-indented: they may hold text values
// with line breaks.
namespace mergedesk::layout {

/// A line break, and `depth` steps of indentation.
QString newLine(int depth = 0);
/// Each item on a new line at `depth`, with commas between.
QString lines(const QStringList& items, int depth);
/// A list in brackets for a line at `depth`: on that line if it is short, else an item a line.
QString bracketed(const QStringList& items, int depth);
/// Predicates joined by AND, the later ones on new lines at `depth`.
QString allOf(const QStringList& predicates, int depth);
/// Predicates joined by OR as one operand. Empty ones are skipped, and none gives an empty string.
QString anyOf(QStringList predicates);
/// A WHERE clause on a new line at `depth`, or nothing.
QString where(const QStringList& predicates, int depth = 0);
QString call(const QString& function, const QStringList& arguments);
QString cast(const QString& sql, const QString& type);

/// A bracketed SELECT of literal rows, by the standard's VALUES.
QString valuesTable(const QStringList& columns, const std::vector<QStringList>& rows);

} // namespace mergedesk::layout
