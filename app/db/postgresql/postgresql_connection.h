#pragma once

#include "db/connection.h"
#include "db/interruption.h"
#include "db/lifeline.h"
#include "db/postgresql/postgresql_login.h"

#include <QHash>

namespace mergedesk {

class PostgreSqlConnection : public Connection {
public:
    explicit PostgreSqlConnection(ConnectionSpec spec);
    ~PostgreSqlConnection() override;
    Q_DISABLE_COPY_MOVE(PostgreSqlConnection)

    const ConnectionSpec& spec() const override { return m_spec; }
    std::shared_ptr<const Dialect> dialect() const override { return m_dialect; }
    QString serverVersion() const override;

    std::int64_t execute(const QString& sql) override;
    void executeAll(const QStringList& statements) override;
    std::unique_ptr<Cursor> query(const QString& sql) override;
    std::unique_ptr<Cursor> stream(const QString& sql) override;
    bool guardsQueries() const override { return true; }
    Returned fetchReturned(const QString& sql) override;
    std::vector<Field> describe(const QString& sql) override;
    void load(const TempTable& table, const Batch& rows) override;
    bool inTransaction() override;
    void interrupt() override;
    void hangUp() override;

protected:
    void startSession(double lockTimeoutSeconds) override;

private:
    class Rows;
    using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

    /// Takes ownership, and throws unless the result is a success.
    Result checked(PGresult* result, const QString& sql, const std::vector<Column>& loaded = {});
    /// The extended protocol takes one statement only.
    Result runOne(const QString& sql);
    /// Reads results until there are no more, and returns the first failure or else the last.
    PGresult* drain();
    /// Sends rows from `first` on until `append` declines one, and returns the next.
    std::size_t copyIn(const TempTable& table, const char* options, std::string start, std::size_t first,
                       std::size_t end, const std::function<bool(std::string&, std::size_t)>& append);
    /// The SELECT, made to give its values in the formats that the cursor reads, where the session has others.
    QString inStandardFormats(const QString& select) const;
    void refuseFailedCommit(const QString& statement);
    void cancelOnServer();

    ConnectionSpec m_spec;
    std::shared_ptr<const Dialect> m_dialect;
    Interruption m_interruption;
    PostgreSqlHandle m_owner;
    PGconn* m_handle;
    bool m_isPooled = false;
    bool m_escapesBytes = false;
    std::shared_ptr<PGcancel> m_cancel;
    std::optional<Lifeline> m_lifeline;
    /// By "oid, modifier".
    QHash<QString, ColumnType> m_types;
};

} // namespace mergedesk
