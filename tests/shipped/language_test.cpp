#include "cli/shop.h"
#include "shipped/tool.h"
#include "system/language.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class LanguageTest : public QObject {
    Q_OBJECT

    /// Holds a compiled locale, so that the C libraries turn German too.
    Workspace m_locales;

    void turnGerman(Workspace& workspace) const
    {
        workspace.setVariable("LOCPATH", m_locales.path());
        workspace.setVariable("LC_ALL", "de_DE.UTF-8");
    }

private slots:
    void initTestCase()
    {
        VERIFY_EXIT(runTool(m_locales, "localedef", {"-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}), 0);
    }

    void speaksGermanToAPerson()
    {
        Shop shop;
        turnGerman(shop);
        const CliResult result = shop.merge("bad.csv", {"--on-error", "route", "--report", "report.html"});
        VERIFY_EXIT(result, 3);
        QVERIFY2(result.out.contains("4 gelesen, 1 eingefügt"), qPrintable(result.out));
        QVERIFY2(result.err.contains("\"plenty\" ist keine Zahl"), qPrintable(result.err));
        QCOMPARE(shop.stock(), shop.after);
        QVERIFY(shop.read("report.html").contains("<html lang=\"de\">"));
        QVERIFY(shop.cli({"--help"}).out.contains("Befehle:"));
    }

    void speaksEnglishWhereItLacksTheLanguage()
    {
        Shop shop;
        shop.setVariable("LC_ALL", "fi_FI.UTF-8");
        QVERIFY(shop.merge("good.csv").out.endsWith("Committed.\n"));
    }

    void givesProgramsTheSameBytes_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("holds");
        QTest::newRow("summary") << "run job --dry-run --json"
                                 << ""
                                 << "does not use";
        QTest::newRow("refusal") << "run nowhere --json"
                                 << ""
                                 << "Cannot read";
        QTest::newRow("rows") << "run job --dry-run --rows rows.jsonl"
                              << "rows.jsonl"
                              << "is not a number";
        QTest::newRow("rows as CSV") << "run job --dry-run --rows rows.csv"
                                     << "rows.csv"
                                     << "2.5";
        QTest::newRow("SQL") << "sql job"
                             << ""
                             << "-- ";
        QTest::newRow("script") << "sql job --standalone"
                                << ""
                                << "is not a number";
        QTest::newRow("command") << "export job --command sh"
                                 << ""
                                 << " run ";
    }

    void givesProgramsTheSameBytes()
    {
        QFETCH(QString, call);
        QFETCH(QString, file);
        QFETCH(QString, holds);
        Shop shop;
        shop.database.execute({"ALTER TABLE stock ADD weight real"});
        shop.write("in.csv", "id,item,units,weight,spare\n1,rope,5,2.5,\n2, tarp,9,1,\n5,stove,plenty,1,\n");
        const QByteArray step = "{\"source\": {\"file\": \"in.csv\"}, \"onError\": \"route\", \"delete\": "
                                "{\"maxPercent\": 99.5}, \"target\": {\"connection\": \"db\", \"table\": \"stock\"}}";
        shop.write("job", "{\"connections\": {\"db\": \"" + shop.database.url().toUtf8() + "\"}, \"steps\": [" + step +
                              ", " + step + "]}");
        const auto output = [&] {
            const CliResult result = shop.cli(call.split(' '));
            QString text = file.isEmpty() ? result.out : shop.read(file);
            return QString::number(result.exitCode) + text.remove(QRegularExpression("\"seconds\": [0-9.]+"));
        };
        const QString english = output();
        QVERIFY2(english.contains(holds), qPrintable(english));
        turnGerman(shop);
        QCOMPARE(output(), english);
    }

    void readsAFlagsNumberWithAPoint()
    {
        Shop shop;
        turnGerman(shop);
        VERIFY_EXIT(shop.merge("good.csv", {"--delete", "--max-percent", "33.2"}), 1);
        VERIFY_EXIT(shop.merge("good.csv", {"--delete", "--max-percent", "33.4"}), 0);
    }

    // Their words tell a missing password from a server that is down.
    void keepsADriversMessagesInEnglish()
    {
        Workspace workspace;
        turnGerman(workspace);
        const CliResult result = workspace.cli(
            {"connections", "test", "db", "--connection", "db=postgresql://etl@/shop?socket=" + workspace.path()});
        QVERIFY2(result.err.startsWith("Fehler: ") && result.err.contains("Is the server running"),
                 qPrintable(result.err));
    }

    void advisesAFlagInGerman()
    {
        Shop shop;
        turnGerman(shop);
        const CliResult result = shop.merge("bad.csv");
        VERIFY_EXIT(result, 1);
        QVERIFY2(result.err.contains("geben Sie --on-error route an"), qPrintable(result.err));
    }

    void hasPluralsAndQtsOwnText()
    {
        const auto characters = [](int count) {
            return QCoreApplication::translate("mergedesk", "has %n characters; %1 holds %2", nullptr, count);
        };
        QCOMPARE(characters(1), "has 1 character; %1 holds %2");
        QCOMPARE(characters(2), "has 2 characters; %1 holds %2");

        loadLanguage(QLocale("de_CH"));
        QCOMPARE(characters(1), "hat 1 Zeichen; %1 fasst %2");
        QCOMPARE(QCoreApplication::translate("mergedesk::MainWindow", "&File"), "&Datei");
        QCOMPARE(QCoreApplication::translate("QPlatformTheme", "Cancel"), "Abbrechen");
        const InEnglish english;
        QCOMPARE(characters(1), "has 1 character; %1 holds %2");
    }
};

QTEST_GUILESS_MAIN(LanguageTest)
#include "language_test.moc"
