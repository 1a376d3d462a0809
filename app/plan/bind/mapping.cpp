#include "plan/bind/mapping.h"

#include "values/error.h"
#include "values/field_names.h"
#include "values/names.h"

#include <QHash>

#include <algorithm>

namespace mergedesk {
namespace {

/// The index of the only name that fits. -1 where none does, or several do.
int findOnly(const QStringList& names, const std::function<bool(const QString&)>& fits)
{
    const auto found = std::ranges::find_if(names, fits);
    return found == names.end() || std::any_of(found + 1, names.end(), fits) ? -1 : int(found - names.begin());
}

/// The field whose name a column has only in part, since the server could not hold it.
int findLongField(const QStringList& fields, const QString& column)
{
    return findOnly(fields, [&](const QString& field) { return isShortenedName(column, field); });
}

/// A path of one step, "$.name", is the field itself.
int findField(const QStringList& names, const QString& name)
{
    const int index = findName(names, name);
    if (index >= 0)
        return index;
    return name.startsWith(u"$.") ? findName(names, name.mid(2)) : findLongField(names, name);
}

ColumnMapping expandEntry(ColumnMapping entry, const Table& table, const std::vector<Field>& fields)
{
    const Column& column = table.columns[requireColumn(table, entry.target)];
    entry.target = column.name;
    const int given = int(!entry.source.isEmpty()) + int(entry.value.has_value()) + int(!entry.expression.isEmpty());
    if (given > 1)
        throw InvalidError(Tr::tr("Give %1 only one of source, value and expression.").arg(quotedValue(column.name)));
    if (column.computed && (entry.insert || entry.update))
        throw InvalidError(Tr::tr("The server computes %1, so it cannot be written.").arg(quotedValue(column.name)));
    const bool needsValue = entry.insert || entry.update || entry.compare.value_or(false);
    if (given == 0 && needsValue)
        entry.source = column.name;
    for (QString* field : {&entry.source, &entry.expect}) {
        if (!field->isEmpty())
            *field = fields[requireField(fields, *field)].name;
    }
    return entry;
}

/// Pairs the columns that are not listed with the fields of their names, each as `rest` says.
void addRest(const ColumnMapping& rest, const Table& table, const std::vector<Field>& fields, const QStringList& listed,
             std::vector<ColumnMapping>& mapping, Diagnostics& problems)
{
    QHash<QString, QStringList> fieldsByLooseName;
    for (const Field& field : fields)
        fieldsByLooseName[looseName(field.name)] << field.name;
    const QStringList names = namesOf(fields);
    for (const Column& column : table.columns) {
        if (column.computed || listed.contains(column.name))
            continue;
        collectProblem(problems, column.name, [&] {
            QStringList candidates = fieldsByLooseName.value(looseName(column.name));
            // A field belongs to the column that it fits best: "user_id" does not also fill "userid".
            candidates.removeIf([&](const QString& field) {
                return field != column.name && table.columns[requireColumn(table, field)].name != column.name;
            });
            ColumnMapping entry = rest;
            entry.target = column.name;
            const int index = findName(candidates, column.name);
            entry.source = index >= 0 ? candidates[index] : names.value(findLongField(names, column.name));
            if (index >= 0 || (!entry.source.isEmpty() && table.column(entry.source) == nullptr))
                mapping.push_back(entry);
            else
                refuseRepeatedName(names, column.name);
        });
    }
}

} // namespace

int findColumn(const QStringList& columns, const QString& name)
{
    if (const qsizetype exact = columns.indexOf(name); exact >= 0)
        return int(exact);
    const int shortened = findOnly(columns, [&](const QString& column) { return isShortenedName(column, name); });
    // The best match is a name shortened with a checksum, then one in another letter case, then a truncated one.
    if (shortened >= 0 && !name.startsWith(columns[shortened], Qt::CaseInsensitive))
        return shortened;
    const int index = findName(columns, name);
    return index >= 0 ? index : shortened;
}

std::size_t requireColumn(const Table& table, const QString& name)
{
    if (const Column* exact = table.column(name))
        return std::size_t(exact - table.columns.data());
    const QStringList names = namesOf(table.columns);
    const int index = findColumn(names, name);
    if (index < 0)
        throw InvalidError(ErrorCode::UnknownColumn,
                           Tr::tr("The table %1 has no column %2.").arg(table.name.display(), quotedValue(name)) +
                               didYouMean(names, name));
    return std::size_t(index);
}

std::size_t requireField(const std::vector<Field>& fields, const QString& name)
{
    const QStringList names = namesOf(fields);
    const int index = findField(names, name);
    if (index >= 0)
        return std::size_t(index);
    refuseRepeatedName(names, name);
    throw InvalidError(ErrorCode::UnknownField,
                       Tr::tr("The source has no field %1.").arg(quotedValue(name)) + didYouMean(names, name));
}

std::vector<ColumnMapping> expandMapping(const std::vector<ColumnMapping>& listed, const Table& table,
                                         const std::vector<Field>& fields, Diagnostics& problems)
{
    std::vector<ColumnMapping> mapping;
    std::optional<ColumnMapping> rest = listed.empty() ? std::optional(ColumnMapping()) : std::nullopt;
    QStringList named;
    for (const ColumnMapping& entry : listed) {
        if (entry.isRest()) {
            rest = entry;
            continue;
        }
        QString column = entry.target;
        collectProblem(problems, column, [&] {
            named << (column = table.columns[requireColumn(table, entry.target)].name);
            mapping.push_back(expandEntry(entry, table, fields));
        });
    }
    if (rest)
        addRest(*rest, table, fields, named, mapping, problems);
    std::ranges::stable_sort(mapping, {}, [&](const ColumnMapping& entry) { return table.column(entry.target); });
    return mapping;
}

void collectProblem(Diagnostics& problems, const QString& column, const std::function<void()>& work)
{
    try {
        work();
    } catch (const InvalidError& error) {
        problems.push_back(error.diagnostic());
        if (!column.isEmpty())
            problems.back().columns = {column};
    }
}

QStringList proposeKey(const Table& table, const std::vector<ColumnMapping>& columns)
{
    const auto isMapped = [&](const QStringList& key) {
        return !key.isEmpty() && std::ranges::all_of(key, [&](const QString& name) {
            return std::ranges::find(columns, name, &ColumnMapping::target) != columns.end();
        });
    };
    if (isMapped(table.primaryKey))
        return table.primaryKey;
    for (const Index& index : table.indexes) {
        if (index.unique && index.isPlain() && isMapped(index.columns))
            return index.columns;
    }
    return {};
}

} // namespace mergedesk
