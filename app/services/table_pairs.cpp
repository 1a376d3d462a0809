#include "services/table_pairs.h"

#include "plan/ddl/target_ddl.h"
#include "run/context.h"
#include "values/names.h"

namespace mergedesk {
namespace {

using Tables = std::vector<TableEntry>;

Tables tablesOf(RunContext& context, const QString& connection, const TableName& schema)
{
    Tables tables = context.session(connection).connection().tables(schema.database, schema.schema);
    std::erase_if(tables, [](const TableEntry& table) { return table.isView || table.isDerived; });
    return tables;
}

Tables descendantsOf(const QString& name, Tables tables)
{
    std::erase_if(tables, [&](const TableEntry& table) { return !table.ancestors.contains(name); });
    return tables;
}

/// The sources to take so that each row is read once, since a table shows the rows of its partitions and of those that
/// inherit from it. It is taken whole, or they are taken one by one, as the target's tables suggest.
std::vector<TableName> withoutOverlaps(const Tables& sources, const QStringList& targets)
{
    const auto hasTarget = [&](const TableEntry& table) { return findName(targets, table.name) >= 0; };
    std::vector<TableName> taken;
    QStringList whole;
    for (const TableEntry& source : sources) {
        const Tables below = descendantsOf(source.name, sources);
        const bool partitioned = std::ranges::any_of(below, &TableEntry::isPartition);
        const bool partsHaveTargets = std::ranges::any_of(below, hasTarget);
        if (below.empty() ||
            (partitioned ? hasTarget(source) || !partsHaveTargets : hasTarget(source) && !partsHaveTargets))
            whole << source.name;
        if (whole.endsWith(source.name) || !partitioned)
            taken.push_back({.name = source.name, .only = !whole.endsWith(source.name)});
    }
    std::erase_if(taken, [&](const TableName& name) {
        const QStringList& ancestors = std::ranges::find(sources, name.name, &TableEntry::name)->ancestors;
        return std::ranges::any_of(ancestors, [&](const QString& ancestor) { return whole.contains(ancestor); });
    });
    return taken;
}

QStringList dataFiles(const QDir& folder)
{
    if (!folder.exists())
        throw InvalidError(Tr::tr("There is no folder %1.").arg(folder.path()));
    QStringList files = folder.entryList({"*.csv", "*.tsv", "*.txt", "*.json", "*.jsonl", "*.ndjson", "*.xlsx"},
                                         QDir::Files, QDir::Name);
    files.removeIf([](const QString& file) { return file.startsWith(u"~$"); }); // A spreadsheet's lock file.
    return files;
}

/// Where there is no primary key, a unique index stands in, or else the whole row. Returns true for the whole row.
bool chooseKey(Step& step, const Table& table)
{
    if (!table.primaryKey.isEmpty())
        return false;
    std::vector<ColumnMapping> everyColumn;
    for (const Column& column : table.columns)
        everyColumn.push_back({.target = column.name});
    const QStringList whole = wholeRowKey(table);
    for (const QString& name : whole.isEmpty() ? proposeKey(table, everyColumn) : whole) {
        if (!table.column(name)->computed || whole.isEmpty())
            step.key.push_back({.target = literalSetting(name)});
    }
    step.nullKey = whole.isEmpty() ? NullKey::Fail : NullKey::Match;
    return !whole.isEmpty();
}

} // namespace

QString pairedSource(const Step& step)
{
    return step.source.isFile() ? QFileInfo(step.source.file).fileName() : step.source.table.name;
}

TablePairs pairTables(const Job& job, const SourceSpec& from, const TargetSpec& to, const Environment& environment,
                      Canceller& canceller)
{
    RunContext context(job, environment, canceller);
    const Tables targets = tablesOf(context, to.connection, to.table);
    const QStringList tables = namesOf(targets);
    std::vector<TableName> sources;
    if (!from.isFile())
        sources = withoutOverlaps(tablesOf(context, from.connection, from.table), tables);
    for (const QString& file :
         from.isFile() ? dataFiles(environment.folder.absoluteFilePath(from.file)) : QStringList())
        sources.push_back({.name = file});

    TablePairs pairs{.tablesLeft = tables};
    QStringList paired;
    for (const TableName& source : sources) {
        const QString name = from.isFile() ? QFileInfo(source.name).completeBaseName() : source.name;
        const int index = findName(tables, name);
        if (index >= 0 && !pairs.tablesLeft.removeOne(tables[index]))
            throw InvalidError(Tr::tr("Two sources are named like the table %1; one is %2.")
                                   .arg(quotedValue(tables[index]), quotedValue(source.name)));
        Step& step = (index < 0 ? pairs.newSteps : pairs.steps).emplace_back(Step{.source = from, .target = to});
        step.target.table.name = literalSetting(tables.value(index, name));
        if (from.isFile()) {
            step.source.file = literalSetting(QDir::cleanPath(QDir(from.file).filePath(source.name)));
        } else {
            step.source.table.name = literalSetting(source.name);
            step.source.table.only = source.only;
        }
        if (index >= 0)
            paired << tables[index];
        else if (from.isFile())
            continue;
        const TableName& schema = index >= 0 ? to.table : from.table;
        const Table table = context.session(index >= 0 ? to.connection : from.connection)
                                .connection()
                                .table({schema.database, schema.schema, tables.value(index, name), true});
        // A copy keeps its numbers, since other tables may refer to them.
        const auto isNumberedApart = [&](const Column& column) {
            return column.identity && !table.primaryKey.contains(column.name);
        };
        if (!from.isFile() && std::ranges::any_of(table.columns, isNumberedApart))
            step.identityInsert = true;
        if (chooseKey(step, table))
            pairs.keyless << step.target.table.name;
    }
    for (qsizetype i = 0; i < paired.size(); ++i) {
        const Tables below = descendantsOf(paired[i], targets);
        bool& only = pairs.steps[i].target.table.only;
        only = std::ranges::any_of(
            below, [&](const TableEntry& table) { return !table.isPartition && paired.contains(table.name); });
        for (const TableEntry& table : only ? Tables() : below)
            pairs.tablesLeft.removeOne(table.name);
    }
    return pairs;
}

} // namespace mergedesk
