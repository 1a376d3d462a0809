#pragma once

#include <QByteArray>
#include <QVariant>

// Small JSON documents as Qt's own containers: QVariantMap, QVariantList, QString, bool and numbers.
// Keys are sorted and fractions are doubles, so job files and row values do not come through here.
namespace mergedesk {

/// Invalid if the text is not JSON.
QVariant variantFromJson(QByteArrayView text);
/// One value a line, with a final line break.
QByteArray indentedJson(const QVariant& value);
QByteArray compactJson(const QVariant& value);

} // namespace mergedesk
