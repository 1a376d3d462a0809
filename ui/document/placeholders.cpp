#include "document/placeholders.h"

namespace mergedesk {

void movePlaceholders(Step& step, const QString& list, const std::function<int(int)>& placeOf)
{
    QMap<QString, QString> moved;
    for (const auto& [place, value] : step.placeholders.asKeyValueRange()) {
        // A placeholder's key looks like "/columns/2/insert".
        QStringList parts = place.split(u'/');
        if (parts.size() > 2 && parts[1] == list) {
            const int index = placeOf(parts[2].toInt());
            if (index < 0)
                continue;
            parts[2] = QString::number(index);
        }
        moved.insert(parts.join(u'/'), value);
    }
    step.placeholders = moved;
}

} // namespace mergedesk
