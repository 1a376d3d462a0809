#include "connections/connections.h"

#include "profiles/profiles.h"

#include <QGuiApplication>

namespace mergedesk {

Connections::Connections(QWidget* window) : m_passwords(std::make_shared<Passwords>(window))
{
    // The command line and other windows edit the same list.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            reload(false);
    });
    reload(true);
}

Connections::~Connections() = default;

bool Connections::isKnown(const ConnectionSpec& spec) const
{
    return spec.isFile() || std::ranges::count(m_saved, spec.url(), &ConnectionSpec::url) > 0;
}

void Connections::reload(bool announce)
{
    m_store.ask(
        this, [] { return savedConnections(); },
        [this, announce](const Answer<std::vector<ConnectionSpec>>& answer) {
            if (!announce && answer.value.value_or(m_saved) == m_saved)
                return;
            m_saved = answer.value.value_or(m_saved);
            m_loaded = true;
            emit changed();
            if (!answer.value)
                emit failed(answer.error);
        });
}

void Connections::save(const ConnectionSpec& spec, const std::optional<ConnectionSpec>& former, QObject* asker,
                       const std::function<void(const Answer<bool>&)>& done)
{
    if (spec.password)
        m_passwords->remember(spec, spec.password);
    std::erase_if(m_sessions, [&](const auto& entry) { return former && entry.first.first == former->name; });
    m_store.ask(
        asker, [spec, former] { return saveConnection(spec, former); }, done);
    reload(true);
}

void Connections::remove(const QString& name)
{
    for (const ConnectionSpec& spec : m_saved) {
        if (spec.name == name)
            m_passwords->remember(spec, std::nullopt);
    }
    std::erase_if(m_sessions, [&](const auto& entry) { return entry.first.first == name; });
    m_store.ask(
        this,
        [name] {
            removeConnection(name);
            return true;
        },
        [this](const Answer<bool>& answer) {
            if (!answer.value)
                emit failed(answer.error);
        });
    reload(true);
}

Connections::Session& Connections::sessionFor(const ConnectionSpec& spec)
{
    Session& session = m_sessions[{spec.name, spec.url()}];
    if (!session.link)
        session.link = session.worker.owner().own(std::make_shared<Link>(Link{.spec = spec, .passwords = m_passwords}));
    return session;
}

void Connections::Link::use(Clock::time_point asked, Canceller& canceller, const std::function<void(Connection&)>& work)
{
    // Browsing should fail quickly rather than wait for a lock.
    constexpr double lockTimeout = 5;
    const bool reused = connection != nullptr;
    if (!connection) {
        // Requests that were queued behind a failed login fail with it, instead of each timing out or prompting again.
        if (asked < refused)
            throw Error(refusal);
        try {
            connection = passwords->open(spec, lockTimeout);
        } catch (const Error& error) {
            refusal = error.diagnostic();
            refused = Clock::now();
            throw;
        }
    }
    canceller.check();
    try {
        const Canceller::Watch watch(canceller, *connection);
        work(*connection);
    } catch (const ServerError&) {
        // The server may have dropped an idle session, so retry once on a new one.
        connection.reset();
        if (!reused)
            throw;
        use(asked, canceller, work);
    }
}

} // namespace mergedesk
