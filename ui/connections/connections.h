#pragma once

#include "connections/passwords.h"
#include "work/worker.h"

#include <chrono>
#include <map>

namespace mergedesk {

/// The saved connections, and one open session for each connection that the window browses.
class Connections : public QObject {
    Q_OBJECT
public:
    explicit Connections(QWidget* window);
    ~Connections() override;

    const std::vector<ConnectionSpec>& saved() const { return m_saved; }
    bool isLoaded() const { return m_loaded; }
    /// True for a saved connection or a local file. Any other comes from a job file, which may not be trusted.
    bool isKnown(const ConnectionSpec& spec) const;
    const std::shared_ptr<Passwords>& passwords() const { return m_passwords; }

    /// `former` is the connection as it was when its edit began. `done` is told whether the keychain took the password.
    void save(const ConnectionSpec& spec, const std::optional<ConnectionSpec>& former, QObject* asker,
              const std::function<void(const Answer<bool>&)>& done);
    void remove(const QString& name);

    /// Runs `work` with the open connection, on the thread that owns it.
    template <typename Work, typename Done>
    void ask(Request& request, const ConnectionSpec& spec, Work work, Done done)
    {
        Session& session = sessionFor(spec);
        request.start(
            session.worker,
            [link = session.link, work, asked = Clock::now()](Canceller& canceller) {
                std::optional<decltype(work(std::declval<Connection&>()))> result;
                link->use(asked, canceller, [&](Connection& connection) { result = work(connection); });
                return *result;
            },
            done);
    }

signals:
    void changed();
    void failed(const QString& error);

private:
    using Clock = std::chrono::steady_clock;

    /// Used on its session's thread only.
    struct Link {
        ConnectionSpec spec;
        std::shared_ptr<Passwords> passwords;
        std::unique_ptr<Connection> connection;
        Diagnostic refusal;
        Clock::time_point refused;

        void use(Clock::time_point asked, Canceller& canceller, const std::function<void(Connection&)>& work);
    };
    struct Session {
        std::shared_ptr<Link> link;
        Worker worker;
    };

    Session& sessionFor(const ConnectionSpec& spec);
    /// Emits changed() if the list differs, and always with `announce`.
    void reload(bool announce);

    std::vector<ConnectionSpec> m_saved;
    bool m_loaded = false;
    std::shared_ptr<Passwords> m_passwords;
    /// By name and URL.
    std::map<std::pair<QString, QString>, Session> m_sessions;
    Worker m_store;
};

} // namespace mergedesk
