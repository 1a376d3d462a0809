#include "values/field_names.h"

#include "values/error.h"
#include "values/names.h"

#include <QCryptographicHash>
#include <QHash>

namespace mergedesk {
namespace {

constexpr QStringView placeOpening = u" (column ";
constexpr qsizetype checksumSize = 7;

QString checksumEnding(const QString& name)
{
    const QByteArray digest = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256);
    return u'_' + QString::fromLatin1(digest.toHex().left(checksumSize - 1));
}

QString cutToBytes(const QString& name, qsizetype most)
{
    const QByteArray bytes = name.toUtf8();
    while (most < bytes.size() && (bytes[most] & 0xc0) == 0x80)
        --most;
    return QString::fromUtf8(bytes.left(most));
}

} // namespace

QString repeatedName(const QString& header, qsizetype index)
{
    return header + placeOpening.toString() + QString::number(index + 1) + u')';
}

void refuseRepeatedName(const QStringList& fields, const QString& wanted)
{
    QStringList repeats;
    for (const QString& field : fields) {
        const qsizetype place = field.endsWith(u')') ? field.lastIndexOf(placeOpening) : -1;
        if (place > 0 && looseName(field.left(place)) == looseName(wanted))
            repeats << quotedValue(field);
    }
    if (repeats.size() > 1)
        throw InvalidError(Tr::tr("Several columns of the file are called %1. Rename them, or name one of %2 as the "
                                  "source.")
                               .arg(quotedValue(wanted), repeats.join(u", ")));
}

QStringList columnNames(const QStringList& names, const QStringList& taken, int longest)
{
    const auto asSeen = [&](const QString& name) { return cutToBytes(name, longest).trimmed().toCaseFolded(); };
    QHash<QString, int> uses;
    for (const QString& name : taken + names)
        ++uses[asSeen(name)];
    QStringList columns;
    for (const QString& name : names) {
        // Some servers count characters. PostgreSQL counts bytes, and cuts what is left over by itself.
        if (uses[asSeen(name)] > 1)
            columns << cutToBytes(name, longest - checksumSize) + checksumEnding(name);
        else
            columns << (name.size() > longest ? cutToBytes(name, longest).trimmed() : name);
        // Of names that differ only in case, the first stays as it is.
        if (name.toUtf8().size() <= longest && !taken.contains(name, Qt::CaseInsensitive) &&
            !columns.contains(name, Qt::CaseInsensitive))
            columns.last() = name;
    }
    return columns;
}

bool isShortenedName(const QString& column, const QString& name)
{
    // The lowest limit is 63 bytes, and a cut may lose part of a character and a space.
    constexpr qsizetype shortestCut = 59;
    if (name.size() > column.size() && name.startsWith(column, Qt::CaseInsensitive))
        return column.toUtf8().size() >= shortestCut;
    const qsizetype stem = column.size() - checksumSize;
    return stem > 0 && column[stem] == u'_' && name.startsWith(QStringView(column).left(stem)) &&
           column.endsWith(checksumEnding(name));
}

} // namespace mergedesk
