#pragma once

#include <QString>
#include <QStringList>

namespace mergedesk {

/// The form in which names are paired: without case, spaces and underscores.
QString looseName(const QString& name);

/// The index of `wanted` in `names`: an exact match, else one in another case, else one by looseName(). -1 where there
/// is none. Throws InvalidError where two fit equally well.
int findName(const QStringList& names, const QString& wanted);

/// A sentence that proposes the name nearest to a mistyped one, with a space before it; or nothing.
QString didYouMean(const QStringList& names, const QString& misspelt);

/// A value as a message shows it: in quotes, on one line and cut short.
QString quotedValue(const QString& value);

template <typename Items>
QStringList namesOf(const Items& items)
{
    QStringList names;
    for (const auto& item : items)
        names << item.name;
    return names;
}

} // namespace mergedesk
