#pragma once

#include <QStringList>

// The names that stand in where a field or a new column cannot have the name that its source gives it.
namespace mergedesk {

/// For one of several columns with the same header: "name (column 3)". `index` counts from 0.
QString repeatedName(const QString& header, qsizetype index);
/// Throws InvalidError where `wanted` is a header that several of the `fields` had.
void refuseRepeatedName(const QStringList& fields, const QString& wanted);

/// A column name for each of `names`, on a server that holds `longest` bytes. A long one is cut short. One that the
/// server could then not tell from another, or from one of `taken`, ends in a checksum.
QStringList columnNames(const QStringList& names, const QStringList& taken, int longest);
/// Whether `column` is `name` as columnNames(), or a server itself, has shortened it.
bool isShortenedName(const QString& column, const QString& name);

} // namespace mergedesk
