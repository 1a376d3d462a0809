#pragma once

#include "db/connection.h"
#include "db/interruption.h"
#include "db/lifeline.h"

namespace mergedesk {

/// Makes each call of another connection on a thread of its own. ODBC hides its socket, so leaving that thread behind
/// is the only way to hang up. The session ends when the driver returns, or the program does.
class ThreadedConnection : public Connection {
public:
    explicit ThreadedConnection(std::unique_ptr<Connection> connection);
    ~ThreadedConnection() override;
    ThreadedConnection(const ThreadedConnection&) = delete;
    ThreadedConnection& operator=(const ThreadedConnection&) = delete;

    const ConnectionSpec& spec() const override { return m_inner->connection->spec(); }
    std::shared_ptr<const Dialect> dialect() const override { return m_inner->connection->dialect(); }
    QString serverVersion() const override { return m_inner->connection->serverVersion(); }

    std::int64_t execute(const QString& sql) override;
    std::unique_ptr<Cursor> query(const QString& sql) override;
    Returned fetchReturned(const QString& sql) override;
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool inTransaction() override;
    void interrupt() override;
    void hangUp() override;

private:
    class Rows;

    /// What a thread that is left behind keeps alive.
    struct Inner {
        std::unique_ptr<Connection> connection;
        std::unique_ptr<Cursor> cursor;
        Batch batch;
    };

    /// `work` may outlive the call, so it must hold copies and no references.
    void await(std::function<void(Inner&)> work);
    template <typename Work>
    auto resultOf(Work work);

    std::shared_ptr<Inner> m_inner;
    Interruption m_interruption;
    Lifeline m_lifeline;
};

} // namespace mergedesk
