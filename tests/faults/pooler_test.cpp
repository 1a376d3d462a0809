#include "cli/shop.h"

#include <QProcess>
#include <QTcpServer>
#include <QTest>

#include <unistd.h>

using namespace mergedesk;
using namespace mergedesk::test;

/// PgBouncer in front of a shop's database. It resets no session, so whatever a client leaves behind shows.
class Pooler {
public:
    Pooler(const Shop& shop, const QString& mode, int sessions) : m_spec(shop.database.spec())
    {
        const int serverPort = m_spec.port;
        QTcpServer probe;
        probe.listen(QHostAddress::LocalHost);
        m_spec.port = probe.serverPort();
        probe.close();
        const QString settings =
            QString("[databases]\n* = host=127.0.0.1 port=%1 user=%2\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
                    "listen_port = %3\nunix_socket_dir =\nauth_type = any\npool_mode = %4\ndefault_pool_size = %5\n"
                    "server_reset_query =\nignore_startup_parameters = extra_float_digits\n")
                .arg(QString::number(serverPort), m_spec.user, QString::number(m_spec.port), mode,
                     QString::number(sessions));
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.start("/usr/sbin/pgbouncer", (geteuid() == 0 ? QStringList{"--user=nobody"} : QStringList())
                                                   << shop.write("pgbouncer.ini", settings.toUtf8()));
        if (!QTest::qWaitFor([&] { return ask(shop, "SELECT 1") == "1"; }, 20000))
            throw Error(ErrorCode::Other, "PgBouncer did not start");
    }
    ~Pooler()
    {
        m_process.kill();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Pooler)

    QString url() const { return m_spec.url(); }

    /// As another client of the pool.
    QString ask(const Workspace& workspace, const QString& sql) const
    {
        QProcess psql;
        workspace.start(psql, {"-XqAt", "-c", sql, url()}, "psql");
        return Workspace::finish(psql).out.trimmed();
    }

private:
    ConnectionSpec m_spec;
    QProcess m_process;
};

class PoolerTest : public QObject {
    Q_OBJECT

    static constexpr auto settingsLeft = "SELECT count(*) FROM pg_settings WHERE source = 'session' AND name NOT IN "
                                         "('application_name', 'client_encoding')";

    static void addSizes()
    {
        QTest::addColumn<int>("sessions");
        QTest::newRow("one session") << 1;
        QTest::newRow("several") << 5;
    }

private slots:
    void sessionModeWorks_data() { addSizes(); }
    void sessionModeWorks()
    {
        QFETCH(int, sessions);
        Shop shop(server("postgresql"));
        const Pooler pooler(shop, "session", sessions);
        QCOMPARE(pooler.ask(shop, "CREATE TEMP TABLE earlier AS SELECT 1; SELECT count(*) FROM earlier"), "1");
        VERIFY_EXIT(shop.cli({"merge", "good.csv", pooler.url(), "stock", "--dry-run"}), 0);
        QCOMPARE(pooler.ask(shop, settingsLeft), "0");
        VERIFY_EXIT(shop.cli({"merge", "good.csv", pooler.url(), "stock"}), 0);
        QCOMPARE(shop.stock(), shop.after);
    }

    void transactionModeIsRefusedBeforeAnythingIsSet_data() { addSizes(); }
    void transactionModeIsRefusedBeforeAnythingIsSet()
    {
        QFETCH(int, sessions);
        Shop shop(server("postgresql"));
        const Pooler pooler(shop, "transaction", sessions);
        const CliResult result = shop.cli({"merge", "good.csv", pooler.url(), "stock", "--dry-run"});
        VERIFY_EXIT(result, 2);
        QVERIFY2(result.err.contains("transaction mode"), qPrintable(result.err));
        QCOMPARE(pooler.ask(shop, settingsLeft), "0");
    }
};

QTEST_GUILESS_MAIN(PoolerTest)
#include "pooler_test.moc"
