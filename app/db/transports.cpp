#include "db/late_threads.h"
#include "db/mysql/mysql_connection.h"
#include "db/odbc/odbc_connection.h"
#include "db/odbc/threaded_connection.h"
#include "db/opening.h"
#include "db/postgresql/postgresql_connection.h"
#include "db/sqlite/sqlite_connection.h"

#include <future>

namespace mergedesk {
namespace {

thread_local std::function<void()> openingCheck;

std::unique_ptr<Connection> openTransport(const ConnectionSpec& spec, double lockTimeoutSeconds)
{
    if (spec.scheme == u"mysql")
        return std::make_unique<MySqlConnection>(spec);
    if (spec.scheme == u"postgresql")
        return std::make_unique<PostgreSqlConnection>(spec);
    if (spec.scheme == u"sqlite")
        return std::make_unique<SqliteConnection>(spec);
    return std::make_unique<ThreadedConnection>(std::make_unique<OdbcConnection>(spec, lockTimeoutSeconds));
}

} // namespace

OpeningWatch::OpeningWatch(std::function<void()> check) : m_outer(std::exchange(openingCheck, std::move(check))) {}

OpeningWatch::~OpeningWatch()
{
    openingCheck = std::move(m_outer);
}

std::unique_ptr<Connection> openConnection(const ConnectionSpec& spec, double lockTimeoutSeconds)
{
    spec.checkOptions();
    // libpq, also under an ODBC driver, would put these in the place of the server's own settings.
    [[maybe_unused]] static const bool unset = qunsetenv("PGTZ") && qunsetenv("PGDATESTYLE");
    const auto open = [spec, lockTimeoutSeconds] {
        std::unique_ptr<Connection> connection = openTransport(spec, lockTimeoutSeconds);
        connection->startSession(lockTimeoutSeconds);
        return connection;
    };
    if (!openingCheck)
        return open();
    // No client library can be interrupted while it signs in, so it is left to a thread that can be abandoned. One that
    // is merely at work gets the time to finish.
    constexpr std::chrono::milliseconds grace(400);
    std::packaged_task<std::unique_ptr<Connection>()> task(open);
    std::future<std::unique_ptr<Connection>> opened = task.get_future();
    std::future<void> done = startDetached(std::move(task));
    try {
        while (done.wait_for(grace) != std::future_status::ready)
            openingCheck();
    } catch (...) {
        noteLateThread(std::move(done));
        throw;
    }
    return opened.get();
}

} // namespace mergedesk
