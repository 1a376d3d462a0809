#include "db/mysql/mysql_zones.h"

#include "sql/select.h"
#include "values/dates/date_format.h"

namespace mergedesk {

QString selectInUtc(const MySqlDialect& dialect, const std::vector<Field>& fields, const QString& select)
{
    if (dialect.session().inUtc || std::ranges::none_of(fields, &ColumnType::hasZone, &Field::type))
        return {};
    // The columns are taken by place, since their names may repeat.
    QStringList names;
    QStringList values;
    for (const Field& field : fields) {
        names << u'c' + QString::number(names.size());
        values << (field.type.hasZone() ? dialect.types().selectable(names.back(), field.type) : names.back());
    }
    // The server may drop the ORDER BY of a subquery that has no LIMIT.
    const Features& features = dialect.features();
    const QString sole = soleSelect(select, features.lexicon);
    const bool ordered = sole.contains(u"order", Qt::CaseInsensitive);
    const QString outer = "SELECT " + values.join(u", ") + " FROM mergedesk_rows";
    return "WITH mergedesk_rows (" + names.join(u", ") + ") AS (" +
           (ordered ? u'(' + sole + ") LIMIT 18446744073709551615" : sole) + ") " + (dialect.copyingRead(outer));
}

bool hasRepeatedHour(const std::vector<Field>& fields, const Batch& rows, Zone& zone)
{
    for (std::size_t column = 0; column < fields.size(); ++column) {
        for (std::size_t row = 0; fields[column].type.hasZone() && row < rows.rows(); ++row) {
            Moment moment;
            if (!readIsoMoment(rows.at(row, column).text, moment))
                continue;
            moment.offset.reset();
            if (zone.locate(moment))
                return true;
        }
    }
    return false;
}

Batch inLocalTime(const TempTable& table, const Batch& rows, const SessionZone& session)
{
    Zone zone(session);
    Batch local(rows.width());
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        for (std::size_t column = 0; column < rows.width(); ++column) {
            const Cell cell = rows.at(row, column);
            Moment moment;
            if (MySqlDialect::isHeldAsLocalTime(table.columns[column].type) && readIsoMoment(cell.text, moment)) {
                zone.localTime(moment).write(local.buffer());
                local.endCell();
            } else {
                local.add(cell);
            }
        }
    }
    return local;
}

} // namespace mergedesk
