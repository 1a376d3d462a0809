#include "diff/monitor.h"

#include "values/error.h"

#include <QLocale>

#include <array>

namespace mergedesk {

QString Progress::text() const
{
    static const std::array words{
        QT_TRANSLATE_NOOP("mergedesk", "Connecting"), QT_TRANSLATE_NOOP("mergedesk", "Waiting for the lock"),
        QT_TRANSLATE_NOOP("mergedesk", "Reading"),    QT_TRANSLATE_NOOP("mergedesk", "Comparing"),
        QT_TRANSLATE_NOOP("mergedesk", "Checking"),   QT_TRANSLATE_NOOP("mergedesk", "Writing"),
        QT_TRANSLATE_NOOP("mergedesk", "Committing")};
    const QString word = Tr::tr(words.at(phase));
    return rows > 1 ? Tr::tr("%1: %2 rows").arg(word, QLocale().toString(qint64(rows))) : word;
}

} // namespace mergedesk
