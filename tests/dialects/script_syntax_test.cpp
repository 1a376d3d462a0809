#include "cli/hostile_text.h"
#include "dialects/parser.h"
#include "dialects/stand_in.h"
#include "export/script.h"
#include "job/job_file.h"
#include "scenarios/scenario.h"
#include "support/workspace.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

// No script has met sqlcmd, SQL*Plus or SnowSQL. Here each is cut up by its client's documented rules, and the
// statements are put before the dialect's parser.
class ScriptSyntaxTest : public QObject {
    Q_OBJECT

    struct Client {
        /// The lines that the script means for the client itself.
        QString own;
        QString terminator;
        /// What the client would act on, or the server change, in a statement.
        QString trap;
    };

    static Client clientOf(const QString& scheme)
    {
        if (scheme == u"sqlserver")
            return {"^:(on error exit|setvar mergedesk stops)$", "^GO$",
                    "(?i)\\$\\((?!mergedesk\\))|^\\s*(:|!!|(go|exit|quit|reset|ed)\\b)|\\\\$"};
        if (scheme == u"oracle")
            return {"^(WHENEVER .*|SET \\w+ (OFF|MIXED|600)|EXIT SUCCESS)$", "^/$",
                    "^\\s*([./#@]|$)|-$|^.{2400}|[^\\n -~](?!'\\) <>)"};
        return {"^!set \\w+=\\w+$", "(?<=^\\$\\$);$|^EXECUTE IMMEDIATE \\$\\$[^\\0]*?\\$\\$(*SKIP)(*FAIL)|;$",
                "^\\s*!|.\\$\\$."};
    }

    static QString currentScheme()
    {
        QFETCH_GLOBAL(QString, scheme);
        return scheme;
    }

    void check(QString script)
    {
        const QString scheme = currentScheme();
        const Client client = clientOf(scheme);
        const auto byLine = [](const QString& pattern) {
            return QRegularExpression(pattern, QRegularExpression::MultilineOption);
        };
        QVERIFY(!script.contains(byLine("[\\x00-\\x09\\x0b-\\x1f]|^--.*(\\$\\(|-$)")));
        script.remove(byLine("^--.*$")).remove(byLine(client.own));
        QStringList statements;
        for (const QString& part : script.split(byLine(client.terminator))) {
            QString statement = part.trimmed();
            if (statement.isEmpty())
                continue;
            const QRegularExpressionMatch trap = byLine(client.trap).match(statement);
            QVERIFY2(!trap.hasMatch(), qPrintable(statement.mid(trap.capturedStart(), 200)));
            // The grammars know neither session settings nor Snowflake's blocks, so only a block's SQL is parsed.
            if (statement.startsWith("EXECUTE IMMEDIATE $$"))
                statement = statement.section("\nBEGIN\n", 1).section(";\n", 0, 0).remove(" INTO :broken").trimmed();
            if (!statement.startsWith("ALTER SESSION SET"))
                statements << statement;
        }
        QVERIFY(statements.size() > 10);
        const QStringList faults = m_parsers.try_emplace(scheme, scheme).first->second.faults(statements);
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault.left(1500)));
        QCOMPARE(faults.size(), 0);
    }

    static QString scriptOf(const QJsonObject& job, const Workspace& workspace, StandIn* standIn)
    {
        Environment environment{.folder = workspace.path()};
        environment.locate = [](const QString& name, const QString& /*url*/) {
            return ConnectionSpec{.name = name, .scheme = currentScheme(), .password = "hunter2"};
        };
        environment.connect = [&](const ConnectionSpec& spec, double /*lockTimeout*/) {
            return standIn->connect(spec);
        };
        Canceller canceller;
        QByteArray script;
        writeScript(parseJob(QJsonDocument(job).toJson()), environment, {.offline = standIn == nullptr}, canceller,
                    [&](const QByteArray& part) { script += part; });
        return QString::fromUtf8(script);
    }

    std::map<QString, Parser> m_parsers;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("scheme");
        for (const char* scheme : {"sqlserver", "oracle", "snowflake"})
            QTest::newRow(scheme) << scheme;
    }

    void cleanupTestCase() { m_parsers.clear(); }

    void scenariosParse()
    {
        StandIn standIn(currentScheme());
        for (const char* name :
             {"deletes/whole-branch", "cascades/is-refused", "deletes/mark-instead", "flags/each-flag",
              "duplicates/ordered-by", "keys/multiple-matches-fail", "matching/two-rows-hit-one-target",
              "identity/kept-where-it-is-the-key", "sources/same-connection-table",
              "steps/child-moves-off-a-deleted-parent", "constraints/unique-freed-by-an-update"}) {
            const Scenario scenario = Scenario::load(name, server("postgresql")).value();
            standIn.setUp(scenario.setUp);
            const Workspace workspace;
            for (const auto& [file, bytes] : scenario.files.asKeyValueRange())
                workspace.write(file, bytes);
            check(scriptOf(scenario.job, workspace, &standIn));
        }
    }

    void dataStaysText()
    {
        QJsonArray documents;
        const QStringList texts = hostileTexts() << "a\\\nb" << QString(3000, u'\'') + QString(900, u'é');
        for (const QString& text : texts)
            documents << QJsonObject{{"id", documents.size()}, {"body", text}};
        const Workspace workspace;
        workspace.write("in.json", QJsonDocument(documents).toJson());
        const QString text = currentScheme() == u"sqlserver" ? "nvarchar(max)"
                             : currentScheme() == u"oracle"  ? "CLOB"
                                                             : "VARCHAR";
        const QJsonArray columns{QJsonObject{{"name", "id"}, {"type", "NUMERIC(9,0)"}},
                                 QJsonObject{{"name", "body"}, {"type", text}}};
        const QJsonObject definition{{"columns", columns}, {"primaryKey", QJsonArray{"id"}}};
        const QJsonObject source{{"file", "in.json"}};
        const QJsonObject merge{
            {"type", "merge"},
            {"name", "$(name) &name -"},
            {"source", source},
            {"target", QJsonObject{{"connection", "db"}, {"table", "note"}, {"definition", definition}}}};
        const QJsonObject execute{
            {"type", "execute"},
            {"connection", "db"},
            {"source", source},
            {"statements", QJsonArray{"UPDATE note SET body = $body WHERE id = 8\n/\n\n2 -\n$id"}}};
        const QString script = scriptOf({{"format", 1}, {"steps", QJsonArray{merge, execute}}}, workspace, nullptr);
        QVERIFY(!script.contains("hunter2") && script.contains("DROP TABLE stock"));
        QVERIFY(currentScheme() != u"oracle" || script.indexOf("SET DEFINE OFF") < script.indexOf(u'&'));
        check(script);
    }
};

QTEST_GUILESS_MAIN(ScriptSyntaxTest)
#include "script_syntax_test.moc"
