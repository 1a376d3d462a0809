#include "db/connection_spec.h"
#include "values/error.h"

#include <QRandomGenerator>
#include <QTest>
#include <QUrl>

using namespace mergedesk;

class ConnectionSpecTest : public QObject {
    Q_OBJECT

    static QString refusal(const QString& url)
    {
        try {
            ConnectionSpec::parse(url);
        } catch (const InvalidError& error) {
            return error.message();
        }
        return {};
    }

private slots:
    void readsUrls_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("normal");
        QTest::addColumn<QString>("password");
        const auto add = [](const char* url, const QString& normal, const QString& password = {}) {
            QTest::newRow(url) << QString(url) << normal << password;
        };
        add("sqlite:data/a b?#%20.db", "sqlite:/jobs/data/a b?#%20.db");
        add("sqlite:///srv/x.db", "sqlite:/srv/x.db");
        add("postgres://etl:p@ss#100%@DB1:5432/sales", "postgresql://etl@db1/sales", "p@ss#100%");
        add("postgresql://[::1]:6000/a%20b?password=a%26b&user=me%40corp", "postgresql://me%40corp@[::1]:6000/a%20b",
            "a&b");
        add("postgresql://db1/x?sslmode=verify-full&sslrootcert=ca.pem",
            "postgresql://db1/x?tls=verify&tlsCa=/jobs/ca.pem");
        add("postgresql:///x?host=/run/postgresql", "postgresql:///x?socket=/run/postgresql");
        add("mariadb://root@localhost:3307", "mysql://root@localhost:3307");
        add("sqlserver://CORP\\ann@sql1\\EXPRESS/hr", "sqlserver://CORP%5Cann@sql1/hr?instance=EXPRESS");
        add("oracle://scott:tiger@ora1/ORCLPDB1", "oracle://scott@ora1/ORCLPDB1", "tiger");
        add("snowflake://ann@org-acct/DW?warehouse=ETL&role=LOADER",
            "snowflake://ann@org-acct/DW?role=LOADER&warehouse=ETL");
        add("odbc:DRIVER={My; Driver};pwd={a;}}b}; UID=ann;", "odbc:DRIVER={My; Driver};UID=ann", "a;}b");
    }

    void readsUrls()
    {
        QFETCH(QString, url);
        QFETCH(QString, normal);
        QFETCH(QString, password);
        const ConnectionSpec spec = ConnectionSpec::parse(url, QDir("/jobs"));
        QCOMPARE(spec.url(), normal);
        QCOMPARE(spec.password.value_or(QString()), password);
        QCOMPARE(ConnectionSpec::parse(normal).url(), normal);
    }

    void namesWhatIsWrong()
    {
        QVERIFY(refusal("db.sqlite").contains("postgresql, sqlserver"));
        QVERIFY(refusal("sqlite:").contains("nothing"));
        QVERIFY(refusal("mysql://db1/x?tsl=off").contains("tsl"));
        QVERIFY(refusal("mysql://db1/x?instance=a").contains("instance"));
        QVERIFY(refusal("postgresql://db1/x?sslmode=prefer").contains("prefer"));
        QVERIFY(refusal("postgresql://db1/x?tls=encrypt&tlsCa=ca.pem").contains("tlsCa"));
        QVERIFY(refusal("postgresql://db1:99999/x").contains("port"));
    }

    void verifiesAllButLoopback()
    {
        for (const char* host : {"localhost", "127.0.0.1", "127.8.0.1", "[::1]", ""})
            QCOMPARE(ConnectionSpec::parse("postgresql://" + QString(host) + "/x").tls(), Tls::Loopback);
        for (const char* host : {"db1", "10.0.0.1", "localhost.example.org", "127.0.0.1.example.org"})
            QCOMPARE(ConnectionSpec::parse("postgresql://" + QString(host) + "/x").tls(), Tls::Verify);
        QCOMPARE(ConnectionSpec::parse("mysql://localhost/x?tlsHost=db1").tls(), Tls::Verify);
    }

    /// Encoded, any password is read exactly. Pasted as it is, it is read or refused, but never shown.
    void neverShowsAPassword()
    {
        const QStringList pieces{"zq", "zq", "@", ":", "/", "?", "#", "%", "&", "=", "\\", " ", "[", "]", "12", "é"};
        QRandomGenerator random(1);
        for (int i = 0; i < 5000; ++i) {
            QString password;
            for (int count = random.bounded(1, 7); count > 0; --count)
                password += pieces[random.bounded(pieces.size())];
            QCOMPARE(ConnectionSpec::parse("mysql://ann:" + QUrl::toPercentEncoding(password) + "@db1/x").password,
                     password);
            const QString pasted = "mysql://ann:" + password + "@db1/x";
            const QString message = refusal(pasted);
            QVERIFY2(!message.contains("zq"), qPrintable(pasted));
            if (message.isEmpty())
                QCOMPARE(ConnectionSpec::parse(pasted).url(), "mysql://ann@db1/x");
        }
        QVERIFY(!refusal("odbc:UID=ann;PWD={zq;DSN=x").contains("zq"));
    }
};

QTEST_GUILESS_MAIN(ConnectionSpecTest)
#include "connection_spec_test.moc"
