#include "sql/dialect.h"

namespace mergedesk {

ErrorCode Dialect::errorCodeOf(int nativeCode) const
{
    for (const auto& [code, numbers] : m_errorNumbers) {
        if (numbers.contains(nativeCode))
            return code;
    }
    return ErrorCode::None;
}

QString Dialect::quote(const QString& name) const
{
    return u'"' + QString(name).replace(u'"', "\"\"") + u'"';
}

QString Dialect::qualified(const TableName& table) const
{
    QStringList parts{table.database, table.schema, table.name};
    parts.removeAll(QString());
    return quoted(parts).join(u'.');
}

QString Dialect::relation(const Table& table) const
{
    return (table.only ? "ONLY " : "") + qualified(table.name);
}

QString Dialect::aliased(const QString& from, const QString& alias) const
{
    return from + " AS " + alias;
}

QString Dialect::textLiteral(const QString& text) const
{
    QString inside = text;
    if (features().lexicon.backslashEscapes)
        inside.replace(u'\\', "\\\\");
    return u'\'' + inside.replace(u'\'', "''") + u'\'';
}

QString Dialect::createIndex(const QString& name, const TableName& table, const QStringList& columns, bool unique) const
{
    return (unique ? "CREATE UNIQUE INDEX " : "CREATE INDEX ") + quote(name) + " ON " + qualified(table) + " (" +
           quoted(columns).join(u", ") + u')';
}

QStringList Dialect::quoted(const QStringList& names) const
{
    QStringList result;
    for (const QString& name : names)
        result << quote(name);
    return result;
}

} // namespace mergedesk
