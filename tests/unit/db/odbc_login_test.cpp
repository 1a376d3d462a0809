#include "db/connection.h"
#include "db/odbc/odbc_drivers.h"
#include "db/odbc/odbc_login.h"
#include "db/odbc_string.h"
#include "values/converter.h"

#include <QTest>

#include <rapidcheck.h>

using namespace mergedesk;

// Connection strings are only built here. Nothing connects to the hosts that they name.
class OdbcLoginTest : public QObject {
    Q_OBJECT

    template <typename Work>
    static QString refusal(Work work)
    {
        try {
            work();
        } catch (const InvalidError& error) {
            return error.message();
        }
        return {};
    }

    const QString microsoft = "/opt/microsoft/lib64/libmsodbcsql-18.3.so.2.1";
    const QString freeTds = "libtdsodbc.so";

private slots:
    void buildsConnectionStrings_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::addColumn<QStringList>("has");
        QTest::addColumn<QString>("lacks");
        const auto add = [](const char* url, const QString& driver, const QStringList& has, const QString& lacks) {
            QTest::newRow(url) << driver << has << lacks;
        };
        add("sqlserver://u:p@db.example/sales", microsoft,
            {"SERVER=db.example,1433;", "DATABASE=sales;UID=u;", "Encrypt=yes;TrustServerCertificate=no;", "PWD=p;"},
            "Trusted");
        add("sqlserver://u@db.example\\east?tls=encrypt", microsoft,
            {"SERVER=db.example\\east;", "Encrypt=yes;TrustServerCertificate=yes;"}, "1433");
        add("sqlserver://u@localhost:5000?tlsHost=db.example", microsoft,
            {"SERVER=localhost,5000;", "TrustServerCertificate=no;HostnameInCertificate=db.example;"}, "PWD");
        add("sqlserver://u:p@db.example?auth=windows&tls=encrypt", freeTds,
            {"SERVER=db.example;PORT=1433;Trusted_Connection=yes;", "Encryption=require;"}, "PWD");
        add("sqlserver://app:p@db.example?auth=entra-application", microsoft,
            {"UID=app;Authentication=ActiveDirectoryServicePrincipal;", "PWD=p;"}, "Trusted");
        add("sqlserver://u:token@db.example?auth=entra-token", microsoft, {"Encrypt=yes;"}, "token");
        add("oracle://u:p@db.example:2484/orcl?tlsCa=/wallet", "libsqora.so.21.1",
            {"(PROTOCOL=TCPS)(HOST=db.example)(PORT=2484))(CONNECT_DATA=(SERVICE_NAME=orcl))",
             "(SECURITY=(SSL_SERVER_DN_MATCH=TRUE)(MY_WALLET_DIRECTORY=/wallet)));UID=u;PWD=p;"},
            "FALSE");
        add("oracle://u@localhost/orcl", "libsqora.so.21.1", {"(PROTOCOL=TCP)", "(PORT=1521)"}, "SECURITY");
        add("snowflake://u:p@org-acct/db/sales?warehouse=w&role=r&auth=key&privateKey=/k.p8", "libSnowflake.so",
            {"SERVER=org-acct.snowflakecomputing.com;", "DATABASE=db;SCHEMA=sales;WAREHOUSE=w;ROLE=r;",
             "AUTHENTICATOR=SNOWFLAKE_JWT;PRIV_KEY_FILE=/k.p8;", "PRIV_KEY_FILE_PWD=p;"},
            ";PWD");
        add("snowflake://u:p@org-acct?auth=browser", "libSnowflake.so", {"AUTHENTICATOR=externalbrowser;"}, "PWD");
        add("odbc:DRIVER=x;SERVER=db.example;PWD=p+", "psqlodbcw.so", {"sslmode=verify-full;", "PWD={p+};"}, "Encrypt");
        add("odbc:DRIVER=x;SERVER=db.example;sslmode=require", "psqlodbcw.so", {"sslmode=require;"}, "verify");
        add("odbc:DRIVER=x;SERVER=db.example;Encrypt=yes", "psqlodbcw.so", {"sslmode=verify-full;"}, "Encryption");
        add("odbc:DRIVER=x;SERVER=db.example;Encryption=require", microsoft, {"Encrypt=yes;"}, "Trust");
        add("odbc:DRIVER=x;SERVER=tcp:db.example,1433", microsoft, {"Encrypt=yes;"}, "Trust");
    }

    void buildsConnectionStrings()
    {
        QFETCH(QString, driver);
        QFETCH(QStringList, has);
        QFETCH(QString, lacks);
        const ConnectionSpec spec = ConnectionSpec::parse(QTest::currentDataTag());
        const QString text = odbcConnectionString(spec, {"Any", driver}) + odbcSecrets(spec, {"Any", driver}).first();
        for (const QString& part : has)
            QVERIFY2(text.contains(part), qPrintable(text));
        QVERIFY2(!text.contains(lacks), qPrintable(text));
    }

    void refusesWhatIsNotSafe()
    {
        const auto said = [](const QString& url, const QString& driver) {
            const ConnectionSpec spec = ConnectionSpec::parse(url);
            return refusal([&] {
                return odbcConnectionString(spec, {"Any", driver}) + odbcSecrets(spec, {"Any", driver}).first();
            });
        };
        QVERIFY(said("sqlserver://u@db.example", freeTds).contains("tls=encrypt"));
        QVERIFY(said("odbc:DRIVER=FreeTDS;SERVER=db.example", freeTds).contains("Encryption=require"));
        QVERIFY(said("sqlserver://u@localhost?auth=entra-password", freeTds).contains("Entra"));
        QVERIFY(said("sqlserver://u:a%7D%3Bb@localhost", freeTds).contains("password"));
        QVERIFY(said("sqlserver://u@db.example?tlsCa=/ca.pem", microsoft).contains("SSL_CERT_FILE"));
        QVERIFY(said("sqlserver://u@db.example?auth=magic", microsoft).contains("windows"));
        QVERIFY(said("sqlserver://u@db.example", "libother.so").contains("libother.so"));
        QVERIFY(said("sqlserver://u@db.example", "libmsodbcsql-18.so").contains("libmsodbcsql-18.so"));
        QVERIFY(said("snowflake://u@acct", "psqlodbcw.so").contains("psqlodbcw.so"));
        QVERIFY(said("odbc:DRIVER=x;SERVER=db.example", "libother.so").contains("sslmode"));
        QVERIFY(said("oracle://u@db.example/a)(b", "libsqora.so").contains("address"));
        QVERIFY(said("snowflake://u@acct?tls=off", "libSnowflake.so").contains("verifies"));
        QVERIFY(said("snowflake://u@acct?auth=key", "libSnowflake.so").contains("privateKey"));
    }

    void keepsAnyPasswordInOneAttribute()
    {
        QVERIFY(rc::check([this] {
            ConnectionSpec spec = ConnectionSpec::parse("sqlserver://u@localhost");
            spec.password = QString::fromStdString(
                *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(std::string("{};= a'\"\\")))));
            const std::vector<OdbcAttribute> read =
                parseOdbcString(odbcSecrets(spec, {"Any", microsoft}).first() + "A=b");
            RC_ASSERT(read.size() == 2U && read[0].value == *spec.password);
        }));
    }

    void choosesADriverOrSaysWhatToInstall()
    {
        const ConnectionSpec spec = ConnectionSpec::parse("sqlserver://localhost");
        std::vector<OdbcDriver> installed{{"ODBC Driver 18 for SQL Server", microsoft},
                                          {"ODBC Driver 17 for SQL Server", "/opt/libmsodbcsql-17.10.so.6.1"},
                                          {"ODBC Driver 99 for SQL Server", freeTds},
                                          {"SQL Server", "sqlsrv32.dll"},
                                          {"PostgreSQL Unicode", "psqlodbcw.so"}};
        for (; installed.size() > 1; installed.erase(installed.begin()))
            QCOMPARE(chooseOdbcDriver(spec, installed).name, installed.front().name);
        QVERIFY(refusal([&] { chooseOdbcDriver(spec, installed); }).contains("tdsodbc"));
        const auto missing = [](const QString& url) {
            return refusal([&] { openConnection(ConnectionSpec::parse(url)); });
        };
        QVERIFY(missing("oracle://u@localhost/orcl?driver=Absent").contains("Instant Client"));
        QVERIFY(missing("odbc:DRIVER={Absent Snowflake}").contains("snowflake-odbc"));
        QVERIFY(missing("odbc:DSN=Absent").contains("installed"));
    }

    void knowsTheDialectWithoutConnecting()
    {
        const auto schemeOf = [](const QString& url) { return dialectScheme(ConnectionSpec::parse(url)); };
        QCOMPARE(schemeOf("odbc:DRIVER={" + microsoft + "}"), "sqlserver");
        QCOMPARE(schemeOf("odbc:Driver=/opt/lib/libsqora.so.21.1"), "oracle");
        QCOMPARE(schemeOf("snowflake://acct"), "snowflake");
        QVERIFY(refusal([&] { schemeOf("odbc:DRIVER=Other"); }).contains("Other"));
    }

    void refusesTextThatACodePageLacks()
    {
        ColumnType type = makeDialect("sqlserver")->types().parseType("varchar(9)");
        const auto stores = [&](const QString& encoding, const QString& text) {
            type.encoding = encoding;
            return refusal([&] { convertConstant(text, {0, "name", type}, {}); }).isEmpty();
        };
        QVERIFY(stores("windows-1252", "Zoë €") && stores("windows-1253", "Ωμέγα") && stores("cp850", "Zoë"));
        QVERIFY(!stores("windows-1252", "Łódź") && !stores("windows-1252", "日本") && !stores("windows-1253", "Zoë"));
    }
};

QTEST_GUILESS_MAIN(OdbcLoginTest)
#include "odbc_login_test.moc"
