#include "editor/pages.h"

#include "sqlview/sql_edit.h"
#include "widgets/banner.h"
#include "widgets/parts.h"
#include "widgets/sample_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSplitter>

namespace mergedesk {

namespace {

using Options = QList<std::pair<QString, QString>>;

QString automaticText(const QString& recognised)
{
    return recognised.isEmpty() ? Tr::tr("Automatic") : Tr::tr("%1 (recognised)").arg(recognised);
}

/// Adds a file's settings. One that is not set shows the detected value instead.
class FileSettingRows {
public:
    FileSettingRows(Form& form, QString name, const Binding<SourceSpec>& source, const Sampler& sampler)
        : m_form(form), m_name(std::move(name)), m_source(source), m_sampler(sampler),
          m_settings(source[&SourceSpec::settings]),
          m_recognised([&sampler] { return sampler.sample() ? sampler.sample()->recognised : FileSettings(); })
    {
    }

    void add()
    {
        shownFor({});
        choice("format", Tr::tr("Format"), &FileSettings::format,
               {{"csv", "CSV"}, {"xlsx", Tr::tr("Excel workbook")}, {"json", "JSON"}, {"jsonl", "JSON Lines"}});
        shownFor({"csv", "json", "jsonl"});
        pick("encoding", Tr::tr("Encoding"), m_settings[&FileSettings::encoding], &FileSettings::encoding,
             encodingNames);
        shownFor({"csv"});
        choice("separator", Tr::tr("Separator"), &FileSettings::separator,
               {{",", Tr::tr("Comma")}, {";", Tr::tr("Semicolon")}, {"\t", Tr::tr("Tab")}, {"|", Tr::tr("Pipe")}});
        shownFor({"xlsx"});
        pick("sheet", Tr::tr("Sheet"), m_settings[&FileSettings::sheet], &FileSettings::sheet,
             [&sampler = m_sampler] { return sampler.sheets(); });
        pick("range", Tr::tr("Range"), m_settings[&FileSettings::range], &FileSettings::range, noNames);
        shownFor({"json"});
        pick("path", Tr::tr("Records at"), m_settings[&FileSettings::path], &FileSettings::path, noNames);
        shownFor({"csv", "xlsx"});
        addHeaderRow();
        m_form.choice({m_name + "/totalRow", Tr::tr("A closing total")}, asIndex(m_settings[&FileSettings::totalRow]),
                      {Tr::tr("Fails"), Tr::tr("Is excluded"), Tr::tr("Is data")});
        shownFor({});
        choice("decimal", Tr::tr("Decimal mark"), &FileSettings::decimal,
               {{".", Tr::tr("Point")}, {",", Tr::tr("Comma")}});
        using Null = std::optional<QString>;
        m_form.text({m_name + "/null", Tr::tr("NULL is"), Tr::tr("An empty field")},
                    m_settings[&FileSettings::null].as<QString>(
                        [](const Null& null) { return null.value_or(QString()); },
                        [](Null& null, const QString& text) { null = text.isEmpty() ? Null() : text; }));
        m_form.check({m_name + "/trim", Tr::tr("Trim spaces around values")}, m_settings[&FileSettings::trim]);
    }

private:
    static QStringList noNames() { return {}; }

    /// Shows the next rows only for these formats, or if the file cannot be read: any setting may then be the fix.
    void shownFor(const QStringList& formats)
    {
        m_form.shownIf([formats, source = m_source, recognised = m_recognised] {
            const SourceSpec spec = source.get();
            const QString format = spec.settings.format.isEmpty() ? recognised().format : spec.settings.format;
            return spec.isFile() && (formats.isEmpty() || format.isEmpty() || formats.contains(format));
        });
    }

    void choice(const char* setting, const QString& label, QString FileSettings::*member, Options options)
    {
        options.prepend({});
        QComboBox* box = m_form.choice({m_name + u'/' + setting, label}, m_settings[member], options);
        m_form.onRefresh([box, member, recognised = m_recognised] {
            const QString found = box->currentIndex() > 0 ? QString() : recognised().*member;
            const int place = box->findData(found);
            box->setItemText(0, automaticText(place > 0 ? box->itemText(place) : found));
        });
    }

    template <typename Recognised>
    void pick(const char* setting, const QString& label, const Binding<QString>& value, Recognised read,
              const Names& names)
    {
        QComboBox* box = m_form.pick({m_name + u'/' + setting, label}, value, names);
        m_form.onRefresh([box, read, recognised = m_recognised] {
            box->lineEdit()->setPlaceholderText(automaticText(std::invoke(read, recognised())));
        });
    }

    void addHeaderRow()
    {
        const auto read = [](const FileSettings& settings) {
            if (!settings.headerRow)
                return QString();
            return *settings.headerRow == 0 ? Tr::tr("None") : QString::number(*settings.headerRow);
        };
        const auto write = [](FileSettings& settings, const QString& text) {
            bool isNumber = false;
            const int row = text.toInt(&isNumber);
            settings.headerRow = (isNumber && row >= 0) || text == Tr::tr("None") ? std::optional(row) : std::nullopt;
        };
        pick("headerRow", Tr::tr("Header row"), m_settings.as<QString>(read, write), read,
             [] { return QStringList{Tr::tr("None"), "1", "2", "3", "4", "5"}; });
    }

    Form& m_form;
    QString m_name;
    Binding<SourceSpec> m_source;
    const Sampler& m_sampler;
    Binding<FileSettings> m_settings;
    std::function<FileSettings()> m_recognised;
};

void addDatabaseRows(Form& form, const QString& name, const Binding<SourceSpec>& source, StepInspector& inspector)
{
    const Names words = [&inspector] { return inspector.fieldNames() + parameterCompletions(inspector.document()); };
    form.shownIf([source] { return !source.get().table.name.isEmpty(); });
    form.heading(Tr::tr("Only the rows where"));
    form.query({name + "/where", {}, exampleHint("region = 'EU'")}, source[&SourceSpec::where], words, 3)
        ->setAccessibleName(Tr::tr("Only the rows where"));
    form.shownIf([source] { return !source.get().connection.isEmpty(); });
    form.heading(Tr::tr("A query instead of a table"));
    const auto query = source.as<QString>([](const SourceSpec& spec) { return spec.query; },
                                          [](SourceSpec& spec, const QString& sql) {
                                              spec.query = sql.trimmed().isEmpty() ? QString() : sql;
                                              if (!spec.query.isEmpty())
                                                  spec = {.connection = spec.connection, .query = sql};
                                          });
    form.query({name + "/query", {}, "SELECT …"}, query, words, 7)->setAccessibleName(Tr::tr("Query"));
    form.note(Tr::tr("Ctrl+Enter shows the rows. Ctrl+Space completes."));
}

void showRows(SampleView& view, const Sampler& sampler, StepInspector& inspector)
{
    const auto reload = [&inspector] { inspector.reload(); };
    if (sampler.sample())
        return view.showSample(sampler.sample());
    switch (sampler.state()) {
    case Sampler::Unset:
        return view.say(Tr::tr("Nothing to read yet"), Tr::tr("Choose a file or a table above, or write a query."), {});
    case Sampler::Held:
        return view.say(Tr::tr("Not read yet"), Tr::tr("Its rows are fetched only when you ask."),
                        {Tr::tr("Read the first rows"), reload});
    case Sampler::Failed:
        return view.say(Tr::tr("It cannot be read"), sampler.error(), {Tr::tr("Try again"), reload});
    default:
        return view.say(Tr::tr("Reading…"), {}, {});
    }
}

} // namespace

QWidget* sourcePage(StepInspector& inspector, const QString& name, SourceSpec Step::*source, const Sampler& sampler)
{
    const Binding<SourceSpec> spec = inspector.document().stepBinding()[source];
    Form* form = stepForm(inspector);
    auto* rows = new SampleView(name + "/rows");
    FileSettingRows(*form, name, spec, sampler).add();
    addDatabaseRows(*form, name, spec, inspector);

    auto* page = new QSplitter;
    QWidget* settings = pageOf(form);
    page->setHandleWidth(1);
    page->setChildrenCollapsible(false);
    page->addWidget(settings);
    page->addWidget(rows);
    page->setStretchFactor(1, 1);
    page->setSizes({380, 640});
    form->onRefresh([rows, settings, spec, &sampler, &inspector] {
        settings->setVisible(spec.get().isSet());
        showRows(*rows, sampler, inspector);
    });
    form->refresh();
    return page;
}

} // namespace mergedesk
