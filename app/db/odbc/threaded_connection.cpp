#include "db/odbc/threaded_connection.h"

#include "db/late_threads.h"

namespace mergedesk {

using namespace std::chrono_literals;

void ThreadedConnection::await(std::function<void(Inner&)> work)
{
    const Interruption::Call call(m_interruption);
    if (!m_lifeline.isCut()) {
        std::future<void> done = startDetached([inner = m_inner, work = std::move(work)] { work(*inner); });
        // SQLCancel may return without the server's answer, so only time tells that the server is silent.
        std::chrono::milliseconds patience = 2s;
        for (constexpr auto glance = 20ms; !m_lifeline.isCut(); patience -= m_interruption.requested() ? glance : 0ms) {
            if (done.wait_for(glance) == std::future_status::ready) {
                done.get();
                return;
            }
            if (patience <= 0ms)
                m_lifeline.cut();
        }
        noteLateThread(std::move(done));
    }
    throw ServerError(Tr::tr("The server did not answer the cancel, so the connection was closed."),
                      Cause::Disconnected);
}

template <typename Work>
auto ThreadedConnection::resultOf(Work work)
{
    const auto result = std::make_shared<std::invoke_result_t<Work, Inner&>>();
    await([result, work = std::move(work)](Inner& inner) { *result = work(inner); });
    return std::move(*result);
}

class ThreadedConnection::Rows : public Cursor {
public:
    Rows(ThreadedConnection& owner, const QString& sql)
        : m_owner(owner), m_call(owner.m_interruption), m_fields(owner.resultOf([sql](Inner& inner) {
              inner.cursor = inner.connection->query(sql);
              return inner.cursor->fields();
          }))
    {
    }

    ~Rows() override
    {
        try {
            m_owner.await([](Inner& inner) { inner.cursor.reset(); });
        } catch (const std::exception&) {
            m_owner.m_lifeline.cut(); // The cursor is still open, and goes with the connection.
        }
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    const std::vector<Field>& fields() const override { return m_fields; }

    bool next(Batch& batch) override
    {
        const bool more = m_owner.resultOf([](Inner& inner) { return inner.cursor->next(inner.batch); });
        std::swap(batch, m_owner.m_inner->batch);
        return more;
    }

private:
    ThreadedConnection& m_owner;
    Interruption::Call m_call;
    std::vector<Field> m_fields;
};

ThreadedConnection::ThreadedConnection(std::unique_ptr<Connection> connection) : m_inner(std::make_shared<Inner>())
{
    m_inner->connection = std::move(connection);
}

ThreadedConnection::~ThreadedConnection()
{
    // Disconnecting waits for the server too.
    const auto deadline = std::chrono::steady_clock::now() + (m_lifeline.isCut() ? 0s : 2s);
    std::future<void> closed = startDetached([inner = std::move(m_inner)]() mutable { inner.reset(); });
    if (closed.wait_for(m_lifeline.isCut() ? 0ms : 700ms) != std::future_status::ready)
        noteLateThread(std::move(closed), deadline);
}

std::int64_t ThreadedConnection::execute(const QString& sql)
{
    return resultOf([sql](Inner& inner) { return inner.connection->execute(sql); });
}

std::unique_ptr<Cursor> ThreadedConnection::query(const QString& sql)
{
    return std::make_unique<Rows>(*this, sql);
}

Returned ThreadedConnection::fetchReturned(const QString& sql)
{
    return resultOf([sql](Inner& inner) { return inner.connection->fetchReturned(sql); });
}

std::vector<Field> ThreadedConnection::describe(const QString& sql)
{
    return resultOf([sql](Inner& inner) { return inner.connection->describe(sql); });
}

void ThreadedConnection::load(const TempTable& table, const Batch& rows)
{
    await([table, rows](Inner& inner) { inner.connection->load(table, rows); });
}

bool ThreadedConnection::inTransaction()
{
    return resultOf([](Inner& inner) { return inner.connection->inTransaction(); });
}

void ThreadedConnection::interrupt()
{
    m_interruption.request([this] { m_lifeline.cancel([inner = m_inner] { inner->connection->interrupt(); }); });
}

void ThreadedConnection::hangUp()
{
    if (m_interruption.running())
        m_lifeline.cut();
}

} // namespace mergedesk
