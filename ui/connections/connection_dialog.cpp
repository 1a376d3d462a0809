#include "connections/connection_dialog.h"

#include "profiles/profiles.h"
#include "values/names.h"
#include "widgets/banner.h"
#include "widgets/form.h"
#include "widgets/parts.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QIntValidator>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>

namespace mergedesk {

namespace {

Binding<QString> optionOf(ConnectionSpec& spec, const QString& name)
{
    return {[&spec, name] { return spec.options.value(name); },
            [&spec, name](const QString& value, const Change&) {
                if (value.isEmpty())
                    spec.options.remove(name);
                else
                    spec.options.insert(name, value);
            }};
}

bool takesPassword(const ConnectionSpec& spec)
{
    const auto& ways = serverDescriptor(spec.scheme).authentications;
    const auto way = std::ranges::find(ways, spec.options.value("auth"), &ServerDescriptor::Authentication::value);
    return !spec.isFile() && (way == ways.end() || way->takesPassword);
}

bool verifies(const ConnectionSpec& spec)
{
    return spec.options.value("tls", "verify") == u"verify";
}

/// Without the settings that the form hides, because they do not go with the others.
ConnectionSpec asShown(ConnectionSpec spec)
{
    spec.host = spec.host.trimmed();
    if (!verifies(spec)) {
        spec.options.remove("tlsCa");
        spec.options.remove("tlsHost");
    }
    for (const ServerDescriptor::Option& option : serverDescriptor(spec.scheme).options) {
        if (!option.auth.isEmpty() && option.auth != spec.options.value("auth"))
            spec.options.remove(option.name);
    }
    if (!takesPassword(spec))
        spec.password.reset();
    return spec;
}

QString proposedName(const ConnectionSpec& spec)
{
    if (spec.isFile())
        return QFileInfo(spec.database).completeBaseName();
    return spec.isConnectionString() ? QString() : spec.database.isEmpty() ? spec.host : spec.database;
}

} // namespace

ConnectionDialog::ConnectionDialog(QWidget* parent, Connections& connections, ConnectionSpec spec, bool saved)
    : Dialog(parent, saved ? tr("Edit the connection") : tr("Add a connection"), tr("Save")),
      m_connections(connections), m_spec(std::move(spec)), m_former(saved ? std::optional(m_spec) : std::nullopt),
      m_heading(new Form), m_url(new QLineEdit), m_pages(new QTabWidget), m_result(new Banner("connectionResult"))
{
    const auto whole = Binding<ConnectionSpec>::to(m_spec);
    QList<std::pair<QString, QString>> kinds;
    for (const ServerDescriptor& kind : serverDescriptors())
        kinds.emplaceBack(kind.scheme, kind.title);
    m_heading->choice({"scheme", tr("Server")},
                      whole.as<QString>([](const ConnectionSpec& given) { return given.scheme; },
                                        [](ConnectionSpec& given, const QString& scheme) {
                                            given = {.name = given.name,
                                                     .scheme = scheme,
                                                     .production = given.production,
                                                     .readOnly = given.readOnly};
                                        }),
                      kinds);
    QLineEdit* name = m_heading->text({"name", tr("Name"), tr("What jobs call it")}, whole[&ConnectionSpec::name]);
    m_heading->onRefresh([this, name] {
        name->setPlaceholderText(proposedName(m_spec).isEmpty() ? tr("What jobs call it") : proposedName(m_spec));
    });
    m_url->setObjectName("url");
    m_url->setAccessibleName(tr("URL"));
    m_url->setPlaceholderText(tr("Paste one here to fill the form"));
    m_heading->add(tr("URL"), m_url);

    auto* marks = new Form(Qt::Horizontal);
    marks->check({"production", tr("Production"), tr("Tinted red wherever it appears")},
                 whole[&ConnectionSpec::production]);
    marks->check({"readOnly", tr("Read-only"), tr("Jobs may read and compare, but never write")},
                 whole[&ConnectionSpec::readOnly]);
    static_cast<QBoxLayout*>(marks->layout())->addStretch();
    marks->refresh();

    add(m_heading);
    add(m_pages, 1);
    add(marks);
    add(m_result);
    addButton(pushButton("test", tr("Test"), [this] { test(); }));
    setMinimumWidth(580);
    connect(m_heading, &Form::edited, this, &ConnectionDialog::refresh);
    connect(m_url, &QLineEdit::textEdited, this, &ConnectionDialog::takeUrl);
    connect(m_url, &QLineEdit::editingFinished, this, &ConnectionDialog::refresh);
    refresh();
}

void ConnectionDialog::addOptions(Form& form, bool common)
{
    for (const ServerDescriptor::Option& option : serverDescriptor(m_spec.scheme).options) {
        if (option.common != common)
            continue;
        form.shownIf([this, auth = option.auth] { return auth.isEmpty() || auth == m_spec.options.value("auth"); });
        const Setting setting{option.name, option.label, option.hint};
        if (option.isFile)
            form.path(setting, optionOf(m_spec, option.name), tr("All files (*)"));
        else
            form.text(setting, optionOf(m_spec, option.name));
    }
    form.shownIf({});
}

Form* ConnectionDialog::serverForm()
{
    const ServerDescriptor& kind = serverDescriptor(m_spec.scheme);
    const auto whole = Binding<ConnectionSpec>::to(m_spec);
    auto* form = new Form;
    if (m_spec.isFile()) {
        form->path({"database", kind.labels.database}, whole[&ConnectionSpec::database], kind.labels.fileFilter);
        return form;
    }
    if (!kind.labels.host.isEmpty()) {
        form->text({"host", kind.labels.host, kind.labels.hostHint}, whole[&ConnectionSpec::host]);
        QLineEdit* port = form->text({"port", tr("Port"), QString::number(kind.port)},
                                     whole[&ConnectionSpec::port].as<QString>(
                                         [](int number) { return number == 0 ? QString() : QString::number(number); },
                                         [](int& number, const QString& text) { number = text.toInt(); }));
        port->setValidator(new QIntValidator(0, 65535, port));
    }
    form->text({"database", kind.labels.database, kind.labels.databaseHint}, whole[&ConnectionSpec::database]);
    addOptions(*form, true);
    QList<std::pair<QString, QString>> ways;
    for (const ServerDescriptor::Authentication& way : kind.authentications)
        ways.emplaceBack(way.value, way.label);
    if (!ways.isEmpty())
        form->choice({"auth", tr("Authentication")}, optionOf(m_spec, "auth"), ways);
    if (!kind.labels.user.isEmpty())
        form->text({"user", kind.labels.user}, whole[&ConnectionSpec::user]);
    using Password = std::optional<QString>;
    form->shownIf([this] { return takesPassword(m_spec); });
    form->text({"password", tr("Password"), m_former ? tr("As before") : tr("Goes to the system keychain")},
               whole[&ConnectionSpec::password].as<QString>(
                   [](const Password& password) { return password.value_or(QString()); },
                   [](Password& password, const QString& text) { password = text.isEmpty() ? Password() : text; }))
        ->setEchoMode(QLineEdit::Password);
    return form;
}

Form* ConnectionDialog::securityForm()
{
    auto* form = new Form;
    const bool fixed = serverDescriptor(m_spec.scheme).alwaysVerifies;
    if (fixed)
        form->note(tr("The driver always encrypts, and verifies the server."));
    form->shownIf([fixed] { return !fixed; });
    form->choice({"tls", tr("Encryption")}, optionOf(m_spec, "tls"),
                 {{{}, tr("Verify the server, unless it is this machine")},
                  {"verify", tr("Always verify the server")},
                  {"encrypt", tr("Encrypt, but trust whoever answers")},
                  {"off", tr("Off: plain text")}});
    form->shownIf([this, fixed] { return !fixed && verifies(m_spec); });
    form->path({"tlsCa", tr("CA certificate"), tr("The system's own")}, optionOf(m_spec, "tlsCa"),
               tr("Certificates (*.pem *.crt *.cer);;All files (*)"));
    form->text({"tlsHost", tr("Name to verify"), tr("The host's; another behind a tunnel")},
               optionOf(m_spec, "tlsHost"));
    form->shownIf({});
    addOptions(*form, false);
    form->text({"connectTimeout", tr("Connect timeout"), tr("Seconds")}, optionOf(m_spec, "connectTimeout"));
    return form;
}

void ConnectionDialog::buildPages()
{
    m_builtFor = m_spec.scheme;
    while (m_pages->count() > 0)
        delete m_pages->widget(0);
    const auto addPage = [this](Form* form, const QString& title) {
        form->layout()->setContentsMargins(0, 10, 0, 0);
        connect(form, &Form::edited, this, &ConnectionDialog::refresh);
        m_pages->addTab(form, title);
    };
    addPage(serverForm(), tr("General"));
    if (!serverDescriptor(m_spec.scheme).labels.host.isEmpty())
        addPage(securityForm(), tr("TLS and more"));
    // New widgets join the end of the Tab chain; these belong after their tabs.
    QWidget* last = m_pages->tabBar();
    for (QWidget* field : m_pages->findChildren<QWidget*>()) {
        if (qobject_cast<Form*>(field->parentWidget()) && field->focusPolicy() & Qt::TabFocus)
            setTabOrder(std::exchange(last, field), field);
    }
}

void ConnectionDialog::refresh()
{
    if (m_builtFor != m_spec.scheme)
        buildPages();
    // The forms lie one above the other, so their boxes line up.
    QList<QLabel*> labels = findChildren<QLabel*>();
    labels.removeIf([](const QLabel* label) { return !label->buddy(); });
    int width = 0;
    for (const QLabel* label : std::as_const(labels))
        width = std::max(width, label->sizeHint().width());
    for (QLabel* label : std::as_const(labels))
        label->setMinimumWidth(width);
    for (Form* form : findChildren<Form*>())
        form->refresh();
    if (!m_url->hasFocus()) {
        const bool blank = m_spec.host.isEmpty() && m_spec.database.isEmpty();
        m_url->setText(blank ? QString() : attempt([this] { return asShown(m_spec).url(); }).value.value_or(QString()));
        m_url->setCursorPosition(0);
    }
}

void ConnectionDialog::takeUrl(const QString& url)
{
    const Answer<ConnectionSpec> parsed = attempt([&] { return ConnectionSpec::parse(url.trimmed()); });
    const bool pasted = std::abs(url.size() - std::exchange(m_urlLength, url.size())) > 1;
    m_test.drop();
    m_result->say(Banner::Warning, url.isEmpty() ? QString() : parsed.error);
    if (!parsed.value)
        return;
    const ConnectionSpec before = std::exchange(m_spec, *parsed.value);
    m_spec.name = before.name;
    m_spec.production = before.production;
    m_spec.readOnly = before.readOnly;
    // A pasted password moves to its own box at once. One that is being typed goes when the box is left.
    if (m_spec.password && pasted)
        m_url->setText(m_spec.url());
    else if (!m_spec.password && m_spec.host == before.host && m_spec.user == before.user)
        m_spec.password = before.password;
    refresh();
}

ConnectionSpec ConnectionDialog::checkedSpec() const
{
    const ConnectionSpec shown = asShown(m_spec);
    if (shown.database.isEmpty() && serverDescriptor(shown.scheme).labels.host.isEmpty())
        throw InvalidError(tr("Fill in “%1”.").arg(serverDescriptor(shown.scheme).labels.database));
    // An ODBC string may hold the password, which url() would drop.
    ConnectionSpec spec =
        ConnectionSpec::parse(shown.isConnectionString() ? shown.scheme + u':' + shown.database : shown.url());
    spec.name = shown.name.trimmed().isEmpty() ? proposedName(spec) : shown.name.trimmed();
    spec.production = shown.production;
    spec.readOnly = shown.readOnly;
    if (shown.password)
        spec.password = shown.password;
    return spec;
}

void ConnectionDialog::test()
{
    const Answer<ConnectionSpec> spec = attempt([this] { return checkedSpec(); });
    if (!spec.value)
        return m_result->say(Banner::Failure, spec.error);
    m_result->say(Banner::Note, tr("Connecting…"));
    m_test.start(
        m_tester,
        [tested = *spec.value](Canceller&) {
            constexpr double lockTimeout = 5;
            return logIn(tested, lockTimeout)->serverVersion();
        },
        [this](const Answer<QString>& answer) {
            if (answer.value)
                m_result->say(Banner::Success, tr("Connected to %1.").arg(*answer.value));
            else
                m_result->say(Banner::Failure, answer.error);
        });
}

void ConnectionDialog::accept()
{
    const Answer<ConnectionSpec> spec = attempt([this] { return checkedSpec(); });
    if (!spec.value)
        return m_result->say(Banner::Failure, spec.error);
    m_test.drop();
    acceptButton()->setEnabled(false);
    m_result->say(Banner::Note, tr("Saving…"));
    m_connections.save(*spec.value, m_former, this, [this](const Answer<bool>& answer) {
        acceptButton()->setEnabled(true);
        if (!answer.value)
            return m_result->say(Banner::Failure, answer.error);
        Dialog::accept();
        if (!*answer.value) {
            tellUser(parentWidget(), tr("The connection is saved, but not its password."),
                     tr("No system keychain is available. You will be asked for it each time that MergeDesk starts."));
        }
    });
}

} // namespace mergedesk
