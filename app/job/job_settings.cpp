#include "job/job_settings.h"

#include "values/error.h"

namespace mergedesk {
namespace {

constexpr double oneDay = 86400;

void describeTable(Settings& settings, QString& connection, TableName& table)
{
    settings.text("connection", connection);
    settings.text("database", table.database);
    settings.text("schema", table.schema);
    settings.text("table", table.name);
    settings.flag("only", table.only);
}

void describeSource(Settings& settings, SourceSpec& source)
{
    settings.text("file", source.file);
    FileSettings& file = source.settings;
    settings.text("format", file.format);
    settings.text("encoding", file.encoding);
    settings.text("separator", file.separator);
    settings.count("headerRow", file.headerRow);
    settings.text("null", file.null);
    settings.flag("trim", file.trim);
    settings.text("decimal", file.decimal);
    settings.text("sheet", file.sheet);
    settings.text("range", file.range);
    settings.text("path", file.path);
    settings.choice("totalRow", file.totalRow, {"fail", "skip", "keep"});
    describeTable(settings, source.connection, source.table);
    settings.sql("where", source.where);
    settings.sql("query", source.query);
}

void describeDefinedColumn(Settings& settings, DefinedColumn& column)
{
    settings.sql("name", column.name);
    settings.sql("type", column.type);
    settings.flag("nullable", column.nullable, true);
    settings.flag("identity", column.identity);
    settings.flag("computed", column.computed);
}

void describeDefinition(Settings& settings, Definition& definition)
{
    settings.list("columns", definition.columns, describeDefinedColumn);
    settings.texts("primaryKey", definition.primaryKey, true);
}

void describeTarget(Settings& settings, TargetSpec& target)
{
    describeTable(settings, target.connection, target.table);
    settings.text("tableFrom", target.tableFrom);
    settings.sql("hints", target.hints);
    settings.flag("allowNoRollback", target.allowNoRollback);
    settings.optional("definition", target.definition, describeDefinition);
}

void describeColumn(Settings& settings, ColumnMapping& column)
{
    settings.text("target", column.target);
    settings.text("source", column.source);
    settings.constant("value", column.value);
    settings.sql("expression", column.expression);
    settings.flag("insert", column.insert, true);
    settings.flag("update", column.update, true);
    settings.flag("compare", column.compare);
    settings.text("format", column.format);
    settings.choice("fit", column.fit, {"exact", "round", "truncate"});
    settings.choice("onNull", column.keepOnNull, {"write", "keep"});
    settings.text("expect", column.expect);
}

void describeKeyPart(Settings& settings, KeyPart& part)
{
    QStringList comparators;
    for (int op = 0; op <= int(Comparator::IsNotNull); ++op)
        comparators << comparatorText(Comparator(op));
    settings.text("target", part.target);
    settings.choice("op", part.op, comparators);
    settings.text("source", part.source);
    settings.text("source2", part.source2);
}

void describeOperation(Settings& settings, Operation& operation)
{
    const Operation standard;
    settings.text("field", operation.field, standard.field);
    settings.text("insert", operation.insert, standard.insert);
    settings.text("update", operation.update, standard.update);
    settings.text("delete", operation.remove, standard.remove);
    settings.text("skip", operation.skip, standard.skip);
    settings.flag("lookup", operation.lookup);
}

void describeLookupPair(Settings& settings, LookupPair& pair)
{
    settings.text("column", pair.column);
    settings.text("field", pair.field);
}

void describeLookup(Settings& settings, Lookup& lookup)
{
    describeTable(settings, lookup.connection, lookup.table);
    settings.list("on", lookup.on, describeLookupPair);
    std::vector<std::pair<QString, QString>> output;
    for (const LookupPair& pair : std::exchange(lookup.output, {}))
        output.emplace_back(pair.field, pair.column);
    settings.pairs("output", output);
    for (const auto& [field, column] : output)
        lookup.output.push_back({settings.filledIn(column), settings.filledIn(field)});
    settings.choice("noMatch", lookup.passNoMatch, {"fail", "pass"});
    settings.choice("guidCase", lookup.guidCase, {"keep", "lower", "upper"});
}

void describeDelete(Settings& settings, DeleteAction& remove)
{
    settings.sql("where", remove.where);
    settings.amount("maxPercent", remove.maxPercent, DeleteAction().maxPercent, 100);
    settings.flag("cascade", remove.cascade);
    settings.pairs("set", remove.set);
}

void describeThrottle(Settings& settings, Throttle& throttle)
{
    settings.text("connection", throttle.connection);
    settings.sql("query", throttle.query);
    settings.amount("max", throttle.max, Throttle().max, Throttle::highestMax);
}

void describeMerge(Settings& settings, Step& step)
{
    settings.object("target", [&](Settings& inner) { describeTarget(inner, step.target); });
    settings.list("lookups", step.lookups, describeLookup);
    settings.list("key", step.key, describeKeyPart, "target");
    settings.sql("condition", step.condition);
    settings.list("columns", step.columns, describeColumn, "target");
    settings.toggle("insert", step.insert.enabled, true,
                    [&](Settings& inner) { inner.sql("where", step.insert.where); });
    settings.toggle("update", step.update.enabled, true,
                    [&](Settings& inner) { inner.sql("where", step.update.where); });
    settings.toggle("delete", step.remove.enabled, false, [&](Settings& inner) { describeDelete(inner, step.remove); });
    settings.optional("operation", step.operation, describeOperation);
    settings.choice("duplicates", step.duplicates, {"fail", "first", "last"});
    settings.texts("orderBy", step.orderBy);
    settings.choice("multipleMatches", step.updateAllMatches, {"fail", "all"});
    settings.choice("nullKey", step.nullKey, {"fail", "match", "insert"});
    settings.flag("identityInsert", step.identityInsert);
    settings.flag("verbatim", step.verbatim);
    settings.choice("lock", step.lock, {"rows", "table"});
    settings.countOrAuto("commitSize", step.commitSize, Step::autoCommitSize);
    settings.amount("pause", step.pause, 0, oneDay);
    settings.optional("throttle", step.throttle, describeThrottle);
    settings.choice("method", step.method, {"", "merge", "statements"});
    settings.texts("templates", step.templates);
}

void describeStep(Settings& settings, Step& step)
{
    settings.keep("type", "merge"); // Always written, though it is the default.
    settings.choice("type", step.type, {"merge", "execute", "lookup", "compare"});
    settings.text("name", step.name);
    settings.choice("mode", step.mode, {"validate-and-execute", "execute-only", "disabled"});
    settings.object("source", [&](Settings& inner) {
        describeSource(inner, step.source);
        if (inner.reading() &&
            step.type == StepType::Merge) // The setting is accepted here as well as beside "duplicates".
            inner.texts("orderBy", step.orderBy);
    });
    switch (step.type) {
    case StepType::Merge:
        describeMerge(settings, step);
        break;
    case StepType::Execute:
        settings.text("connection", step.connection);
        settings.texts("statements", step.statements, true);
        settings.flag("autoCommit", step.autoCommit);
        break;
    case StepType::Lookup:
        settings.list("lookups", step.lookups, describeLookup);
        break;
    case StepType::Compare:
        settings.object("reference", [&](Settings& inner) { describeSource(inner, step.reference); });
        settings.list("key", step.key, describeKeyPart, "target");
        break;
    }
    if (step.type != StepType::Merge)
        settings.text("output", step.output);
    settings.choice("onError", step.onError, {"stop", "route", "discard"});
    settings.flag("continueOnError", step.continueOnError);
    settings.count("retries", step.retries);
    settings.amount("retryInterval", step.retryInterval, Step().retryInterval, oneDay);
}

} // namespace

Step stepFromJson(const Json& json, const QString& owner, const Parameters* parameters)
{
    Step step;
    Settings::read(json, {true, owner, &step.placeholders, parameters},
                   [&](Settings& settings) { describeStep(settings, step); });
    return step;
}

Json stepJson(Step step)
{
    return Settings::write({false, {}, &step.placeholders, nullptr},
                           [&](Settings& settings) { describeStep(settings, step); });
}

void describeJobOptions(Settings& settings, Job& job)
{
    settings.choice("order", job.foreignKeyOrder, {"listed", "foreign-keys"});
    settings.amount("lockTimeout", job.lockTimeout, Job().lockTimeout, oneDay);
    settings.text("timeZone", job.timeZone);
}

} // namespace mergedesk
