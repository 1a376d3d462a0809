#include "diff/monitor.h"

#include "system/language.h"
#include "values/error.h"

#include <array>
#include <cmath>

namespace mergedesk {
namespace {

QString timeLeftText(double seconds)
{
    const auto whole = std::llround(std::ceil(seconds));
    const auto minutes = (whole + 30) / 60;
    if (whole < 100)
        return Tr::tr("%1 s left").arg(whole);
    if (minutes < 60)
        return Tr::tr("%1 min left").arg(minutes);
    return Tr::tr("%1 h %2 min left").arg(minutes / 60).arg(minutes % 60);
}

} // namespace

QString Progress::text() const
{
    static const std::array words{
        QT_TRANSLATE_NOOP("mergedesk", "Connecting"), QT_TRANSLATE_NOOP("mergedesk", "Waiting for the lock"),
        QT_TRANSLATE_NOOP("mergedesk", "Reading"),    QT_TRANSLATE_NOOP("mergedesk", "Comparing"),
        QT_TRANSLATE_NOOP("mergedesk", "Checking"),   QT_TRANSLATE_NOOP("mergedesk", "Writing"),
        QT_TRANSLATE_NOOP("mergedesk", "Committing"), QT_TRANSLATE_NOOP("mergedesk", "Throttled"),
        QT_TRANSLATE_NOOP("mergedesk", "Paused")};
    if (!throttle.isEmpty())
        return throttle.simplified();
    const QString word = Tr::tr(words.at(phase));
    QStringList parts{rows > 1 ? Tr::tr("%1: %2 rows").arg(word, numberText(rows)) : word};
    if (pace && pace->secondsLeft > 0) {
        const double rate = pace->rowsPerSecond;
        parts << Tr::tr("%1 rows/s").arg(QLocale().toString(rate, 'f', rate < 10 ? 1 : 0))
              << timeLeftText(pace->secondsLeft);
    }
    return parts.join(u" · ");
}

} // namespace mergedesk
