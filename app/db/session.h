#pragma once

#include "db/canceller.h"
#include "db/connection.h"

#include <QLoggingCategory>
#include <QSet>

#include <functional>

namespace mergedesk {

/// Silent unless a front switches it on. Its debug messages hold SQL, and so values.
Q_DECLARE_LOGGING_CATEGORY(runLog)

/// Thrown inside Session::attempt(), it undoes the work as the server's refusal of a row would.
class Refusal : public Error {
public:
    using Error::Error;
};

/// A refusal ended the whole transaction, so the run can only start again.
class TransactionLost : public Error {
public:
    explicit TransactionLost(const Diagnostic& refusal) : Error(refusal) {}
};

/// Writes may or may not have been committed, and the server cannot say.
class CommitUnknown : public Error {
public:
    explicit CommitUnknown(const QString& text, const ServerDetails& server = {}, Remedy remedy = Remedy::None)
        : Error({ErrorCode::CommitUnknown, text, {}, remedy, server})
    {
    }
};

/// A connection with its share of a job's transaction, and its temporary tables.
class Session {
public:
    Session(std::unique_ptr<Connection> connection, Canceller& canceller, double lockTimeout);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// First sends what executeSoon() holds. Throws Cancelled after a cancel.
    Connection& connection();
    const Dialect& dialect() const { return *m_dialect; }
    const QString& name() const { return m_connection->spec().name; }
    std::int64_t execute(const QString& sql);
    std::int64_t fetchInteger(const QString& sql);
    /// Calls `visit` with each row of a SELECT. It must not use this session.
    void forEachRow(const QString& sql, const std::function<void(const Batch&, std::size_t)>& visit);

    /// Sends statements that cannot fail by themselves with the next ones, to save a round trip.
    void executeSoon(const QStringList& statements) { m_unsent += statements; }

    /// Creates those that are not there.
    void create(const std::vector<const TempTable*>& tables);
    /// Readies a filled table for joins, or for searches by row number. Each is done once.
    void analyse(const TempTable& table);
    void indexRows(const TempTable& table);

    /// What later transactions are for. It is never lowered.
    void require(Access access) { m_access = std::max(m_access, access); }
    Access access() const { return m_access; }
    /// Opens a transaction, unless one is open.
    void begin();
    /// As begin(), for reads that lock nothing. Unless it is writing already, its transactions only compare from now
    /// on, where the server has row locks. What they leave in temporary tables outlives a rollback of the writes.
    void beginComparing();
    void endComparing();
    /// As begin(), for taking locks and writing.
    void beginWriting();
    /// The open transaction has writes or locks, which a rollback would lose.
    bool isWriting() const { return m_wrote || m_hasLocks; }
    /// Tells the open transaction from the others. 0 where none is open.
    int transaction() const { return m_open ? m_transactions : 0; }
    /// Transactions that write must be able to lock the gaps between rows.
    void requireGapLocks() { m_needsGapLocks = true; }

    /// Waits up to `seconds` until no other run is writing the table. The turn lasts until writes are committed.
    void takeTurn(const Table& table, double seconds);
    /// Until the transaction ends, a wait for a lock fails after this brief time. Without one, it takes lockTimeout().
    void giveWayAfter(std::optional<double> seconds);
    bool givesWay() const { return m_briefWait.has_value(); }
    double lockTimeout() const { return m_lockTimeout; }
    double waitLimit() const { return m_briefWait.value_or(m_lockTimeout); }

    /// Where the answer is lost, asks the server what became of the commit, or else throws CommitUnknown.
    void commit();
    /// The answer to a commit was lost, and the server has confirmed it since.
    bool confirmedLater() const { return m_confirmedLater; }
    /// Never throws: if it cannot be sent, the connection is gone, and the server rolls back.
    void rollback();
    bool isOpen() const { return m_open; }

    /// Call it before writing to anything but a temporary table.
    void willWrite();
    /// Call it before SQL whose writes are not known, such as a trigger's. Only the server's answer tells whether all
    /// of those were undone, so from now on a cancel waits for it.
    void awaitAnswers()
    {
        m_awaitsAnswers = true;
        m_hangUp.reset();
    }
    /// A landing makes writes permanent: a commit, or a write that cannot be rolled back.
    void markLanded() { ++m_landings; }
    int landings() const { return m_landings + int(m_connection->keptWrites()); }
    bool hasUncommittedWrites() const { return m_wrote; }
    /// Runs before each commit of writes; if it throws, there is no commit.
    std::function<void()> beforeCommit;
    /// Runs once the open transaction has committed, or with `certain` false once it cannot be known whether it has.
    void afterCommit(std::function<void(bool certain)> action) { m_afterCommit.push_back(std::move(action)); }
    void leaveInDoubt();

    /// A point that the transaction can return to.
    struct Mark {
        int transaction = 0;
        int writes = 0;
        bool wrote = false;
    };
    Mark mark();
    /// Undoes what is not committed since the mark. False where that cannot be done without undoing more.
    bool returnTo(const Mark& mark);

    /// Runs `work`, and undoes it if the server refuses its rows or it throws Refusal. Returns why.
    /// With `readOnly` it can write to temporary tables only. Throws TransactionLost.
    std::optional<Diagnostic> attempt(bool readOnly, const std::function<void()>& work);
    /// The same for work that only runs SELECTs.
    std::optional<Diagnostic> attemptQueries(const std::function<void()>& work);
    /// The same, but the work is undone in any case. It needs savepoints.
    std::optional<Diagnostic> rehearse(const std::function<void()>& work);

private:
    std::optional<Diagnostic> refusalOf(const std::function<void()>& work);
    /// Those of a commit's or a rollback's statements that leave the turns alone.
    QStringList ending(const QStringList& statements) const;
    void noteEnd();
    void once(const QString& key, const QStringList& statements);
    /// Returns if the lost commit has landed. Otherwise throws `loss`, or CommitUnknown.
    void resolve(const QString& receipt, const ServerError& loss);
    /// The answer to SqlTransactions::commitOutcome() on a new connection, waited for as long as a lock would be.
    QString commitOutcome(const QString& receipt);

    std::unique_ptr<Connection> m_connection;
    std::shared_ptr<const Dialect> m_dialect;
    Canceller& m_canceller;
    double m_lockTimeout;
    std::optional<Canceller::Watch> m_watch;
    std::optional<Canceller::Watch> m_hangUp;
    std::vector<TempTable> m_tables;
    QSet<QString> m_done;
    QStringList m_unsent;
    std::vector<std::function<void(bool)>> m_afterCommit;
    Access m_access = Access::Read;
    /// Of the open transaction.
    Access m_opened = Access::Read;
    /// For each turn that is held, the statements that end it.
    QList<QStringList> m_turns;
    std::optional<double> m_briefWait;
    /// How many transactions have been opened, and writes made.
    int m_transactions = 0;
    int m_writes = 0;
    bool m_open = false;
    bool m_wrote = false;
    bool m_hasLocks = false;
    bool m_comparing = false;
    bool m_needsGapLocks = false;
    bool m_awaitsAnswers = false;
    bool m_confirmedLater = false;
    int m_landings = 0;
};

/// Finds the items, from `first` to `last`, that `tryRange` cannot take. The whole range has failed with `refusal`.
void splitFailures(std::int64_t first, std::int64_t last, const Diagnostic& refusal,
                   const std::function<std::optional<Diagnostic>(std::int64_t, std::int64_t)>& tryRange,
                   const std::function<void(std::int64_t, const Diagnostic&)>& onFailure);

} // namespace mergedesk
