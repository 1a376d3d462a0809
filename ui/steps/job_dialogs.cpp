#include "steps/job_dialogs.h"

#include "document/step_inspector.h"
#include "widgets/dialogs.h"
#include "widgets/form.h"
#include "widgets/parts.h"

#include <QLineEdit>

namespace mergedesk {

namespace {

/// In the order of Constant::Type, followed by "no value".
QStringList valueKinds()
{
    return {Tr::tr("Text"), Tr::tr("Number"), Tr::tr("True or false"), "NULL", Tr::tr("None")};
}

Binding<Rows> parameterRows(const Binding<QMap<QString, Parameter>>& parameters)
{
    return parameters.as<Rows>(
        [](const QMap<QString, Parameter>& all) {
            Rows rows;
            for (const auto& [name, parameter] : all.asKeyValueRange()) {
                const auto& value = parameter.value;
                rows << QStringList{name, value ? valueKinds().at(value->type) : valueKinds().constLast(),
                                    value ? value->text : QString(), parameter.connection, parameter.query};
            }
            return rows;
        },
        [](QMap<QString, Parameter>& all, const Rows& rows) {
            all.clear();
            for (const QStringList& row : rows) {
                Parameter parameter{.connection = row[3], .query = row[4]};
                if (row[1] != valueKinds().constLast())
                    parameter.value = {row[2], Constant::Type(valueKinds().indexOf(row[1]))};
                else if (!row[2].isEmpty())
                    parameter.value = {row[2]};
                all.insert(row[0], parameter);
            }
        });
}

/// Production is the low bit of the index, and read-only the high one.
QStringList markNames()
{
    return {Tr::tr("None"), Tr::tr("Production"), Tr::tr("Read-only"), Tr::tr("Production, read-only")};
}

Binding<Rows> connectionRows(const Binding<QMap<QString, JobConnection>>& connections)
{
    return connections.as<Rows>(
        [](const QMap<QString, JobConnection>& all) {
            Rows rows;
            for (const auto& [name, own] : all.asKeyValueRange())
                rows << QStringList{name, own.url, markNames().at(int(own.production) + 2 * int(own.readOnly))};
            return rows;
        },
        [](QMap<QString, JobConnection>& all, const Rows& rows) {
            all.clear();
            for (const QStringList& row : rows) {
                const qsizetype marks = markNames().indexOf(row[2]);
                all.insert(row[0], {row[1], marks % 2 == 1, marks >= 2});
            }
        });
}

/// A dialog that edits a copy of a value.
template <typename T>
class DraftDialog : public Dialog {
public:
    DraftDialog(QWidget* parent, const QString& title, const QString& acceptText, T value)
        : Dialog(parent, title, acceptText), draft(std::move(value))
    {
    }

    T draft;
};

} // namespace

void editJobSettings(QWidget* parent, JobDocument& document)
{
    auto* dialog = new DraftDialog(parent, Tr::tr("Job settings"), Tr::tr("Apply"), document.job());
    const auto job = Binding<Job>::to(dialog->draft);
    auto* form = new Form;
    form->setPlaceholders([job] { return job.get().placeholders; });
    form->text({"timeZone", Tr::tr("Time zone"),
                Tr::tr("The server's own, or such as Europe/Berlin, for values that have none")},
               job[&Job::timeZone]);
    form->number({"lockTimeout", Tr::tr("Wait for locks")}, job[&Job::lockTimeout], 86400, 3, Tr::tr(" s"));
    form->choice({"order", Tr::tr("Order of steps")}, asIndex(job[&Job::foreignKeyOrder]),
                 {Tr::tr("As listed"), Tr::tr("By foreign keys: parents are written first, children deleted first")});
    form->heading(Tr::tr("Parameters"));
    const Names kinds = [] {
        QStringList names = valueKinds();
        names.move(names.size() - 1, 0);
        return names;
    };
    form->rows({"parameters", Tr::tr("${name} works in any setting. One without a value or a query is asked for.")},
               parameterRows(job[&Job::parameters]),
               {{Tr::tr("Name")},
                {Tr::tr("Type of value"), RowsColumn::Choice, kinds},
                {Tr::tr("Value or default")},
                {Tr::tr("Connection"), RowsColumn::Name, [&document] { return document.connectionNames(); }},
                {Tr::tr("Query"), RowsColumn::Sql, [&document] { return parameterCompletions(document); }}});
    form->heading(Tr::tr("The job's own connections"));
    form->rows({"connections",
                Tr::tr("Without a URL, the saved connection of that name is used. A URL never holds a password.")},
               connectionRows(job[&Job::connections]),
               {{Tr::tr("Name")}, {Tr::tr("URL")}, {Tr::tr("Marks"), RowsColumn::Choice, markNames}});
    form->refresh();
    dialog->add(form);
    dialog->setMinimumWidth(820);
    QObject::connect(dialog, &QDialog::accepted, &document,
                     [dialog, &document] { document.edit(dialog->draft, {dialog->windowTitle()}); });
    dialog->open();
}

void askForValues(QWidget* parent, JobDocument& document, const std::function<void()>& then)
{
    using Values = QMap<QString, QString>;
    auto* dialog = new DraftDialog(parent, Tr::tr("Parameter values"), then ? Tr::tr("Compare") : Tr::tr("Apply"),
                                   document.values());
    const QStringList unset = unsetParameters(document.job(), {});
    QStringList names = unset + document.job().parameters.keys();
    names.removeDuplicates();
    auto* form = new Form;
    form->note(names.isEmpty() ? Tr::tr("This job has no parameters. Write ${name} in any setting to make one.")
                               : Tr::tr("These values hold while the job is open, and are not saved with it."));
    for (const QString& name : std::as_const(names)) {
        const Parameter parameter = document.job().parameters.value(name);
        const QString hint = unset.contains(name)        ? Tr::tr("Required")
                             : parameter.query.isEmpty() ? parameter.value.value_or(Constant()).text
                                                         : Tr::tr("From its query");
        form->text({"value/" + name, plainCaption(name), hint},
                   Binding<Values>::to(dialog->draft)
                       .as<QString>([name](const Values& values) { return values.value(name); },
                                    [name](Values& values, const QString& text) {
                                        if (text.isEmpty())
                                            values.remove(name);
                                        else
                                            values.insert(name, text);
                                    }));
    }
    if (then) {
        form->onRefresh([dialog, &document] {
            dialog->acceptButton()->setEnabled(unsetParameters(document.job(), dialog->draft).isEmpty());
        });
    }
    form->refresh();
    dialog->add(form);
    if (auto* first = form->findChild<QLineEdit*>())
        first->setFocus();
    QObject::connect(dialog, &QDialog::accepted, &document, [dialog, &document, then] {
        document.setValues(dialog->draft);
        if (then)
            then();
    });
    dialog->open();
}

} // namespace mergedesk
