#include "plan/ddl/target_ddl.h"

#include "plan/bind/mapping.h"
#include "plan/bind/match_planner.h"
#include "plan/ddl/copied_rules.h"
#include "sql/layout.h"
#include "values/field_names.h"
#include "values/names.h"

#include <algorithm>
#include <span>

namespace mergedesk {
namespace {

ColumnType typeOfEntry(const ColumnMapping& entry, const std::vector<Field>& fields)
{
    if (entry.value && entry.value->type == Constant::Number)
        return ColumnType::of(entry.value->text.contains(u'.') ? Kind::Decimal : Kind::Integer);
    if (entry.value && entry.value->type == Constant::Boolean)
        return ColumnType::of(Kind::Boolean);
    if (entry.value || !entry.expression.isEmpty())
        return {};
    const ColumnType& type = fields[requireField(fields, entry.source.isEmpty() ? entry.target : entry.source)].type;
    return entry.format.isEmpty() || type.isTime()
               ? type
               : ColumnType::of(entry.format.contains(u'm') ? Kind::Timestamp : Kind::Date);
}

/// Every column that the step would write if the table had it.
Table wantedTable(const Step& step, const std::vector<Field>& fields)
{
    Table table;
    const auto add = [&](const QString& name, const ColumnType& type) {
        if (findName(namesOf(table.columns), name) < 0)
            table.columns.push_back({name, type});
    };
    QStringList spent{step.target.tableFrom, step.operation ? step.operation->field : QString()};
    for (const KeyPart& part : step.key) {
        spent << part.source;
        if (!part.source.isEmpty())
            add(part.target, fields[requireField(fields, part.source)].type);
    }
    for (const ColumnMapping& entry : step.columns) {
        spent << entry.source;
        if (!entry.isRest())
            add(entry.target, typeOfEntry(entry, fields));
    }
    spent += lookupFields(step, &Lookup::on);
    spent.removeAll(QString());
    spent.removeDuplicates();
    const QStringList names = namesOf(fields);
    // Of the fields user_id and userid, a name stands for the one that it fits best, and the other needs a column too.
    for (const QString& name : spent + namesOf(table.columns))
        spent << names.value(findName(names, name));
    for (const Field& field : mapsRest(step) ? fields : std::vector<Field>()) {
        if (!spent.contains(field.name) && !field.name.startsWith(u"$."))
            table.columns.push_back({field.name, field.type});
    }
    return table;
}

/// Adds those of `wanted` that the table lacks, under names that the server can hold.
void addColumns(std::vector<Column> wanted, const Dialect& dialect, Table& table)
{
    const QStringList existing = namesOf(table.columns);
    const QStringList all = namesOf(wanted);
    std::erase_if(wanted, [&](const Column& column) {
        const QString found = existing.value(findColumn(existing, column.name));
        return !found.isEmpty() && (found == column.name || !all.contains(found));
    });
    const QStringList names = columnNames(namesOf(wanted), existing, dialect.features().longestName);
    for (std::size_t index = 0; index < wanted.size(); ++index)
        table.columns.emplace_back(wanted[index]).name = names[qsizetype(index)];
}

/// A server may count four bytes for each character that a varchar can hold, against 64 kB for a row and 3 kB for a
/// key. A dialect that does not keep a length of 1,000 as it is, is taken to have such limits.
void fitRowSize(const QStringList& key, const Dialect& dialect, std::span<Column> columns)
{
    constexpr std::int64_t mostInRow = 15'000;
    constexpr std::int64_t mostInKey = 700;
    const ColumnType probe{.length = 1000};
    if (dialect.types().parseType(dialect.types().declaredType(probe)).length == probe.length)
        return;
    const auto isSized = [](const Column& column) {
        return column.type.kind == Kind::Text && column.type.sql.isEmpty() && column.type.length > 0;
    };
    std::int64_t total = 0;
    for (const Column& column : columns)
        total += isSized(column) && column.type.length < probe.length ? column.type.length : 0;
    for (Column& column : columns) {
        if (isSized(column) && key.contains(column.name))
            column.type.length = column.type.length < probe.length ? column.type.length : mostInKey / key.size();
        else if (isSized(column) && total > mostInRow)
            column.type.length = ColumnType::unlimited;
    }
}

QStringList keyOf(const Step& step, const Table& table, const QStringList& fallback, const Dialect& dialect)
{
    std::vector<KeyPart> parts = step.key;
    if (!step.condition.isEmpty())
        parts = parseCondition(UserSql(tokenize(step.condition, dialect.features().lexicon)), table).parts;
    QStringList key;
    for (const KeyPart& part : parts) {
        if (part.op == Comparator::Equal)
            key << table.columns[requireColumn(table, part.target)].name;
    }
    const QStringList columns = namesOf(table.columns);
    for (const QString& name : parts.empty() ? fallback : QStringList())
        key << columns.value(findColumn(columns, name));
    return key.contains(QString()) ? QStringList() : key;
}

DraftedTable draftTable(const TargetDraft& draft)
{
    DraftedTable target{&draft, draft.existing.value_or(Table{.name = draft.step.target.table}), {}};
    Table& table = target.table;
    if (!draft.wanted)
        return target;
    const std::size_t known = table.columns.size();
    addColumns(wantedTable(draft.step, draft.fields).columns, *draft.dialect, table);
    const QStringList sourceKey = draft.source ? draft.source->primaryKey : QStringList();
    target.key = keyOf(draft.step, table, draft.existing ? table.primaryKey : sourceKey, *draft.dialect);
    // Rows that are matched whole may hold NULL, and be too long for an index.
    if (draft.source && !target.key.isEmpty() && target.key == wholeRowKey(*draft.source))
        target.key.clear();
    if (!draft.existing)
        table.primaryKey = target.key;
    fitRowSize(target.key, *draft.dialect, std::span(table.columns).subspan(known));
    return target;
}

std::span<const Column> newColumns(const DraftedTable& target)
{
    return std::span(target.table.columns).subspan(target.draft->existing.value_or(Table()).columns.size());
}

QString typeDdl(const DraftedTable& target, const Column& column)
{
    const Dialect& dialect = *target.draft->dialect;
    if (!target.key.contains(column.name))
        return dialect.types().typeName(column.type);
    // A key needs a type with a length where text of any length cannot be indexed.
    const ColumnType type = indexableType(column.type);
    const bool declaresLengths = dialect.types().typeName(indexableType({})) != dialect.types().typeName({});
    return declaresLengths ? dialect.types().declaredType(type) : dialect.types().typeName(type);
}

QStringList guessNotices(const DraftedTable& target)
{
    const Step& step = target.draft->step;
    QStringList notices;
    for (const ColumnMapping& entry : step.columns) {
        if (!entry.expression.isEmpty() && findColumn(namesOf(newColumns(target)), entry.target) >= 0)
            notices << Tr::tr("%1 comes from an expression, so its type is only a guess: text.").arg(entry.target);
    }
    if (target.key.isEmpty() && step.key.empty() && step.condition.isEmpty())
        notices
            << Tr::tr("The step names no key, so %1 gets none. A merge needs one.").arg(target.table.name.display());
    return notices;
}

QStringList alterations(const DraftedTable& target)
{
    const auto& [draft, table, key] = target;
    const Dialect& dialect = *draft->dialect;
    const Step& step = draft->step;
    QStringList statements;
    for (const Column& column : newColumns(target))
        statements << "ALTER TABLE " + dialect.qualified(table.name) + " ADD " + dialect.quote(column.name) + u' ' +
                          typeDdl(target, column);
    const bool served = std::ranges::any_of(table.indexes, [&](const Index& index) {
        return index.isPlain() && target.key.contains(index.columns.value(0));
    });
    if (!key.isEmpty() && !served && !table.isView && !dialect.features().ignoresKeys)
        statements << dialect.createIndex(indexName(table, key, u"_key"_s, dialect), table.name, key,
                                          !step.updateAllMatches && key.size() == qsizetype(step.key.size()));
    return statements;
}

/// `last` gets what must wait until all the tables are there.
QStringList creation(const DraftedTable& target, const CopiedRules& rules, QStringList& last)
{
    const Dialect& dialect = *target.draft->dialect;
    const QString name = dialect.qualified(target.table.name);
    QStringList definitions;
    for (const Column& column : target.table.columns) {
        const QString plain = typeDdl(target, column) + (target.key.contains(column.name) ? " NOT NULL" : "");
        definitions << dialect.quote(column.name) + u' ' + rules.columns.value(column.name, plain);
    }
    if (!target.key.isEmpty())
        definitions << "PRIMARY KEY " + columnList(target.key, dialect);
    definitions += rules.constraints;
    for (const QString& key : rules.foreignKeys) {
        if (dialect.features().addsForeignKeys)
            last << "ALTER TABLE " + name + " ADD " + key;
        else
            definitions << key;
    }
    return QStringList{"CREATE TABLE " + name + " (" + layout::lines(definitions, 1) + "\n)"} + rules.indexes;
}

} // namespace

QStringList targetDdl(const std::vector<TargetDraft>& drafts, QStringList& notices)
{
    std::vector<DraftedTable> targets;
    std::ranges::transform(drafts, std::back_inserter(targets), draftTable);
    QStringList statements;
    QStringList last;
    QStringList created; // Two steps may share a table.
    for (const DraftedTable& target : targets) {
        const QString name = target.table.name.display();
        const QString place = target.draft->step.target.connection + u'\n' + name;
        if (!target.draft->wanted || created.contains(place))
            continue;
        notices += guessNotices(target);
        if (target.draft->existing) {
            statements += alterations(target);
            continue;
        }
        created << place;
        const CopiedRules rules = copyRules(target, targets);
        statements += creation(target, rules, last);
        if (!rules.lost.isEmpty())
            notices << Tr::tr("Not carried over to %1: %2.").arg(name, rules.lost.join(u", "));
    }
    statements.removeDuplicates();
    return statements + last;
}

QStringList wholeRowKey(const Table& table)
{
    if (!table.primaryKey.isEmpty() ||
        std::ranges::any_of(table.indexes, [](const Index& index) { return index.unique && index.isPlain(); }))
        return {};
    QStringList key;
    for (const Column& column : table.columns) {
        if (column.type.kind != Kind::Json && column.type.kind != Kind::Other)
            key << column.name;
    }
    return key;
}

QStringList splitStatements(const QString& script, const Dialect& dialect)
{
    QStringList statements;
    QString statement;
    bool hasSql = false;
    for (const Token& token : tokenize(script + "\n;", dialect.features().lexicon)) {
        if (!token.is(u";")) {
            statement += token.text;
            hasSql = hasSql || !token.isBlank();
        } else if (const QString text = std::exchange(statement, {}); std::exchange(hasSql, false)) {
            statements << text.trimmed();
        }
    }
    return statements;
}

} // namespace mergedesk
