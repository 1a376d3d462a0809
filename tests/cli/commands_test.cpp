#include "cli/shop.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void describesItself()
    {
        const Workspace workspace;
        const CliResult help = workspace.cli({"--help"});
        VERIFY_EXIT(help, 0);
        for (const char* command : {"run", "merge", "sql", "demo"})
            QVERIFY2(help.out.contains(command), command);
        QVERIFY(workspace.cli({"--version"}).out.contains(MERGEDESK_VERSION));
    }

    void refusesAWrongCall_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("named");
        QTest::newRow("no command") << QStringList() << "help";
        QTest::newRow("unknown flag") << QStringList{"run", "job.mergedesk", "--dryrun"} << "--dryrun";
        QTest::newRow("misspelt command")
            << QStringList{"runn", "job.mergedesk"} << "no command \"runn\". Did you mean";
        QTest::newRow("missing job") << QStringList{"run", "nowhere.mergedesk"} << "nowhere.mergedesk";
        QTest::newRow("not a job") << QStringList{"run", "good.csv"} << "JSON";
        QTest::newRow("setting without a value") << QStringList{"run", "job.mergedesk", "--set", "colour"} << "--set";
        QTest::newRow("unknown kind of output") << QStringList{"run", "job.mergedesk", "--rows", "a.doc"} << "a.doc";
        QTest::newRow("unknown scheme") << QStringList{"merge", "good.csv", "dbase://x", "stock"} << "postgresql";
        QTest::newRow("missing database") << QStringList{"merge", "good.csv", "sqlite:new.db", "stock"} << "new.db";
    }

    void refusesAWrongCall()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, named);
        Shop shop;
        const CliResult result = shop.cli(arguments);
        VERIFY_EXIT(result, 2);
        QVERIFY2(result.err.contains(named), qPrintable(result.err));
        QCOMPARE(shop.stock(), shop.before);
        QVERIFY(!QFile::exists(shop.path("new.db")));
    }

    void complainsInTheUsersLanguage_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("complaint");
        const std::pair<const char*, const char*> calls[]{
            {"", "Ein Befehl fehlt"},
            {"run", "JOB fehlt"},
            {"run a b", "\"b\" ist ein Argument zu viel"},
            {"run a --frob", "mergedesk-cli run hat keine Option --frob"},
            {"run a --rows", "--rows braucht einen Wert"},
            {"run a --rows b --rows c", "--rows darf nur einmal"},
            {"run a --sieve x", "--sieve nimmt eines von auto,always,never"},
            {"undo a --overwrite --skip-conflicts", " passt nicht zu --"},
            {"export a", "Genau eines davon"},
            {"export a --job b --bundle c", "Genau eines davon"},
            {"run a --log-level info --sieve x", "--sieve nimmt eines von"},
            {"export a --command fish", "--command nimmt eines von"},
            {"connections add", "NAME fehlt"},
            {"merge a b c --key x --key y --null-key", "--null-key braucht einen Wert"},
            {"merge a b c --key x --header-row 1.5 --sheet s", "--header-row nimmt 1.5 nicht an"},
            {"merge a b c --max-percent 101", "--max-percent nimmt 101 nicht an"},
            {"merge a b c --header-row 1.5", "--header-row nimmt 1.5 nicht an"}};
        for (const auto& [call, complaint] : calls)
            QTest::addRow("call %s", call) << call << complaint;
    }

    void complainsInTheUsersLanguage()
    {
        QFETCH(QString, call);
        QFETCH(QString, complaint);
        Workspace workspace;
        workspace.setVariable("LC_ALL", "C.UTF-8");
        workspace.setVariable("LANGUAGE", "de");
        const CliResult result = workspace.cli(call.split(u' ', Qt::SkipEmptyParts));
        VERIFY_EXIT(result, 2);
        QVERIFY2(result.err.contains(complaint), qPrintable(result.err));
    }

    void mergeAdvisesItsFlagsAndTheyHelp()
    {
        Shop shop;
        shop.database.execute({"ALTER TABLE stock ADD due date"});
        shop.write("in.csv", "Nr;due;units\n1;03.01.2027;5\n2;04.01.2027;x\nTotal;;5\n");
        QStringList flags;
        for (const QStringList& advice : {QStringList{"--map", "id=Nr"},
                                          {"--date-format", "due=dd.MM.yyyy"},
                                          {"--total-row", "skip"},
                                          {"--on-error", "route"}}) {
            const QString said = shop.merge("in.csv", flags).err;
            QVERIFY2(said.contains(advice.first()), qPrintable(said));
            flags += advice;
        }
        VERIFY_EXIT(shop.merge("in.csv", flags), 3);
        QCOMPARE(shop.stock().first(), "1|rope|5|2027-01-03");
        shop.writeJob("bad.mergedesk", {{"file", "bad.csv"}});
        QVERIFY(shop.cli({"run", "bad.mergedesk"}).err.contains("\"onError\""));
    }

    void mergeExitsByItsPolicy_data()
    {
        QTest::addColumn<QStringList>("flags");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("status");
        QTest::newRow("stop") << QStringList() << 1 << "rolled-back";
        QTest::newRow("route") << QStringList{"--on-error", "route"} << 3 << "committed";
        QTest::newRow("discard") << QStringList{"--on-error", "discard"} << 0 << "committed";
        QTest::newRow("dry run") << QStringList{"--on-error", "route", "--dry-run"} << 3 << "dry-run";
        QTest::newRow("unknown key") << QStringList{"--key", "barcode"} << 2 << "invalid";
    }

    void mergeExitsByItsPolicy()
    {
        QFETCH(QStringList, flags);
        QFETCH(int, exitCode);
        QFETCH(QString, status);
        Shop shop;
        const CliResult result = shop.merge("bad.csv", flags << "--json");
        VERIFY_EXIT(result, exitCode);
        QCOMPARE(result.summary()["status"].toString(), status);
        QCOMPARE(shop.stock(), status == "committed" ? shop.after : shop.before);
    }

    void mergeTakesAKeyAndDeletes_data() { addServerRows(); }
    void mergeTakesAKeyAndDeletes()
    {
        QFETCH(Server, server);
        Shop shop(server);
        shop.write("in.csv", "id,item,units\n7,rope,5\n2,tarp,8\n");
        const CliResult result = shop.merge("in.csv", {"--key", "item,units", "--delete"});
        VERIFY_EXIT(result, 0);
        QCOMPARE(shop.stock(), QStringList({"2|tarp|8", "7|rope|5"}));
    }

    void isQuietUnderCronsLocale()
    {
        Shop shop;
        shop.setVariable("LC_ALL", "C");
        shop.write("Müller.csv", shop.good);
        const CliResult result = shop.merge("Müller.csv");
        VERIFY_EXIT(result, 0);
        QCOMPARE(result.err, QString());
    }

    void mergeReadsStandardInput()
    {
        Shop shop;
        const CliResult result = shop.cli({"merge", "-", shop.database.url(), "stock"}, shop.good);
        VERIFY_EXIT(result, 0);
        QCOMPARE(shop.stock(), shop.after);
    }

    void runFindsFilesBesideTheJob()
    {
        Shop shop;
        const CliResult result = Workspace().cli({"run", shop.path("job.mergedesk")});
        VERIFY_EXIT(result, 0);
        QCOMPARE(shop.stock(), shop.after);
    }

    void runTakesAnotherConnection()
    {
        Shop named;
        Shop given;
        const CliResult result = named.cli({"run", "job.mergedesk", "--connection", "db=" + given.database.url()});
        VERIFY_EXIT(result, 0);
        QCOMPARE(named.stock(), named.before);
        QCOMPARE(given.stock(), given.after);
    }

    void sqlPrintsWhatRuns_data() { addServerRows(); }
    void sqlPrintsWhatRuns()
    {
        QFETCH(Server, server);
        Shop shop(server);
        const CliResult printed = shop.cli({"sql", "job.mergedesk"});
        VERIFY_EXIT(printed, 0);
        QCOMPARE(shop.stock(), shop.before);
        const QString ran = shop.cli({"run", "job.mergedesk", "--json"}).summary().value("steps")[0]["sql"].toString();
        QVERIFY2(ran.contains("stock"), qPrintable(ran));
        QVERIFY2(printed.out.contains(ran.trimmed()), qPrintable(printed.out + "\nran:\n" + ran));
    }

    void demoShowsEveryOutcome()
    {
        const Workspace workspace;
        const CliResult made = workspace.cli({"demo", "sample"});
        VERIFY_EXIT(made, 0);
        const CliResult result = workspace.cli({"run", "sample/demo.mergedesk", "--json"});
        VERIFY_EXIT(result, 3);
        const QJsonValue step = result.summary().value("steps")[0];
        for (const char* outcome : {"inserted", "updated", "unchanged", "failed"})
            QVERIFY2(step[outcome].toInt() > 0, outcome);
    }

    void demoOverwritesNothing()
    {
        const Workspace workspace;
        workspace.write("demo.mergedesk", "someone's work");
        workspace.cli({"demo", "."});
        QCOMPARE(workspace.read("demo.mergedesk"), "someone's work");
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
