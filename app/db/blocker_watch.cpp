#include "db/blocker_watch.h"

#include "db/opening.h"

namespace mergedesk {

QString blockerText(const Batch& sessions, std::size_t row)
{
    constexpr qsizetype longestStatement = 200;
    const auto cell = [&](std::size_t column) { return toQString(sessions.at(row, column).text).simplified(); };
    QStringList facts{cell(1), cell(2)};
    facts.removeAll(QString());
    const QString session = cell(0) + (facts.isEmpty() ? QString() : " (" + facts.join(u", ") + u')');
    const QString statement = cell(3);
    if (statement.isEmpty())
        return Tr::tr("Blocked by session %1.").arg(session);
    return Tr::tr("Blocked by session %1, whose last statement is: %2")
        .arg(session, statement.size() > longestStatement ? statement.left(longestStatement) + u'…' : statement);
}

BlockerWatch::BlockerWatch(Session& session, const Table* turn)
{
    const SqlLocks& locks = session.dialect().locks();
    if (locks.sessionId().isEmpty())
        return;
    const QString sql = locks.blocker(session.fetchInteger(locks.sessionId()), turn);
    m_thread = std::jthread([this, spec = session.connection().spec(), sql] { watch(spec, sql); });
}

BlockerWatch::~BlockerWatch()
{
    m_canceller.cancel();
}

void BlockerWatch::watch(const ConnectionSpec& spec, const QString& sql)
{
    // MariaDB refreshes its list of waits only once nobody has read it for a tenth of a second.
    constexpr double interval = 0.12;
    try {
        const OpeningWatch opening([this] { m_canceller.check(); });
        const std::unique_ptr<Connection> connection = openConnection(spec, 1);
        const Canceller::Watch hangUp(m_canceller, *connection, Canceller::Watch::HangUp);
        for (; !m_canceller.cancelled(); m_canceller.sleep(interval)) {
            if (const Batch sessions = connection->fetch(sql); !sessions.empty()) {
                const std::scoped_lock lock(m_mutex);
                m_blocker = blockerText(sessions, 0);
            }
        }
    } catch (const Error& error) {
        qCInfo(runLog).noquote() << "no blocker can be named:" << error.message();
    }
}

QString BlockerWatch::blocker() const
{
    const std::scoped_lock lock(m_mutex);
    return m_blocker;
}

} // namespace mergedesk
