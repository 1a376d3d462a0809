#include "results/rows_export.h"

#include "results/json_object.h"
#include "values/failed_rows.h"
#include "values/json_text.h"

#include <QHash>

#include <array>

namespace mergedesk {
namespace {

/// The groups of values that a row shows.
constexpr std::array<std::pair<QStringView, Batch ResultRow::*>, 3> valueGroups{
    {{u"original", &ResultRow::original}, {u"before", &ResultRow::before}, {u"after", &ResultRow::after}}};

std::vector<Field> groupFields(const StepResults& results, std::size_t group)
{
    if (group == 0)
        return results.fields();
    std::vector<Field> fields;
    for (const ResultColumn& column : results.columns())
        fields.push_back({column.name, column.type, true});
    return fields;
}

std::vector<Field> outcomeFields()
{
    std::vector<Field> fields;
    for (const char* name : {"step", "row", "line"})
        fields.push_back({QString::fromLatin1(name), ColumnType::of(Kind::Integer), true});
    for (const char* name : {"outcome", "column", "reason"})
        fields.push_back({QString::fromLatin1(name), {}});
    return fields;
}

void addOutcome(std::size_t step, const ResultRow& row, Batch& line)
{
    line.truncate(0);
    line.addInteger(std::int64_t(step));
    for (const std::int64_t number : {row.row, row.line}) {
        if (number == 0)
            line.addNull();
        else
            line.addInteger(number);
    }
    const QLatin1String outcome = outcomeKey(row.outcome);
    line.add(std::string_view(outcome.data(), outcome.size()));
    const QString column = row.diagnostics.empty() ? QString() : row.diagnostics.front().columns.join(u", ");
    for (const QString& text : {column, row.reason()})
        line.addValue(text.isEmpty() ? Value() : text);
}

Field errorsField()
{
    return {QStringLiteral("errors"), ColumnType::of(Kind::Json), true};
}

/// A failed row's diagnostics as a JSON array. Other rows have no such member.
void addErrors(const ResultRow& row, Batch& line)
{
    if (row.outcome != Outcome::Failed)
        return line.endCell(Cell::Absent);
    std::string& json = line.buffer();
    const auto append = [&](const char* before, const QString& text) {
        appendJsonString(text.toStdString(), json += before);
    };
    json += '[';
    for (const Diagnostic& fault : row.diagnostics) {
        append(json.back() == '[' ? R"({"code":)" : R"(,{"code":)", errorKey(fault.code));
        json += R"(,"columns":[)";
        for (const QString& column : fault.columns)
            append(json.back() == '[' ? "" : ",", column);
        append(R"(],"message":)", fault.message());
        if (!fault.server.sqlState.isEmpty())
            append(R"(,"sqlState":)", fault.server.sqlState);
        if (fault.server.number != 0)
            json += R"(,"number":)" + std::to_string(fault.server.number);
        json += '}';
    }
    json += ']';
    line.endCell(Cell::Literal);
}

void forEachFound(const StepResults& results, const RowQuery& query, const std::function<void(const ResultRow&)>& visit)
{
    if (query.isPlain())
        return results.forEach(query.outcomes, visit);
    for (const std::int64_t id : findRows(results, query, [] { return false; }))
        visit(results.entry(id));
}

} // namespace

void RowsExport::write(const Report& report, const RowQuery& query)
{
    if (m_writer.writesDocuments())
        writeDocuments(report, query);
    else
        writeTable(report, query);
    m_writer.commit();
}

void RowsExport::writeDocuments(const Report& report, const RowQuery& query)
{
    std::vector<Field> fields = outcomeFields();
    fields.push_back(errorsField());
    for (const auto& [name, values] : valueGroups)
        fields.push_back({name.toString(), ColumnType::of(Kind::Json), true});
    m_writer.begin(fields);
    Batch line(fields.size());
    for (std::size_t step = 0; step < report.steps.size(); ++step) {
        const StepResults* results = report.steps[step].rows.get();
        if (results == nullptr)
            continue;
        std::vector<JsonObject> objects;
        for (std::size_t group = 0; group < valueGroups.size(); ++group)
            objects.emplace_back(withoutPaths(groupFields(*results, group)));
        forEachFound(*results, query, [&](const ResultRow& row) {
            addOutcome(step, row, line);
            addErrors(row, line);
            for (std::size_t group = 0; group < valueGroups.size(); ++group) {
                const Batch& values = row.*valueGroups.at(group).second;
                if (!values.empty() && isBrokenLine(values.at(0, 0)))
                    appendJsonString(brokenLineText(values.at(0, 0)), line.buffer());
                else if (!values.empty())
                    objects[group].append(values, 0, line.buffer());
                line.endCell(values.empty() ? Cell::Null : Cell::Literal);
            }
            m_writer.add(line, 0);
        });
    }
}

void RowsExport::writeTable(const Report& report, const RowQuery& query)
{
    // Steps share the columns of one name. Each step has its own place for each: a group and an index in it.
    using Place = std::optional<std::pair<std::size_t, std::size_t>>;
    std::vector<Field> fields = outcomeFields();
    const std::size_t first = fields.size();
    std::vector<std::vector<Place>> places(report.steps.size());
    QHash<QString, std::size_t> columns;
    for (std::size_t group = 0; group < valueGroups.size(); ++group) {
        for (std::size_t step = 0; step < report.steps.size(); ++step) {
            const StepResults* results = report.steps[step].rows.get();
            std::size_t index = 0;
            for (Field& field : results != nullptr ? groupFields(*results, group) : std::vector<Field>()) {
                field.name = valueGroups.at(group).first.toString() + u'.' + field.name;
                const std::size_t column = columns.value(field.name, fields.size());
                columns[field.name] = column;
                if (column == fields.size())
                    fields.push_back(field);
                fields[column].typed =
                    fields[column].typed && field.typed && fields[column].type.kind == field.type.kind;
                places[step].resize(fields.size());
                places[step][column] = {group, index++};
            }
        }
    }
    const std::size_t end = fields.size();
    fields.push_back(errorsField()); // Last, for scripts that count the columns.
    m_writer.begin(fields);
    Batch line(fields.size());
    for (std::size_t step = 0; step < report.steps.size(); ++step) {
        if (!report.steps[step].rows)
            continue;
        places[step].resize(end);
        forEachFound(*report.steps[step].rows, query, [&](const ResultRow& row) {
            addOutcome(step, row, line);
            for (std::size_t column = first; column < end; ++column) {
                const Place& place = places[step][column];
                const Batch* values = place ? &(row.*valueGroups.at(place->first).second) : nullptr;
                line.add(place && !values->empty() ? values->at(0, place->second) : Cell{{}, Cell::Absent});
            }
            addErrors(row, line);
            m_writer.add(line, 0);
        });
    }
}

} // namespace mergedesk
