#include "run/table_pairs.h"

#include "plan/target_ddl.h"
#include "run/context.h"
#include "values/names.h"

namespace mergedesk {
namespace {

QStringList tableNames(RunContext& context, const QString& connection, const TableName& schema)
{
    std::vector<TableEntry> tables = context.session(connection).connection().tables(schema.database, schema.schema);
    std::erase_if(tables, [](const TableEntry& table) { return table.isView; });
    return namesOf(tables);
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

/// Where there is no primary key, a unique index stands in.
std::vector<KeyPart> keyFor(const Table& table, const QStringList& otherwise = {})
{
    std::vector<ColumnMapping> everyColumn;
    for (const Column& column : table.columns)
        everyColumn.push_back({.target = column.name});
    std::vector<KeyPart> key;
    const QStringList names = table.primaryKey.isEmpty() ? proposeKey(table, everyColumn) : QStringList();
    for (const QString& name : names.isEmpty() ? otherwise : names)
        key.push_back({.target = literalSetting(name)});
    return key;
}

} // namespace

QString pairedSource(const Step& step)
{
    return step.source.isFile() ? QFileInfo(step.source.file).fileName() : step.source.table.name;
}

TablePairs pairTables(const Job& job, const SourceSpec& from, const TargetSpec& to, const Environment& environment,
                      Canceller& canceller)
{
    const RunOptions options{.dryRun = true};
    RunContext context(job, environment, options, canceller);
    context.readParameters();
    const QStringList sources = from.isFile() ? dataFiles(environment.folder.absoluteFilePath(from.file))
                                              : tableNames(context, from.connection, from.table);
    const QStringList tables = tableNames(context, to.connection, to.table);

    TablePairs pairs{.tablesLeft = tables};
    for (const QString& source : sources) {
        const QString name = from.isFile() ? QFileInfo(source).completeBaseName() : source;
        const int index = findName(tables, name);
        if (index >= 0 && !pairs.tablesLeft.removeOne(tables[index]))
            throw InvalidError(Tr::tr("Two sources are named like the table %1; one is %2.")
                                   .arg(quotedValue(tables[index]), quotedValue(source)));
        Step& step = (index < 0 ? pairs.newSteps : pairs.steps).emplace_back(Step{.source = from, .target = to});
        step.target.table.name = tables.value(index, name);
        if (index >= 0) {
            step.key = keyFor(context.session(to.connection).connection().table(step.target.table));
        } else if (!from.isFile()) {
            const Table table =
                context.session(from.connection).connection().table({from.table.database, from.table.schema, source});
            step.key = keyFor(table, wholeRowKey(table));
            if (!wholeRowKey(table).isEmpty())
                pairs.keyless << literalSetting(name);
        }
        step.target.table.name = literalSetting(step.target.table.name);
        if (from.isFile())
            step.source.file = literalSetting(QDir::cleanPath(QDir(from.file).filePath(source)));
        else
            step.source.table.name = literalSetting(source);
    }
    return pairs;
}

} // namespace mergedesk
