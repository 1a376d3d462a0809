#include "source/json/json_path.h"

#include "values/error.h"
#include "values/json_text.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {

std::vector<PathStep> parsePath(const QString& path)
{
    static const QRegularExpression step(
        QStringLiteral(R"re(\G(?|\.([^.\[*]+)|\['([^']*)'\]|\["([^"]*)"\]|()\[(\d{1,9})\]))re"));
    const QString steps = path.isEmpty() || path == u"$" || isPath(path) ? path.mid(1) : u'.' + path;
    std::vector<PathStep> parsed;
    for (qsizetype place = 0; place < steps.size();) {
        const QRegularExpressionMatch match = step.match(steps, place);
        if (!match.hasMatch())
            throw InvalidError(
                Tr::tr("%1 is not a path to one value, such as $.address.city or $.tags[0].").arg(quotedValue(path)));
        if (match.capturedLength(2) > 0)
            parsed.push_back({match.captured(2).toULong(), {}});
        else
            parsed.push_back({std::nullopt, match.captured(1)});
        place = match.capturedEnd();
    }
    return parsed;
}

QString pathTo(const QString& parent, const QString& key)
{
    static const QRegularExpression plain(QStringLiteral(R"(\A[^.\[*]+\z)"));
    if (plain.match(key).hasMatch())
        return parent + u'.' + key;
    const QChar quote = key.contains(u'\'') ? u'"' : u'\'';
    return parent + u'[' + quote + key + quote + u']';
}

} // namespace mergedesk
