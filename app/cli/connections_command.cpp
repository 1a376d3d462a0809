#include "cli/command.h"
#include "cli/terminal.h"
#include "values/json_variant.h"
#include "values/names.h"

#include <iostream>

namespace mergedesk {
namespace {

class ConnectionsCommand final : public Command {
public:
    explicit ConnectionsCommand(CLI::App& program)
        : Command(program, "connections", Tr::tr("List, add, test and remove saved connections"))
    {
        app().require_subcommand(0, 1);
        action("list", Tr::tr("Show the saved connections"))
            ->add_flag("--json", m_json, help(Tr::tr("Print them as JSON")));

        m_add = namedAction("add", Tr::tr("Save a connection"));
        m_add->add_option("URL", m_url, help(Tr::tr("Where it leads")))->required();
        m_add->add_flag("--ask-password", m_askPassword,
                        help(Tr::tr("Keep a password in the keychain, read from the terminal or standard input")));
        m_add->add_flag("--production", m_production, help(Tr::tr("Mark it as production")));
        m_add->add_flag("--read-only", m_readOnly, help(Tr::tr("Refuse every write through it")));
        m_add->add_flag("--replace", m_replace, help(Tr::tr("Replace a connection of that name")));

        m_test = namedAction("test", Tr::tr("Connect, and print the server's version"));
        m_remove = namedAction("remove", Tr::tr("Forget a connection and its password"));
    }

    int run() override
    {
        common.startLog();
        const QString name = QString::fromStdString(m_name);
        if (m_add->parsed())
            add(name);
        else if (m_test->parsed())
            test(name);
        else if (m_remove->parsed())
            removeConnection(name);
        else
            list();
        return 0;
    }

private:
    CLI::App* action(const char* name, const QString& description)
    {
        return app().add_subcommand(name, help(description))->fallthrough();
    }

    CLI::App* namedAction(const char* name, const QString& description)
    {
        CLI::App* added = action(name, description);
        added->add_option("NAME", m_name, help(Tr::tr("The name that jobs use")))->required();
        return added;
    }

    void list() const
    {
        const std::vector<ConnectionSpec> saved = savedConnections();
        qsizetype width = 0;
        QVariantList json;
        for (const ConnectionSpec& spec : saved) {
            width = std::max(width, spec.name.size());
            json << QVariantMap{
                {"name", spec.name}, {"url", spec.url()}, {"production", spec.production}, {"readOnly", spec.readOnly}};
        }
        if (m_json) {
            printBytes(indentedJson(json));
            return;
        }
        if (saved.empty())
            printMessage(Tr::tr("No connections are saved. Add one with: mergedesk-cli connections add NAME URL"));
        for (const ConnectionSpec& spec : saved) {
            QStringList words{spec.name.leftJustified(width), spec.url()};
            if (spec.production)
                words << Tr::tr("production");
            if (spec.readOnly)
                words << Tr::tr("read-only");
            printOut(words.join(u"  "));
        }
    }

    static QString readPassword(const ConnectionSpec& spec)
    {
        Value password;
        if (const PasswordPrompt prompt = passwordPrompt())
            password = prompt(spec, Tr::tr("The password goes to the keychain."));
        else if (std::string line; std::getline(std::cin, line) && !line.empty())
            password = QString::fromStdString(line);
        if (!password)
            throw InvalidError(Tr::tr("No password was given, so nothing was saved."));
        return *password;
    }

    void add(const QString& name) const
    {
        ConnectionSpec spec = ConnectionSpec::parse(QString::fromStdString(m_url));
        spec.name = name;
        spec.production = m_production;
        spec.readOnly = m_readOnly;
        const std::vector<ConnectionSpec> saved = savedConnections();
        const auto found = std::ranges::find(saved, name, &ConnectionSpec::name);
        const std::optional<ConnectionSpec> former = found == saved.end() ? std::nullopt : std::optional(*found);
        if (former && !m_replace)
            throw InvalidError(
                Tr::tr("There is already a connection called %1. Add --replace to replace it.").arg(quotedValue(name)));
        if (m_askPassword)
            spec.password = readPassword(spec);
        const bool whole = saveConnection(spec, former);
        if (former && ((former->production && !m_production) || (former->readOnly && !m_readOnly)))
            printNotices({Tr::tr("Connection %1 has lost a mark. To keep it, repeat --production or --read-only.")
                              .arg(quotedValue(name))});
        if (!whole)
            throw Error(ErrorCode::FileError,
                        Tr::tr("The connection was saved without its password, which no keychain took. Give it in the "
                               "variable %1, or when asked.")
                            .arg(passwordVariable(name)));
    }

    void test(const QString& name) const
    {
        const Environment environment = common.environment(QDir());
        constexpr double lockTimeout = 5;
        const auto connection = environment.connect(environment.locate(name, {}), lockTimeout);
        printOut(Tr::tr("Connected to %1.").arg(connection->serverVersion()));
    }

    CLI::App* m_add = nullptr;
    CLI::App* m_test = nullptr;
    CLI::App* m_remove = nullptr;
    std::string m_name;
    std::string m_url;
    bool m_json = false;
    bool m_askPassword = false;
    bool m_production = false;
    bool m_readOnly = false;
    bool m_replace = false;
};

} // namespace

std::unique_ptr<Command> makeConnectionsCommand(CLI::App& program)
{
    return std::make_unique<ConnectionsCommand>(program);
}

} // namespace mergedesk
