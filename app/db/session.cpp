#include "db/session.h"

#include "db/opening.h"

#include <QDeadlineTimer>
#include <QScopeGuard>

#include <algorithm>
#include <cmath>

namespace mergedesk {

Q_LOGGING_CATEGORY(runLog, "mergedesk.run", QtFatalMsg)

namespace {
const QString stepSavepoint = u"mergedesk_step"_s;
} // namespace

Session::Session(std::unique_ptr<Connection> connection, Canceller& canceller, double lockTimeout)
    : m_connection(std::move(connection)), m_dialect(m_connection->dialect()), m_canceller(canceller),
      m_lockTimeout(lockTimeout), m_watch(std::in_place, canceller, *m_connection),
      m_hangUp(std::in_place, canceller, *m_connection, Canceller::Watch::HangUp)
{
}

Session::~Session()
{
    rollback();
    m_watch.reset();
    try {
        if (!m_tables.empty())
            m_connection->dropTemp(m_tables);
    } catch (const Error& error) {
        qCDebug(runLog).noquote() << error.message(); // The rows go with the connection in any case.
    }
}

Connection& Session::connection()
{
    m_canceller.check();
    if (!m_unsent.isEmpty())
        m_connection->executeAll(std::exchange(m_unsent, {}));
    return *m_connection;
}

std::int64_t Session::execute(const QString& sql)
{
    qCDebug(runLog).noquote() << sql;
    const std::int64_t rows = connection().execute(sql);
    qCDebug(runLog) << "rows:" << rows;
    return rows;
}

std::int64_t Session::fetchInteger(const QString& sql)
{
    qCDebug(runLog).noquote() << sql;
    return connection().fetchInteger(sql);
}

void Session::forEachRow(const QString& sql, const std::function<void(const Batch&, std::size_t)>& visit)
{
    qCDebug(runLog).noquote() << sql;
    const std::unique_ptr<Cursor> cursor = connection().stream(sql);
    for (Batch batch; cursor->next(batch); m_canceller.check()) {
        for (std::size_t row = 0, rows = batch.rows(); row < rows; ++row)
            visit(batch, row);
    }
}

void Session::create(const std::vector<const TempTable*>& tables)
{
    std::vector<TempTable> fresh;
    for (const TempTable* table : tables) {
        const auto known = std::ranges::find(m_tables, table->name, &TempTable::name);
        if (known == m_tables.end())
            fresh.push_back(*table);
        else if (known->columns != table->columns)
            throw Error(ErrorCode::SchemaChanged,
                        Tr::tr("A step's source or table changed its columns while the job ran."));
    }
    if (fresh.empty())
        return;
    // A comparison's transaction may be read-only, and has nothing to lose by ending.
    const bool reopens = m_open && (m_dialect->features().tempTablesCommit || m_opened == Access::Compare);
    if (reopens && m_wrote)
        throw InvalidError(
            Tr::tr("On %1 a temporary table cannot be created in mid-transaction, so this step's table and "
                   "source must exist when the job starts.")
                .arg(m_dialect->name()));
    if (reopens)
        commit();
    if (m_access == Access::Compare)
        connection().keepToComparing();
    try {
        connection().createTemp(fresh);
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Other)
            throw;
        throw ServerError(
            error.diagnostic().withText(
                Tr::tr("Even a comparison needs the privilege to create temporary tables, on a server that "
                       "accepts them. The connection %1 answers: %2")
                    .arg(name(), error.message())),
            Cause::Other);
    }
    m_tables.insert(m_tables.end(), fresh.begin(), fresh.end());
    if (reopens)
        begin();
}

void Session::once(const QString& key, const QStringList& statements)
{
    if (!m_done.contains(key))
        executeSoon(statements);
    m_done << key;
}

void Session::analyse(const TempTable& table)
{
    once("analyse " + table.name, m_dialect->tempTables().afterFilling(table));
}

void Session::indexRows(const TempTable& table)
{
    once("index " + table.name, m_dialect->tempTables().indexRows(table));
}

void Session::begin()
{
    if (m_open)
        return;
    m_open = true;
    ++m_transactions;
    const bool writesRows = m_access == Access::Write && m_dialect->features().rowLocks && !m_needsGapLocks;
    m_opened = m_comparing ? Access::Compare : writesRows ? Access::WriteRows : m_access;
    m_connection->relayCopies(m_opened == Access::Compare && m_dialect->transactions().copyingLocks(m_opened));
    connection().executeAll(m_dialect->transactions().begin(m_opened));
}

void Session::beginComparing()
{
    if (m_access == Access::Write && m_dialect->features().rowLocks && !isWriting() && !m_comparing) {
        commit();
        m_comparing = true;
    }
    begin();
    m_connection->relayCopies(m_dialect->transactions().copyingLocks(m_opened));
}

void Session::endComparing()
{
    if (std::exchange(m_comparing, false))
        commit();
}

void Session::beginWriting()
{
    endComparing();
    begin();
    m_hasLocks = true;
    m_connection->relayCopies(false);
}

void Session::willWrite()
{
    if (m_comparing)
        throw InternalError(Tr::tr("a write came before its locks"));
    ++m_writes;
    m_wrote = true;
}

void Session::takeTurn(const Table& table, double seconds)
{
    const QStringList end = m_dialect->locks().endTurn(table);
    if (end.isEmpty() || m_turns.contains(end))
        return;
    if (!isWriting()) // A snapshot from before the turn would lack what the other run has written.
        commit();
    connection().executeAll(m_dialect->locks().holdTurn(table, isWriting() ? waitLimit() : seconds));
    m_turns << end;
}

void Session::giveWayAfter(std::optional<double> seconds)
{
    if (std::exchange(m_briefWait, seconds) != seconds)
        executeSoon(m_dialect->locks().limitWaits(waitLimit()));
}

QStringList Session::ending(const QStringList& statements) const
{
    return m_turns.isEmpty() ? statements : statements.first(1);
}

void Session::noteEnd()
{
    m_open = false;
    m_wrote = false;
    m_hasLocks = false;
    giveWayAfter(std::nullopt);
}

void Session::commit()
{
    if (!m_open)
        return;
    if (m_wrote && beforeCommit)
        beforeCommit();
    if (!m_unsent.isEmpty())
        connection();
    const QString asksReceipt = m_wrote ? m_dialect->transactions().commitReceipt() : QString();
    const QString receipt =
        asksReceipt.isEmpty() ? QString() : toQString(connection().fetch(asksReceipt).at(0, 0).text);
    qCDebug(runLog) << "commit on" << name();
    // A cancel must not meet the commit: whether it landed would then be in doubt.
    m_watch.reset();
    m_hangUp.reset();
    const auto rewatch = qScopeGuard([this] {
        m_watch.emplace(m_canceller, *m_connection);
        if (!m_awaitsAnswers)
            m_hangUp.emplace(m_canceller, *m_connection, Canceller::Watch::HangUp);
    });
    const QStringList statements = ending(m_dialect->transactions().commit());
    try {
        m_connection->execute(statements.first());
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Disconnected || !m_wrote)
            throw;
        resolve(receipt, error);
    }
    try {
        m_connection->executeAll(statements.mid(1));
    } catch (const ServerError& error) {
        qCDebug(runLog).noquote() << error.message(); // The commit stands.
    }
    m_landings += m_wrote ? 1 : 0;
    for (const QStringList& end : m_wrote ? std::exchange(m_turns, {}) : QList<QStringList>())
        executeSoon(end);
    noteEnd();
    for (const auto& action : std::exchange(m_afterCommit, {}))
        action(true);
}

void Session::leaveInDoubt()
{
    for (const auto& action : std::exchange(m_afterCommit, {}))
        action(false);
}

void Session::resolve(const QString& receipt, const ServerError& loss)
{
    const QString outcome = receipt.isEmpty() ? QString() : commitOutcome(receipt);
    if (outcome == u"aborted")
        throw ServerError(
            loss.diagnostic().withText(
                Tr::tr("The connection %1 was lost during the commit, and the server has confirmed that it "
                       "rolled back. %2")
                    .arg(name(), loss.message())),
            Cause::Disconnected);
    if (outcome != u"committed") {
        leaveInDoubt();
        throw CommitUnknown(Tr::tr("The connection %1 was lost during the commit, so it is not known whether the rows "
                                   "are committed. Compare again to find out. %2")
                                .arg(name(), loss.message()),
                            loss.diagnostic().server);
    }
    m_confirmedLater = true;
}

QString Session::commitOutcome(const QString& receipt)
{
    constexpr double pause = 0.1;
    const OpeningWatch opening([this] { m_canceller.check(); });
    const QDeadlineTimer deadline(std::llround(std::max(m_lockTimeout, 1.0) * 1000));
    do {
        try {
            const std::unique_ptr<Connection> other = openConnection(m_connection->spec(), m_lockTimeout);
            const Canceller::Watch watch(m_canceller, *other);
            const Batch answer = other->fetch(m_dialect->transactions().commitOutcome(receipt));
            QString outcome = answer.empty() ? QString() : toQString(answer.at(0, 0).text);
            qCInfo(runLog).noquote() << "the lost commit:" << outcome;
            if (outcome != u"in progress")
                return outcome;
        } catch (const Error& error) {
            qCWarning(runLog).noquote() << error.message();
            const auto* fromServer = dynamic_cast<const ServerError*>(&error);
            if (fromServer == nullptr || fromServer->cause() != Cause::Disconnected)
                break;
        }
        m_canceller.sleep(pause);
    } while (!deadline.hasExpired() && !m_canceller.cancelled());
    return {};
}

void Session::rollback()
{
    m_afterCommit.clear();
    m_wrote = false;
    if (!m_open)
        return;
    m_unsent.clear();
    noteEnd();
    m_watch.reset();
    try {
        m_connection->executeAll(ending(m_dialect->transactions().rollback()));
    } catch (const ServerError&) {
        m_tables.clear();
    }
    m_watch.emplace(m_canceller, *m_connection);
}

Session::Mark Session::mark()
{
    if (m_open && m_dialect->features().savepoints)
        connection().executeAll(m_dialect->transactions().savepoint(stepSavepoint, false));
    return {transaction(), m_writes, m_wrote};
}

bool Session::returnTo(const Mark& mark)
{
    if (!m_open || mark.transaction != m_transactions) { // All that is open came after the mark.
        rollback();
        return true;
    }
    if (!m_connection->inTransaction())
        return false;
    if (!m_dialect->features().savepoints)
        return mark.writes == m_writes;
    connection().executeAll(m_dialect->transactions().rollbackToSavepoint(stepSavepoint));
    m_wrote = mark.wrote;
    return true;
}

std::optional<Diagnostic> Session::refusalOf(const std::function<void()>& work)
{
    try {
        work();
        return std::nullopt;
    } catch (const Refusal& refusal) {
        if (!m_dialect->features().savepoints)
            throw TransactionLost(refusal.diagnostic());
        return refusal.diagnostic();
    } catch (const ServerError& error) {
        if (error.cause() != Cause::Row)
            throw;
        if (!m_connection->inTransaction())
            throw TransactionLost(error.diagnostic());
        return error.diagnostic();
    }
}

std::optional<Diagnostic> Session::attempt(bool readOnly, const std::function<void()>& work)
{
    if (!m_dialect->features().savepoints)
        return refusalOf(work);
    const QString savepoint = u"mergedesk_try"_s;
    executeSoon(m_dialect->transactions().savepoint(savepoint, readOnly));
    connection(); // Sends it, with whatever else was waiting.
    std::optional<Diagnostic> refusal = refusalOf(work);
    if (refusal)
        m_connection->executeAll(m_dialect->transactions().rollbackToSavepoint(savepoint));
    else
        executeSoon(m_dialect->transactions().releaseSavepoint(savepoint));
    return refusal;
}

std::optional<Diagnostic> Session::attemptQueries(const std::function<void()>& work)
{
    return connection().guardsQueries() ? refusalOf(work) : attempt(true, work);
}

std::optional<Diagnostic> Session::rehearse(const std::function<void()>& work)
{
    const std::optional<Diagnostic> refusal = attempt(false, [&] {
        work();
        throw Refusal(Diagnostic());
    });
    return refusal.value_or(Diagnostic()) ? refusal : std::nullopt;
}

void splitFailures(std::int64_t first, std::int64_t last, const Diagnostic& refusal,
                   const std::function<std::optional<Diagnostic>(std::int64_t, std::int64_t)>& tryRange,
                   const std::function<void(std::int64_t, const Diagnostic&)>& onFailure)
{
    if (first == last) {
        onFailure(first, refusal);
        return;
    }
    // Four parts find a lone bad row in as few tries as two do, and many bad rows in fewer.
    const std::int64_t size = (last - first) / 4 + 1;
    for (std::int64_t from = first; from <= last; from += size) {
        const std::int64_t to = std::min(last, from + size - 1);
        if (const std::optional<Diagnostic> failure = tryRange(from, to))
            splitFailures(from, to, *failure, tryRange, onFailure);
    }
}

} // namespace mergedesk
