#include "plan/checks/checks.h"

#include "values/names.h"

#include <numeric>

namespace mergedesk {
namespace {

QString namedValues(const QStringList& names, const Batch& rows, std::size_t row,
                    const std::vector<std::size_t>& places)
{
    QStringList pairs;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Value value = rows.at(row, places[i]).value();
        pairs << names[qsizetype(i)] + " = " + (value ? quotedValue(*value) : u"NULL"_s);
    }
    return pairs.isEmpty() ? Tr::tr("The row") : pairs.join(u", ");
}

} // namespace

QString namedValues(const QStringList& names, const Batch& rows, std::size_t row, std::size_t first)
{
    std::vector<std::size_t> places(names.size());
    std::iota(places.begin(), places.end(), first);
    return namedValues(names, rows, row, places);
}

Diagnostic Rule::diagnose(const Batch& found, std::size_t row) const
{
    const Diagnostic phrase = detail ? detail(found, row) : violation;
    return phrase.withText(namedValues(violation.columns, found, row, values) + u' ' + phrase.text);
}

std::size_t RowCheck::width() const
{
    std::size_t columns = brokenRules == 0 ? leastWidth : brokenRules + (rules.size() - 1) / rulesPerColumn + 1;
    for (const Rule& rule : rules) {
        for (const std::size_t place : rule.values)
            columns = std::max(columns, place + 1);
    }
    return columns;
}

Diagnostics RowCheck::diagnose(const Batch& found, std::size_t row) const
{
    const auto first = std::size_t(found.integerAt(row, 1));
    Diagnostics all{rules.at(first).diagnose(found, row)};
    for (std::size_t rule = first + 1; brokenRules != 0 && rule < rules.size(); ++rule) {
        if ((found.integerAt(row, brokenRules + rule / rulesPerColumn) >> (rule % rulesPerColumn)) % 2 == 1)
            all.push_back(rules[rule].diagnose(found, row));
    }
    return all;
}

} // namespace mergedesk
