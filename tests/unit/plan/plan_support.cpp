#include "plan_support.h"

#include "job/job_file.h"
#include "plan/sql/undo_plan.h"
#include "values/names.h"

#include <QFile>
#include <QJsonArray>

namespace mergedesk {
namespace {

QStringList stringsOf(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

/// `words` are a name, a type, and any of "required", "identity" and "collated".
Column sampleColumn(const Dialect& dialect, const QJsonValue& types, const QStringList& words)
{
    Column column{.name = words[0], .type = dialect.types().parseType(types[words[1]].toString())};
    column.nullable = !words.contains("required");
    column.identity = words.contains("identity");
    column.sequence = column.identity ? "id_sequence" : "";
    column.collation = words.contains("collated") ? types["collation"].toString() : QString();
    column.bytesDecide = column.collation.isEmpty() && (words[1] == u"int" || column.type.kind == Kind::Text);
    return column;
}

/// "references" holds a column and its parent table. Deletes cascade, except within one table.
void addForeignKeys(Table& table, const QJsonObject& tables)
{
    for (const QString& child : tables.keys()) {
        const QStringList reference = stringsOf(tables[child]["references"]);
        if (reference.isEmpty())
            continue;
        const ForeignKey key{.name = child + "_parent",
                             .child = {.name = child},
                             .columns = {reference[0]},
                             .parent = {.name = reference[1]},
                             .parentColumns = {"id"},
                             .deleteActs = child != reference[1]};
        if (key.child == table.name)
            table.foreignKeys.push_back(key);
        if (key.parent == table.name)
            table.referencedBy.push_back(key);
    }
}

} // namespace

QString planTestFile(const QString& name)
{
    return MERGEDESK_SOURCE_DIR "/tests/unit/plan/" + name;
}

QJsonDocument planTestJson(const QString& name)
{
    QFile file(planTestFile(name));
    const QJsonDocument document = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "");
    if (document.isNull())
        throw Error(ErrorCode::Other, "Cannot read " + name);
    return document;
}

Table sampleTable(const QString& scheme, const QString& name)
{
    static const QJsonDocument samples = planTestJson("tables.json");
    const auto dialect = makeDialect(scheme);
    const QJsonValue sample = samples["tables"][name];
    Table table{.name = {.name = name}, .primaryKey = stringsOf(sample["primaryKey"])};
    for (const QString& column : stringsOf(sample["columns"]))
        table.columns.push_back(sampleColumn(*dialect, samples["types"][scheme], column.split(u' ')));
    for (const QString& kind : {u"primaryKey"_s, u"unique"_s}) {
        if (const QStringList columns = stringsOf(sample[kind]); !columns.isEmpty())
            table.indexes.push_back({.name = kind, .columns = columns, .unique = true, .checkedPerRow = true});
    }
    if (const QString column = sample["check"].toString(); !column.isEmpty())
        table.checks.push_back({"positive", dialect->quote(column) + " > 0", {column}});
    addForeignKeys(table, samples["tables"].toObject());
    return table;
}

MergePlan samplePlan(const QString& scheme, const QString& table, QJsonObject settings, const QStringList& fields)
{
    settings["type"] = "merge";
    settings["target"] = QJsonObject{{"connection", "db"}, {"table", table}};
    if (!settings.contains("source"))
        settings["source"] = QJsonObject{{"file", "in.csv"}};
    const QString insertTemplate = "INSERT INTO {{target}} ({{columns}}) SELECT {{values}} FROM {{source}} source "
                                   "WHERE {{insertWhen}}";
    const Job job = parseJob(QJsonDocument(QJsonObject{{"format", 1},
                                                       {"templates", QJsonObject{{"Mine", insertTemplate}}},
                                                       {"steps", QJsonArray{settings}}})
                                 .toJson());
    const Step& step = job.steps[0];
    const Table target = sampleTable(scheme, table);

    std::vector<Field> source;
    if (step.source.isFile()) {
        for (const QString& name : fields.isEmpty() ? namesOf(target.columns) : fields)
            source.push_back({name});
    } else {
        for (const Column& column : sampleTable(scheme, step.source.table.name).columns)
            source.push_back({column.name, column.type, true});
    }
    return planMerge(step, {job, 0, {}, target, source, makeDialect(scheme)});
}

MergePlan sampleUndoPlan(const MergePlan& merge)
{
    UndoPlan undo = planUndo(merge);
    undo.step.source.file = "rows.csv";
    return planMerge(undo.step, {{.steps = {undo.step}}, 0, {}, merge.table, undo.fields, merge.dialect});
}

} // namespace mergedesk
