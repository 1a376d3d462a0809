#include "editor/retarget.h"

#include "document/job_parts.h"
#include "values/names.h"
#include "widgets/dialogs.h"

namespace mergedesk {

namespace {

Place placeWritten(const Step& step)
{
    return {writtenName(step), step.type == StepType::Merge ? step.target.table : TableName()};
}

void writeTo(Step& step, const Place& place)
{
    if (step.type != StepType::Merge) {
        step.connection = place.connection;
        return;
    }
    TargetSpec& target = step.target;
    // The saved definition stays valid if only the connection changes.
    if (place.table != target.table)
        target.definition.reset();
    if (!place.table.name.isEmpty())
        target.tableFrom.clear();
    if (step.throttle && !target.connection.isEmpty() && step.throttle->connection == target.connection)
        step.throttle->connection = place.connection;
    target.connection = place.connection;
    target.table = place.table;
}

/// Moves the edited step's target to `to`. Unless `alone`, steps on the same connection or schema move too.
Job retargeted(const JobDocument& document, const Place& to, bool alone)
{
    const Place from = placeWritten(document.step());
    const auto kindOf = [&](const QString& name) {
        return document.locate(name).value.value_or(ConnectionSpec()).scheme;
    };
    const bool alike = kindOf(from.connection) == kindOf(to.connection) || kindOf(from.connection).isEmpty();
    Job job = document.job();
    for (std::size_t index = 0; index < job.steps.size(); ++index) {
        Step& step = job.steps[index];
        const TableName table = placeWritten(step).table;
        const bool edited = index == document.stepIndex();
        if (!edited && (alone || from.connection.isEmpty() || writtenName(step) != from.connection))
            continue;
        // Keeping the old database would point back at the old target if both connections are on one server.
        if (to.connection != from.connection)
            writeTo(step, {to.connection, {{}, alike ? table.schema : QString(), table.name}});
        else if (edited)
            writeTo(step, to);
        else if (step.type == StepType::Merge && table.database == from.table.database &&
                 table.schema == from.table.schema)
            writeTo(step, {to.connection, {to.table.database, to.table.schema, table.name}});
    }
    return job;
}

void retarget(QWidget* parent, JobDocument& document, const Place& to, const Change& change)
{
    const Job one = retargeted(document, to, true);
    const Job all = retargeted(document, to, false);
    // A step that has no table yet is only being set up.
    const Step& step = document.step();
    const bool begun = step.type == StepType::Merge
                           ? !step.target.table.name.isEmpty() || !step.target.tableFrom.isEmpty()
                           : !step.statements.isEmpty();
    if (one == all || !begun)
        return document.edit(one, change);
    int moved = 0;
    for (std::size_t index = 0; index < all.steps.size(); ++index)
        moved += int(all.steps[index] != document.job().steps[index]);
    askUser(parent,
            Tr::tr("Change the target of all %1 steps that write to %2?")
                .arg(QString::number(moved), quotedValue(writtenName(step))),
            Tr::tr("Each keeps its table's name. Sources and lookups stay as they are."),
            {{Tr::tr("All steps"), [&document, all, change] { document.edit(all, change); }},
             {Tr::tr("Only this step"), [&document, one, change] { document.edit(one, change); }}});
}

} // namespace

Binding<Place> targetPlace(QWidget* parent, JobDocument& document)
{
    return {[&document] { return placeWritten(document.step()); },
            [parent, &document](const Place& to, const Change& change) { retarget(parent, document, to, change); }};
}

} // namespace mergedesk
