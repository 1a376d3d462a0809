#include "apply/throttle_gauge.h"

#include "plan/bind/user_sql.h"
#include "sql/select.h"
#include "values/names.h"

#include <QLocale>
#include <QScopeGuard>

#include <algorithm>
#include <cmath>

namespace mergedesk {
namespace {

std::optional<double> finiteNumberIn(const Cell& cell)
{
    bool isNumber = false;
    const double number = toQString(cell.text).toDouble(&isNumber);
    return cell.given() && isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString readingText(double number)
{
    return QLocale().toString(number, 'f', QLocale::FloatingPointShortest);
}

} // namespace

ThrottleGauge::ThrottleGauge(Throttle throttle, Canceller& canceller, Open open)
    : m_throttle(std::move(throttle)), m_canceller(canceller), m_open(std::move(open))
{
    session(); // A failure to connect keeps its own class.
    const auto refusal = [](const QString& problem) { return Tr::tr("The throttle cannot be read. %1").arg(problem); };
    try {
        if (const QString problem = read().problem; !problem.isEmpty())
            throw InvalidError(refusal(problem), Remedy::Throttle);
    } catch (const ServerError& error) {
        throw ServerError(error.diagnostic().withText(refusal(error.diagnostic().text)), error.cause());
    }
}

QString ThrottleGauge::obstacle()
{
    Reading reading;
    try {
        reading = read();
    } catch (const ServerError& error) {
        m_canceller.check();
        if (error.cause() == Cause::Disconnected)
            m_session.reset();
        reading.problem = error.message();
    }
    const bool isLag = m_throttle.query.isEmpty();
    if (!reading.problem.isEmpty())
        return (isLag ? Tr::tr("Waiting for the replica: lag unknown. %1") : Tr::tr("Waiting for the throttle: %1"))
            .arg(reading.problem);
    if (reading.number <= m_throttle.max)
        return {};
    return isLag ? Tr::tr("Waiting for the replica: lag %1 s").arg(readingText(std::ceil(reading.number * 10) / 10))
                 : Tr::tr("Waiting for the throttle: %1 is above %2")
                       .arg(readingText(reading.number), readingText(m_throttle.max));
}

Session& ThrottleGauge::session()
{
    // The lock timeout is for commits, and this session makes none.
    return m_session ? *m_session : m_session.emplace(m_open(), m_canceller, 0);
}

ThrottleGauge::Reading ThrottleGauge::read()
{
    return m_throttle.query.isEmpty() ? readLag() : readQuery();
}

ThrottleGauge::Reading ThrottleGauge::readLag()
{
    const std::optional<LagQuery> query = session().dialect().queries().replicaLag();
    if (!query)
        return {.problem = Tr::tr("%1 does not report replica lag, so the throttle needs a query.")
                               .arg(session().dialect().name())};
    const Returned replicas = session().connection().fetchReturned(query->sql);
    const qsizetype column = replicas.columns.indexOf(query->column);
    if (column < 0 || replicas.rows.empty())
        return {.problem =
                    joinSentences({Tr::tr("The connection %1 reports no replica.").arg(quotedValue(session().name())),
                                   query->needs})};
    Reading worst;
    for (std::size_t row = 0; row < replicas.rows.rows(); ++row) {
        const std::optional<double> lag = finiteNumberIn(replicas.rows.at(row, column));
        if (!lag)
            return {
                .problem = joinSentences(
                    {Tr::tr("The connection %1 reports a replica without its lag.").arg(quotedValue(session().name())),
                     query->needs})};
        worst.number = std::max(worst.number, *lag);
    }
    return worst;
}

ThrottleGauge::Reading ThrottleGauge::readQuery()
{
    Session& reader = session();
    const Dialect& dialect = reader.dialect();
    const QString sql =
        soleSelect(UserSql(m_throttle.query, dialect, m_throttle.parameters).text(), dialect.features().lexicon);
    // The transaction is read-only. It ends with each reading, so that the next one sees what has changed.
    const auto end = qScopeGuard([&] { reader.rollback(); });
    reader.begin();
    Batch rows;
    reader.connection().query(sql)->next(rows);
    if (rows.cells() != 1)
        return {.problem = Tr::tr("Its query must give one row of one column.")};
    const Cell cell = rows.at(0, 0);
    if (const std::optional<double> number = finiteNumberIn(cell))
        return {.number = *number};
    return {.problem = Tr::tr("Its query gave %1, which is not a number.")
                           .arg(cell.given() ? quotedValue(toQString(cell.text)) : u"NULL"_s)};
}

} // namespace mergedesk
