#include "db/postgresql/postgresql_login.h"

#include "db/connection.h"
#include "db/network.h"
#include "system/platform.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

namespace mergedesk {
namespace {

QString sslMode(const ConnectionSpec& spec)
{
    switch (spec.tls()) {
    case Tls::Encrypt:
        return "require";
    case Tls::Off:
        return "disable";
    case Tls::Loopback:
        // With no host, libpq's environment may name one anywhere. Over a socket it ignores the mode.
        return spec.host.isEmpty() ? "verify-full" : "prefer";
    default:
        return "verify-full";
    }
}

QString rootCertificates(const ConnectionSpec& spec)
{
    const QString own = qEnvironmentVariable("PGSSLROOTCERT", QDir::home().filePath(".postgresql/root.crt"));
    return spec.options.value("tlsCa", QFile::exists(own) ? own : platform::systemAuthorities());
}

QMap<QByteArray, QString> libpqOptions(const ConnectionSpec& spec)
{
    QMap<QByteArray, QString> options{{"host", spec.options.value("tlsHost", spec.options.value("socket", spec.host))},
                                      {"port", QString::number(spec.portOrDefault())},
                                      {"dbname", spec.database},
                                      {"user", spec.user},
                                      {"password", spec.password.value_or(QString())},
                                      {"client_encoding", "UTF8"},
                                      {"sslmode", sslMode(spec)},
                                      {"sslcert", spec.options.value("tlsCert")},
                                      {"sslkey", spec.options.value("tlsKey")},
                                      {"connect_timeout", QString::number(connectTimeout(spec))},
                                      {"fallback_application_name", "MergeDesk"}};
    if (options["sslmode"] == u"verify-full")
        options["sslrootcert"] = rootCertificates(spec);
    if (spec.options.contains("tlsHost"))
        options["hostaddr"] = addressOf(spec.host).toString();
    return options;
}

/// The process that serves the client's next statement, after `first` has run. 0 where none does in time.
int serverProcess(PGconn* handle, const QByteArray& first, QDeadlineTimer deadline = QDeadlineTimer::Forever)
{
    if (PQsendQuery(handle, QByteArray(first + "; SELECT pg_backend_pid()").constData()) == 0)
        return 0;
    while (!deadline.isForever() && PQconsumeInput(handle) != 0 && PQisBusy(handle) != 0) {
        if (deadline.hasExpired())
            return 0;
        QThread::msleep(1);
    }
    int process = 0;
    while (PGresult* result = PQgetResult(handle)) {
        process = PQntuples(result) == 1 ? QByteArray(PQgetvalue(result, 0, 0)).toInt() : 0;
        PQclear(result);
    }
    return process;
}

/// Lets a second client hold a session, to see whether it gets the first one's, or the first then gets another.
bool sharesSessions(PGconn* handle, int process, const ConnectionSpec& spec)
{
    constexpr int rounds = 3;
    constexpr std::chrono::seconds patience(1);
    try {
        const PostgreSqlHandle other = openPostgreSql(spec);
        for (int round = 0; round < rounds; ++round) {
            const int held = serverProcess(other.get(), "BEGIN", QDeadlineTimer(patience));
            const int own = held == process ? 0 : serverProcess(handle, {});
            if (held == 0) // The pool has no session to spare.
                return own != process;
            serverProcess(other.get(), "ROLLBACK");
            if (own != process)
                return true;
        }
    } catch (const Error&) { // A refused connection means the same.
        return serverProcess(handle, {}) != process;
    }
    return false;
}

} // namespace

bool checkPooling(PGconn* handle, const ConnectionSpec& spec)
{
    // A proxy that ties a client to its session at the first SET gets one that changes nothing.
    const int process = serverProcess(handle, "SET client_encoding = 'UTF8'");
    if (process == 0)
        refuseConnection(QString::fromUtf8(PQerrorMessage(handle)).simplified(), Cause::Disconnected);
    if (process == PQbackendPID(handle))
        return false;
    if (sharesSessions(handle, process, spec))
        throw InvalidError(Tr::tr("The connection %1 leads to a pooler in transaction mode, and MergeDesk needs a "
                                  "session of its own. Connect to the server itself, or to a pool in session mode.")
                               .arg(spec.name.isEmpty() ? spec.host : spec.name));
    return true;
}

PostgreSqlHandle openPostgreSql(const ConnectionSpec& spec)
{
    const QMap<QByteArray, QString> options = libpqOptions(spec);
    QList<QByteArray> texts;
    std::vector<const char*> keys;
    std::vector<const char*> values;
    for (const auto [key, value] : options.asKeyValueRange()) {
        keys.push_back(key.constData());
        values.push_back(texts.emplace_back(value.toUtf8()).constData());
    }
    keys.push_back(nullptr);
    values.push_back(nullptr);
    PostgreSqlHandle handle(PQconnectdbParams(keys.data(), values.data(), 0), PQfinish);
    if (PQstatus(handle.get()) == CONNECTION_OK) {
        PQsetNoticeProcessor(
            handle.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
        return handle;
    }
    // libpq gives no code for a failed login, only words.
    const QString message = QString::fromUtf8(PQerrorMessage(handle.get())).simplified();
    if (message.contains(u"no password supplied") || message.contains(u"authentication failed for user"))
        throw PasswordError(message);
    if (message.contains(u"SSL") || message.contains(u"certificate"))
        refuseConnection(withTlsAdvice(message, spec), Cause::Other);
    refuseConnection(message, message.contains(u"does not exist") ? Cause::Other : Cause::Disconnected);
}

} // namespace mergedesk
