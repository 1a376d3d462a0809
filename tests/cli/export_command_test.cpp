#include "cli/hostile_text.h"
#include "cli/shop.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class ExportCommandTest : public QObject {
    Q_OBJECT

    static CliResult inShell(const Workspace& workspace, const QString& command)
    {
        QProcess process;
        workspace.start(process, {"-c", "cd /; " + command}, "/bin/sh");
        return Workspace::finish(process);
    }

    /// What cron gives its shell, by crontab(5). Debian's cron also makes one backslash of two.
    static QString afterCron(const QString& line, bool debian)
    {
        const QString command = line.section(u'\n', 0, 0).section(u' ', 5);
        QString given;
        for (qsizetype i = 0; i < command.size() && command[i] != u'%'; ++i) {
            const bool escapes = command[i] == u'\\' && i + 1 < command.size();
            if (escapes && !(command[i + 1] == u'%' || (debian && command[i + 1] == u'\\')))
                given += command[i];
            given += command[escapes ? ++i : i];
        }
        return given;
    }

    static QByteArray mergeInto(const QByteArray& file)
    {
        return "{\"type\": \"merge\", \"source\": {\"file\": \"" + file +
               "\"}, \"target\": {\"connection\": \"db\", \"table\": \"stock\"}}";
    }

    static QByteArray jobOf(const QByteArray& settings, const QByteArrayList& steps)
    {
        return "{\"format\": 1, " + settings + "\"steps\": [" + steps.join(',') + "]}";
    }

private slots:
    void theCommandRunsInItsShell_data()
    {
        QTest::addColumn<QString>("shell");
        QTest::addColumn<bool>("debian");
        QTest::newRow("sh") << "sh" << false;
        QTest::newRow("cronie") << "cron" << false;
        QTest::newRow("Debian's cron") << "cron" << true;
    }

    void theCommandRunsInItsShell()
    {
        QFETCH(QString, shell);
        QFETCH(bool, debian);
        Shop shop;
        const QString job = "50% o'clock $job.mergedesk";
        shop.write(job, jobOf({}, {"{\"type\": \"execute\", \"connection\": \"db\", \"statements\": [\"UPDATE stock "
                                   "SET item = ${text} WHERE id = 1\"]}"}));
        const QString relative = "db=sqlite:" + QDir(shop.path()).relativeFilePath(shop.database.spec().database);
        for (const QString& text : hostileTexts()) {
            const CliResult command =
                shop.cli({"export", job, "--command", shell, "--set", "text=" + text, "--connection", relative});
            VERIFY_EXIT(command, 0);
            const CliResult ran = inShell(shop, shell == "cron" ? afterCron(command.out, debian) : command.out);
            VERIFY_EXIT(ran, 0);
            QCOMPARE(shop.database.query("SELECT item FROM stock WHERE id = 1"), QStringList{text});
        }
    }

    void powerShellQuoting()
    {
        const Shop shop;
        const auto endOf = [&](const QString& value) {
            return shop.cli({"export", "job.mergedesk", "--command", "powershell", "--set", "v=" + value})
                .out.section(" --set ", 1);
        };
        QCOMPARE(endOf("it's ‘$x’"), "'v=it''s ‘‘$x’’'\n");
        QCOMPARE(endOf("a\r\n`$x \"“"), "\"v=a`r`n```$x `\"`“\"\n");
    }

    void cronRefusesWhatItCannotRun()
    {
        const Shop shop;
        const QStringList cron{"export", "job.mergedesk", "--command", "cron"};
        QVERIFY(shop.cli(cron + QStringList{"--schedule", "*/5 * * * mon"}).out.startsWith("*/5 * * * mon /"));
        VERIFY_EXIT(shop.cli(cron + QStringList{"--schedule", "* * * * * reboot;"}), 2);
        VERIFY_EXIT(shop.cli(cron + QStringList{"--set", "v=" + QString(1000, u'x')}), 2);
    }

    void aBundleRunsElsewhere()
    {
        Shop shop;
        QDir(shop.path()).mkpath("east");
        QDir(shop.path()).mkpath("west");
        shop.write("east/in.csv", "id,item,units\n4,lamp,1\n");
        shop.write("west/in.csv", "id,item,units\n5,mat,2\n");
        const QByteArray compare = "{\"type\": \"compare\", \"reference\": {\"file\": \"east/in.csv\"}, \"source\": "
                                   "{\"file\": \"west/in.csv\"}, \"key\": [\"id\"], \"output\": \"flags.csv\"}";
        const QByteArray readFlags =
            "{\"type\": \"execute\", \"connection\": \"db\", \"source\": {\"file\": \"flags.csv\"}, \"statements\": "
            "[\"UPDATE stock SET item = $flagfield WHERE id = $id\"]}";
        shop.write("job.mergedesk",
                   jobOf("\"connections\": {\"db\": \"sqlite:shop.sqlite\"}, ",
                         {mergeInto("east/in.csv"), mergeInto("${side}/in.csv"), mergeInto("-"), compare, readFlags}));
        const Workspace there;
        QDir(there.path()).mkpath("jobs");
        const CliResult packed =
            shop.cli({"export", "job.mergedesk", "--bundle", there.path("jobs/job.zip"), "--set", "side=west"});
        VERIFY_EXIT(packed, 0);
        QVERIFY(packed.err.contains("standard input") && packed.err.contains("shop.sqlite"));
        QDir(shop.path("east")).removeRecursively();
        QDir(shop.path("west")).removeRecursively();

        QVERIFY(QFile::link(shop.database.spec().database, there.path("jobs/shop.sqlite")));
        VERIFY_EXIT(there.cli({"run", "jobs/job.zip"}, "id,item,units\n6,piped,3\n"), 0);
        QCOMPARE(shop.stock(), shop.before + QStringList({"4|deleted|1", "5|new|2", "6|piped|3"}));
        QVERIFY(there.read("jobs/flags.csv").contains("new"));
    }

    void savedConnectionsAreWrittenIn()
    {
        Shop shop;
        VERIFY_EXIT(shop.cli({"connections", "add", "db", shop.database.url()}), 0);
        shop.write("job.mergedesk", jobOf({}, {mergeInto("good.csv")}));
        const Workspace there;
        for (const QString form : {"bundle", "job"}) {
            shop.database.execute({"DELETE FROM stock WHERE id = 4"});
            VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--" + form, there.path(form)}), 0);
            VERIFY_EXIT(there.cli({"run", form}), 0);
            QCOMPARE(shop.stock(), shop.after);
        }
    }

    void anExportReplacesNoInput()
    {
        const Shop shop;
        for (const char* input : {"good.csv", "job.mergedesk"}) {
            VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--bundle", input}), 2);
            VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--job", input}), 2);
            VERIFY_EXIT(shop.cli({"run", "job.mergedesk", "--report", input}), 2);
        }
        QFile::remove(shop.path("good.csv"));
        VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--bundle", "job.zip"}), 2);
        QVERIFY(!QFile::exists(shop.path("job.zip")));
    }

    void noExportHoldsAPassword_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QStringList>("flags");
        QTest::newRow("--connection") << "postgresql://u@gone/x" << QStringList{"--connection", "db=URL"};
        QTest::newRow("a parameter") << "WITH_PARAMETER" << QStringList{"--set", "pw=hunter2"};
        QTest::newRow("the URL as a parameter") << "${url}" << QStringList{"--set", "url=URL"};
    }

    void noExportHoldsAPassword()
    {
        QFETCH(QString, url);
        QFETCH(QStringList, flags);
        Shop shop(server("postgresql"));
        const QString password = shop.database.spec().password.value_or("hunter2");
        flags.replaceInStrings("URL", shop.database.url().replace('@', ":hunter2@"))
            .replaceInStrings("hunter2", password);
        url.replace("WITH_PARAMETER", shop.database.url().replace('@', ":${pw}@"));
        shop.write("job.mergedesk",
                   jobOf("\"connections\": {\"db\": \"" + url.toUtf8() + "\"}, ", {mergeInto("good.csv")}));
        QString all;
        for (const QString arguments : {"export --command powershell", "export --command cron",
                                        "export --bundle job.zip", "export --job copy.json", "sql --standalone",
                                        "run --dry-run --report page.html", "export --command sh"}) {
            QStringList words = arguments.split(u' ');
            words.insert(1, "job.mergedesk");
            const CliResult result = shop.cli(words + flags);
            VERIFY_EXIT(result, 0);
            all += result.out + result.err;
            if (words.back() == "sh")
                VERIFY_EXIT(inShell(shop, result.out), 0);
        }
        const QString zipped = inShell(shop, "unzip -p " + shop.path("job.zip")).out;
        QVERIFY(zipped.contains(shop.database.url()));
        all += zipped + QString::fromUtf8(shop.read("copy.json") + shop.read("page.html"));
        QVERIFY(!all.contains(password) && shop.read("page.html").contains(shop.database.url().toUtf8()));
        QCOMPARE(shop.stock(), shop.after);
        VERIFY_EXIT(shop.cli({"run", "job.zip"}), 0);
    }

    void aPasswordIsKnownInAnUnfinishedUrl()
    {
        const Shop shop;
        shop.write("job.mergedesk",
                   jobOf("\"connections\": {\"db\": \"postgresql://u:${pw}@${host}/x\"}, ", {mergeInto("good.csv")}));
        const CliResult result = shop.cli({"export", "job.mergedesk", "--job", "copy.json", "--set", "pw=hunter2"});
        VERIFY_EXIT(result, 0);
        QVERIFY(!shop.read("copy.json").contains("hunter2") && result.err.contains("pw, host"));
        QVERIFY(
            !shop.cli({"export", "job.mergedesk", "--command", "sh", "--set", "pw=hunter2"}).out.contains("hunter2"));
    }

    void aJobFileStillFindsItsCertificate()
    {
        Shop shop;
        QVERIFY(QDir(shop.path()).mkdir("away"));
        shop.write("job.mergedesk", jobOf("\"connections\": {\"db\": \"postgresql://u@127.0.0.1/x?tlsCa=ca.pem\"}, ",
                                          {mergeInto("good.csv")}));
        VERIFY_EXIT(shop.cli({"export", "job.mergedesk", "--job", "away/copy.json"}), 0);
        QVERIFY2(shop.read("away/copy.json").contains("tlsCa=../ca.pem"), shop.read("away/copy.json").constData());
    }

    void theReportShowsTheRun()
    {
        Shop shop;
        VERIFY_EXIT(shop.merge("bad.csv", {"--on-error", "route", "--delete", "--report", "page.html"}), 3);
        const QString page = QString::fromUtf8(shop.read("page.html"));
        const QString text = QString(page).replace(QRegularExpression("(<[^>]*>|\\s)+"), " ");
        for (const char* part : {"Committed, without the failed rows",
                                 "Read 4 Inserted 1 Updated 1 Unchanged 1 Deleted 1 Skipped 0 Failed 1",
                                 "Updated 2 tarp 8 → 9", "Deleted 3 peg 40", "5 stove plenty", "DELETE FROM"})
            QVERIFY2(text.contains(part), qPrintable(part + (" is not in " + text.right(1500))));
        QVERIFY(!page.contains(QRegularExpression("src=|href=|url\\(|<script")) && !page.contains("is cut"));
    }

    void theReportKeepsDataAsTextAndIsBounded()
    {
        Shop shop;
        const QString tag = "<script>alert(1)</script>";
        shop.database.execute({"CREATE TABLE note (id int PRIMARY KEY, \"" + tag + "\" text)"});
        QByteArray csv = "id," + tag.toUtf8() + ",<script>\n" + tag.toUtf8() + ",x,y\n";
        for (int id = 0; id < 2000; ++id)
            csv += QByteArray::number(id) + ',' + tag.toUtf8().repeated(100) + ",\n";
        shop.write("in.csv", csv);
        VERIFY_EXIT(shop.cli({"merge", "in.csv", shop.database.url(), "note", "--dry-run", "--report", "page.html"}),
                    1);
        const QByteArray page = shop.read("page.html");
        QVERIFY(!page.contains("<script") && page.contains("&lt;script&gt;alert(1)"));
        QVERIFY(page.contains("Rows shown: 500 of 2") && page.contains("cut: 2") && page.contains("To insert"));
        QVERIFY(page.size() < 400'000);
    }
};

QTEST_GUILESS_MAIN(ExportCommandTest)
#include "export_command_test.moc"
