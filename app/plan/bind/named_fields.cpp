#include "plan/bind/mapping.h"
#include "plan/bind/user_sql.h"
#include "plan/sql/sql_text.h"
#include "values/error.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

QStringList fieldsInSql(const QString& sql)
{
    QStringList names;
    try {
        const UserSql parsed(tokenize(sql, Lexicon()));
        for (const UserSql::Reference& reference : parsed.references()) {
            if (!reference.target)
                names << reference.name;
        }
    } catch (const InvalidError&) {
        // The planner knows the server's quoting, and reports SQL that cannot be read.
        return {};
    }
    return names;
}

} // namespace

QStringList lookupFields(const Step& step, std::vector<LookupPair> Lookup::*pairs)
{
    QStringList names;
    for (const Lookup& lookup : step.lookups)
        names += textsOf(lookup.*pairs, &LookupPair::field);
    return names;
}

QStringList namedFields(const Step& step)
{
    QStringList names{step.target.tableFrom, step.operation ? step.operation->field : QString()};
    QStringList sql = step.statements + QStringList{step.condition, step.insert.where, step.update.where};
    for (const ColumnMapping& entry : step.columns) {
        names << entry.source << entry.expect;
        sql << entry.expression;
    }
    for (const KeyPart& part : step.key)
        names << part.source << part.source2;
    for (const QString& text : sql)
        names += fieldsInSql(text);
    names += lookupFields(step, &Lookup::on);
    names.removeIf([added = lookupFields(step, &Lookup::output)](const QString& name) { return added.contains(name); });
    names.removeAll(QString());
    names.removeDuplicates();
    return names;
}

std::vector<Field> assumedFields(const Step& step, const Table& table)
{
    QStringList names = namedFields(step);
    for (const Column& column : table.columns) {
        const auto listed = std::ranges::find_if(step.columns, [&](const ColumnMapping& entry) {
            return looseName(entry.target) == looseName(column.name);
        });
        const bool byName = listed == step.columns.end() ? mapsRest(step) && !column.computed : !givesValue(*listed);
        if (byName && findName(names, column.name) < 0)
            names << column.name;
    }
    names += lookupFields(step, &Lookup::output);
    names.removeDuplicates();
    std::vector<Field> fields;
    for (const QString& name : names)
        fields.push_back({name, {}});
    return fields;
}

} // namespace mergedesk
