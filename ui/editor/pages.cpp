#include "editor/pages.h"

#include "steps/template_dialog.h"
#include "values/names.h"
#include "widgets/parts.h"

namespace mergedesk {

namespace {

QStringList comparatorTexts()
{
    QStringList texts;
    for (int comparator = 0; comparator <= int(Comparator::IsNotNull); ++comparator)
        texts << comparatorText(Comparator(comparator));
    return texts;
}

QStringList keyRow(const KeyPart& part)
{
    return {part.target, comparatorText(part.op), part.source, part.source2};
}

KeyPart keyPart(const QStringList& row)
{
    return {row[0], Comparator(comparatorTexts().indexOf(row[1])), row[2], row[3]};
}

Names fieldsOf(const StepInspector& inspector)
{
    return [&inspector] { return inspector.fieldNames(); };
}

Names columnsOf(const StepInspector& inspector)
{
    return [&inspector] { return inspector.columnNames(); };
}

void addOperation(Form& form, StepInspector& inspector)
{
    using Flags = std::optional<Operation>;
    const Binding<Flags> flags = inspector.document().stepBinding()[&Step::operation];
    form.heading(Tr::tr("Flagged rows"));
    form.check({"operation", Tr::tr("A field of each row says what to do with it")},
               flags.as<bool>([](const Flags& value) { return value.has_value(); },
                              [](Flags& value, bool on) { value = on ? Flags(Operation()) : std::nullopt; }));
    const auto operation = flags.as<Operation>([](const Flags& value) { return value.value_or(Operation()); },
                                               [](Flags& value, const Operation& edited) { value = edited; });
    form.shownIf([flags] { return flags.get().has_value(); });
    form.pick({"operation/field", Tr::tr("Flag field")}, operation[&Operation::field], fieldsOf(inspector));
    form.text({"operation/insert", Tr::tr("Insert on")}, operation[&Operation::insert]);
    form.text({"operation/update", Tr::tr("Update on")}, operation[&Operation::update]);
    form.text({"operation/delete", Tr::tr("Delete on")}, operation[&Operation::remove]);
    form.text({"operation/skip", Tr::tr("Skip on")}, operation[&Operation::skip]);
    form.check({"operation/lookup", Tr::tr("An update or delete that finds no row fails")},
               operation[&Operation::lookup]);
    form.shownIf({});
}

void addWriting(Form& form, StepInspector& inspector)
{
    const Binding<Step> step = inspector.document().stepBinding();
    const Binding<TargetSpec> target = step[&Step::target];
    form.heading(Tr::tr("Writing"));
    form.choice({"method", Tr::tr("Method")}, asIndex(step[&Step::method]),
                {Tr::tr("MERGE where the server has it"), "MERGE", Tr::tr("Separate statements")});
    form.text({"templates", Tr::tr("Templates"), Tr::tr("Names to run instead, with commas between")},
              asLine(step[&Step::templates]));
    QPushButton* templates = pushButton("editTemplates", Tr::tr("Read, copy or edit templates…"),
                                        [&form, &inspector] { (new TemplateDialog(&form, inspector))->open(); });
    form.add(" ", templates);
    form.choice({"identityInsert", Tr::tr("Identity values")}, asIndex(step[&Step::identityInsert]),
                {Tr::tr("From the source if in the key"), Tr::tr("From the source"), Tr::tr("From the server")});
    form.pick({"target/tableFrom", Tr::tr("Table from field"), Tr::tr("All rows go to the one table")},
              target.as<QString>([](const TargetSpec& spec) { return spec.tableFrom; },
                                 [](TargetSpec& spec, const QString& field) {
                                     spec.tableFrom = field;
                                     if (!field.isEmpty())
                                         spec.table.name.clear();
                                 }),
              fieldsOf(inspector));
    form.text({"target/hints", Tr::tr("Table hints")}, target[&TargetSpec::hints]);
    form.check({"target/allowNoRollback", Tr::tr("Accept a table that cannot roll back")},
               target[&TargetSpec::allowNoRollback]);
}

void addThrottle(Form& form, StepInspector& inspector, const Form::Condition& inBatches)
{
    using Optional = std::optional<Throttle>;
    const Binding<Optional> chosen = inspector.document().stepBinding()[&Step::throttle];
    const auto isOn = [chosen] { return chosen.get().has_value(); };
    // A throttle without batches is invalid, so it must stay possible to clear it.
    form.enabledIf([inBatches, isOn] { return inBatches() || isOn(); });
    form.check({"throttle", Tr::tr("Between batches, wait while a replica lags or a query's number is high")},
               chosen.as<bool>([](const Optional& value) { return value.has_value(); },
                               [](Optional& value, bool on) { value = on ? Optional(Throttle()) : std::nullopt; }));
    form.enabledIf({});
    const auto throttle = chosen.as<Throttle>([](const Optional& value) { return value.value_or(Throttle()); },
                                              [](Optional& value, const Throttle& edited) { value = edited; });
    form.shownIf(isOn);
    form.pick({"throttle/connection", Tr::tr("Throttle connection"), Tr::tr("The target's")},
              throttle[&Throttle::connection], [&inspector] { return inspector.document().connectionNames(); });
    form.sql(
        {"throttle/query", Tr::tr("Throttle query"), Tr::tr("The replica lag, in seconds")}, throttle[&Throttle::query],
        [&inspector] { return parameterCompletions(inspector.document()); }, 2);
    form.number({"throttle/max", Tr::tr("Wait while above")}, throttle[&Throttle::max], Throttle::highestMax, 3);
    form.shownIf({});
}

void addBusyTables(Form& form, StepInspector& inspector)
{
    const Binding<Step> step = inspector.document().stepBinding();
    const Binding<int> size = step[&Step::commitSize];
    const auto byParameter = [step] { return step.get().placeholders.contains("/commitSize"); };
    const auto inBatches = [step, byParameter] { return step.get().commitsInBatches() || byParameter(); };
    form.heading(Tr::tr("Busy tables"));
    form.choice({"lock", Tr::tr("Lock")}, asIndex(step[&Step::lock]),
                {Tr::tr("Only the rows that are written"), Tr::tr("The whole table, from the first read")});
    form.enabledIf(std::not_fn(byParameter));
    form.check({"autoCommitSize", Tr::tr("Automatic batch size"), Tr::tr("Commit in batches of about half a second")},
               size.as<bool>([](int rows) { return rows == Step::autoCommitSize; },
                             [](int& rows, bool on) { rows = on ? Step::autoCommitSize : 0; }));
    form.enabledIf({});
    form.shownIf([size] { return size.get() != Step::autoCommitSize; });
    form.number({"commitSize", Tr::tr("Commit every"), Tr::tr("0 writes all rows in one transaction")}, asNumber(size),
                1e9, 0, Tr::tr(" rows"));
    form.shownIf({});
    form.enabledIf(inBatches);
    form.number({"pause", Tr::tr("Pause between")}, step[&Step::pause], 86400, 3, Tr::tr(" s"));
    addThrottle(form, inspector, inBatches);
}

} // namespace

QStringList stepModeNames()
{
    return {Tr::tr("Validate and execute"), Tr::tr("Execute only"), Tr::tr("Disabled")};
}

QString exampleHint(const QString& sql)
{
    return Tr::tr("e.g. %1").arg(sql);
}

QString sourceFileFilter()
{
    return Tr::tr("Data files (*.csv *.tsv *.txt *.json *.jsonl *.ndjson *.xlsx);;All files (*)");
}

Form* stepForm(StepInspector& inspector, Qt::Orientation orientation)
{
    auto* form = new Form(orientation);
    form->setPlaceholders([&inspector] { return inspector.document().step().placeholders; });
    QObject::connect(&inspector, &StepInspector::changed, form, &Form::refresh);
    return form;
}

QWidget* pageOf(Form* form)
{
    auto* page = new QWidget;
    QVBoxLayout* layout = stackIn(page, {form});
    layout->setContentsMargins(12, 10, 12, 12);
    layout->addStretch();
    form->setMaximumWidth(820);
    form->refresh();
    return scrolling(page);
}

QWidget* matchingPage(StepInspector& inspector)
{
    const Binding<Step> step = inspector.document().stepBinding();
    Form* form = stepForm(inspector);
    // A step with both a key and a condition is invalid, so keep both editable until one is removed.
    form->enabledIf([step] { return step.get().condition.isEmpty() || !step.get().key.empty(); });
    form->rows({"key", Tr::tr("Key (the primary key while this is empty)")}, asRows(step[&Step::key], keyRow, keyPart),
               {{Tr::tr("Target column"), RowsColumn::Name, columnsOf(inspector)},
                {Tr::tr("Comparator"), RowsColumn::Choice, comparatorTexts},
                {Tr::tr("Field, if another"), RowsColumn::Name, fieldsOf(inspector)},
                {Tr::tr("Second field"), RowsColumn::Name, fieldsOf(inspector)}});
    form->enabledIf([step] { return step.get().key.empty() || !step.get().condition.isEmpty(); });
    form->sql(
        {"condition", Tr::tr("Or a condition"), exampleHint("dept = $dept AND salary = $salary")},
        step[&Step::condition], [&inspector] { return inspector.variableCompletions(); }, 2);
    form->enabledIf({});
    form->choice({"duplicates", Tr::tr("Source rows with one key")}, asIndex(step[&Step::duplicates]),
                 {Tr::tr("All of them fail"), Tr::tr("The first wins"), Tr::tr("The last wins")});
    form->enabledIf([step] { return step.get().duplicates != Duplicates::Fail || !step.get().orderBy.isEmpty(); });
    form->text({"orderBy", Tr::tr("In the order of"), Tr::tr("The file, or fields such as: changed DESC, id")},
               asLine(step[&Step::orderBy]));
    form->enabledIf({});
    form->choice({"multipleMatches", Tr::tr("Several target rows match")}, asIndex(step[&Step::updateAllMatches]),
                 {Tr::tr("The source row fails"), Tr::tr("Update all of them")});
    form->choice(
        {"nullKey", Tr::tr("The whole key is NULL")}, asIndex(step[&Step::nullKey]),
        {Tr::tr("The source row fails"), Tr::tr("Match the target row whose key is NULL"), Tr::tr("Insert a new row")});
    addOperation(*form, inspector);
    return pageOf(form);
}

QWidget* actionsPage(StepInspector& inspector)
{
    const Binding<Step> step = inspector.document().stepBinding();
    const Names words = [&inspector] { return inspector.completions(); };
    Form* form = stepForm(inspector);
    const auto addAction = [&](const QString& name, const QString& label, const QString& hint,
                               const Binding<Action>& action) {
        form->check({name, label}, action[&Action::enabled]);
        form->enabledIf([action] { return action.get().enabled; });
        form->sql({name + "/where", Tr::tr("Only where"), exampleHint(hint)}, action[&Action::where], words);
        form->enabledIf({});
    };
    addAction("insert", Tr::tr("Insert new rows"), "source.status <> 'draft'", step[&Step::insert]);
    addAction("update", Tr::tr("Update rows that differ"), "source.changed > target.changed", step[&Step::update]);

    const Binding<DeleteAction> remove = step[&Step::remove];
    form->check({"delete", Tr::tr("Delete rows that the source lacks")}, remove[&DeleteAction::enabled]);
    form->enabledIf([remove] { return remove.get().enabled; });
    form->sql({"delete/where", Tr::tr("Only where"), exampleHint("target.region = 'EU'")}, remove[&DeleteAction::where],
              words);
    form->number({"delete/maxPercent", Tr::tr("Stop above"), Tr::tr("The share of the rows in scope that may go")},
                 remove[&DeleteAction::maxPercent], 100, 3, " %");
    form->check({"delete/cascade", Tr::tr("Let foreign keys delete or change further rows")},
                remove[&DeleteAction::cascade]);
    form->rows(
        {"delete/set", Tr::tr("Mark them instead, by setting")}, asRows(remove[&DeleteAction::set]),
        {{Tr::tr("Column"), RowsColumn::Name, columnsOf(inspector)}, {Tr::tr("Expression"), RowsColumn::Sql, words}});
    return pageOf(form);
}

QWidget* comparisonPage(StepInspector& inspector)
{
    Form* form = stepForm(inspector);
    const Names referenceFields = [&inspector] {
        const auto& sample = inspector.reference().sample();
        return sample ? namesOf(sample->fields) : inspector.fieldNames();
    };
    form->note(Tr::tr("Each row is flagged as identical, changed, new or deleted against the reference."));
    form->rows({"key", Tr::tr("Key")},
               asRows<KeyPart>(
                   inspector.document().stepBinding()[&Step::key],
                   [](const KeyPart& part) {
                       return QStringList{part.target, part.source};
                   },
                   [](const QStringList& row) { return KeyPart{.target = row[0], .source = row[1]}; }),
               {{Tr::tr("Reference field"), RowsColumn::Name, referenceFields},
                {Tr::tr("Source field, if another"), RowsColumn::Name, fieldsOf(inspector)}});
    return pageOf(form);
}

QWidget* optionsPage(StepInspector& inspector)
{
    const Binding<Step> step = inspector.document().stepBinding();
    const StepType type = step.get().type;
    Form* form = stepForm(inspector);
    form->text({"name", Tr::tr("Step name"), Tr::tr("What it works on")}, step[&Step::name]);
    form->choice({"mode", Tr::tr("Mode")}, asIndex(step[&Step::mode]), stepModeNames());
    if (type == StepType::Execute) {
        form->text({"output", Tr::tr("Output file"), Tr::tr("None")}, step[&Step::output]);
        form->check({"autoCommit", Tr::tr("Commit after each statement")}, step[&Step::autoCommit]);
    }
    form->heading(Tr::tr("When something fails"));
    form->choice({"onError", Tr::tr("Bad rows")}, asIndex(step[&Step::onError]),
                 {Tr::tr("Stop, and write nothing"), Tr::tr("Write the good rows, and report the bad"),
                  Tr::tr("Write the good rows, and discard the bad")});
    form->number({"retries", Tr::tr("Retries"), Tr::tr("After a lost connection, a deadlock or a lock timeout")},
                 asNumber(step[&Step::retries]), 1000, 0);
    form->enabledIf([step] { return step.get().retries > 0; });
    form->number({"retryInterval", Tr::tr("Wait between")}, step[&Step::retryInterval], 86400, 3, Tr::tr(" s"));
    form->enabledIf({});
    form->check({"continueOnError", Tr::tr("If this step fails, undo it alone and go on")},
                step[&Step::continueOnError]);
    if (type == StepType::Merge) {
        addWriting(*form, inspector);
        addBusyTables(*form, inspector);
    }
    form->heading(Tr::tr("Parameters"));
    form->rows(
        {"placeholders", Tr::tr("Numbers, switches and choices that a parameter gives")},
        asRows(step[&Step::placeholders]),
        {{Tr::tr("Setting"), RowsColumn::Name,
          [] {
              return QStringList{"/mode",         "/onError", "/retries",          "/commitSize",
                                 "/throttle/max", "/delete",  "/delete/maxPercent"};
          }},
         {Tr::tr("Parameter"), RowsColumn::Name, [&inspector] { return parameterCompletions(inspector.document()); }}});
    return pageOf(form);
}

} // namespace mergedesk
