#include "scenarios/trial.h"

#include "support/server_client.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace mergedesk::test {
namespace {

bool mentionsAll(const QString& text, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) {
        const QString startOfWord = "(?<![a-z])" + QRegularExpression::escape(word);
        return text.contains(QRegularExpression(startOfWord, QRegularExpression::CaseInsensitiveOption));
    });
}

bool isWrite(const QString& outcome)
{
    return outcome == "inserted" || outcome == "updated" || outcome == "deleted";
}

qint64 total(const QJsonObject& summary, const QString& count)
{
    qint64 sum = 0;
    for (const auto& step : summary["steps"].toArray())
        sum += step.toObject()[count].toInteger();
    return sum;
}

QString explanation(const QJsonObject& line)
{
    return line["column"].toString() + ' ' + line["reason"].toString();
}

/// The engine takes other ways with these flags, and must come to the same result.
struct Route {
    QString sieve;
    bool listsRows = true;
    bool savesUndo = false;
};

class Trial {
public:
    Trial(const Scenario& scenario, const Server& server) : m_scenario(scenario), m_database(server, scenario.setUp)
    {
        QJsonObject connections;
        addConnection(connections, "db", m_database);
        if (!scenario.otherSetUp.isEmpty()) {
            m_other.emplace(scenario.otherServer.isEmpty() ? server : test::server(scenario.otherServer),
                            scenario.otherSetUp);
            addConnection(connections, "other", *m_other);
        }
        QJsonObject job = scenario.job;
        job["connections"] = connections;
        m_workspace.write("job.mergedesk", QJsonDocument(job).toJson());
        for (auto file = scenario.files.begin(); file != scenario.files.end(); ++file)
            m_workspace.write(file.key(), *file);
        for (auto variable = scenario.environment.begin(); variable != scenario.environment.end(); ++variable)
            m_workspace.setVariable(variable.key(), *variable);
        m_tables = m_database.dump();
    }

    void dryRun(const Route& route)
    {
        runJob("dry run", route, {"--dry-run"});
        checkTables();
        checkReport(m_scenario.dryRun, true);
    }

    void run(const Route& route)
    {
        m_before = m_tables;
        if (route.savesUndo)
            runJob("run", route, {"--undo-file=run.undo"});
        if (!route.savesUndo || messages().contains("This run cannot be undone"))
            runJob("run", route);
        m_undoable = QFile::exists(m_workspace.path("run.undo")) && !messages().contains("An undo does not");
        checkReport(m_scenario.run, false);
        checkTables(m_scenario.tables);
    }

    void runAgain(const Route& route)
    {
        if (!m_scenario.repeatable || m_scenario.tables.isEmpty())
            return;
        runJob("second run", route);
        checkEqual("exit code", m_result.exitCode, m_scenario.run.exitCode);
        checkEqual("merged", total(m_result.summary(), "merged"), 0);
        checkTables();
    }

    void undo()
    {
        if (!m_undoable || !m_scenario.probe.isEmpty())
            return;
        m_phase = "undo";
        m_result = m_workspace.cli({"undo", "run.undo", "--json"});
        checkEqual("exit code", m_result.exitCode, 0);
        checkTables(m_before);
    }

    /// Returns whether the script has done what the run does.
    bool runScript()
    {
        m_phase = "sql --standalone";
        m_result = m_workspace.cli(QStringList{"sql", "job.mergedesk", "--standalone"} + m_scenario.flags);
        checkTables();
        const int runExit = m_scenario.run.exitCode;
        const bool lands = runExit == 0 || runExit == 3;
        if (m_scenario.script == "refused") {
            checkEqual("exit code", m_result.exitCode, 2);
            if (!m_result.err.contains("script"))
                fail("the refusal is not about the script");
        } else if (m_result.exitCode != 0) {
            checkEqual("exit code", m_result.exitCode, lands ? 0 : runExit);
        }
        if (m_result.exitCode != 0) {
            checkEqual("the length of the script", m_result.out.size(), 0);
            return false;
        }
        m_phase = "the script";
        m_result = runInClient(m_workspace, m_database, m_result.out.toUtf8());
        const bool stops = m_scenario.script == "stops";
        checkEqual("the client's failure", m_result.exitCode != 0, stops || !lands);
        // A script that the server cannot read stops too, and proves nothing.
        if (runExit != 2 && m_result.err.contains("syntax", Qt::CaseInsensitive) &&
            !m_result.err.contains("input syntax"))
            fail("the script is not SQL");
        checkTables(stops ? Dump() : m_scenario.tables);
        return !stops;
    }

    void probe()
    {
        if (m_scenario.probe.isEmpty())
            return;
        m_phase += ", then the probe";
        m_database.execute(m_scenario.probe);
        checkTables(m_scenario.probedTables);
    }

private:
    void addConnection(QJsonObject& connections, const QString& name, const TestDatabase& database)
    {
        connections[name] = database.url();
        if (const auto& password = database.spec().password)
            m_workspace.setVariable("MERGEDESK_PASSWORD_" + name.toUpper(), *password);
    }

    void runJob(const QString& phase, const Route& route, const QStringList& flags = {})
    {
        const QString rowsFile = m_workspace.path("rows.jsonl");
        QFile::remove(rowsFile);
        QStringList arguments{"run", "job.mergedesk", "--json", "--sieve", route.sieve};
        if (route.listsRows)
            arguments << "--rows=rows.jsonl";
        m_phase = phase + " with " + arguments.mid(3).join(u' ');
        m_listsRows = route.listsRows;
        m_result = m_workspace.cli(arguments + flags + m_scenario.flags);
        m_lines = QFile::exists(rowsFile) ? m_workspace.readJsonLines("rows.jsonl") : QList<QJsonObject>();
    }

    QString messages() const
    {
        const QJsonObject summary = m_result.summary();
        return summary["error"].toString() + ' ' + summary["notices"].toVariant().toStringList().join(u' ');
    }

    [[noreturn]] void fail(const QString& complaint) const
    {
        QStringList lines{m_phase + ": " + complaint, "said: " + messages(), "stderr: " + m_result.err.trimmed()};
        for (const QJsonObject& line : m_lines)
            lines.append(QString("row %1: %2 %3")
                             .arg(line["row"].toVariant().toString(), line["outcome"].toString(), explanation(line)));
        throw Error(ErrorCode::Other, lines.join("\n    "));
    }

    void checkEqual(const QString& what, qint64 actual, qint64 expected) const
    {
        if (actual != expected)
            fail(QString("%1 is %2, not %3").arg(what, QString::number(actual), QString::number(expected)));
    }

    /// Every table but those in `changed` must be as it was.
    void checkTables(const Dump& changed = {})
    {
        m_tables.insert(changed);
        const Dump actual = m_database.dump();
        if (actual.keys() != m_tables.keys())
            fail("the tables are " + actual.keys().join(", "));
        for (auto table = m_tables.begin(); table != m_tables.end(); ++table) {
            table->sort();
            if (actual[table.key()] != *table)
                fail(QString("%1 holds [%2], not [%3]")
                         .arg(table.key(), actual[table.key()].join("; "), table->join("; ")));
        }
    }

    /// Each stop and each failed row has a code, and never a catch-all.
    void checkErrorCodes(const QJsonObject& summary) const
    {
        const auto check = [&](const QJsonValue& code) {
            if (QStringList{"", "other", "internal"}.contains(code.toString()))
                fail(QString("an error has the code \"%1\"").arg(code.toString()));
        };
        if (summary["error"].isString())
            check(summary["errorCode"]);
        for (const QJsonObject& line : m_lines) {
            if (line["outcome"] == "failed")
                check(line["errors"][0]["code"]);
        }
    }

    void checkReport(const Expectation& expected, bool dry) const
    {
        const QJsonObject summary = m_result.summary();
        checkEqual("exit code", m_result.exitCode, expected.exitCode);
        const QString status = summary["status"].toString();
        const QString realStatus =
            QStringList{"committed", "rolled-back", "invalid", "committed", "partial"}[expected.exitCode];
        if (status != (dry && realStatus == "committed" ? "dry-run" : realStatus))
            fail("the status is " + status);
        checkErrorCodes(summary);
        if (!mentionsAll(messages(), expected.says))
            fail("no message has all of: " + expected.says.join(", "));

        const QString sql = summary["steps"][0]["sql"].toString();
        if (!mentionsAll(sql, expected.sqlHas) ||
            std::ranges::any_of(expected.sqlLacks, [&](const QString& word) { return sql.contains(word); }))
            fail("the SQL is " + sql);
        if (expected.matched)
            checkEqual("matched", total(summary, "matched"), *expected.matched);

        const bool rolledBack = !dry && expected.exitCode == 1;
        if (rolledBack)
            checkEqual("merged", total(summary, "merged"), 0);
        if (!expected.rows)
            return;
        QList<Expectation::Row> rows = *expected.rows;
        for (Expectation::Row& row : rows) {
            if (rolledBack && isWrite(row.outcome))
                row.outcome = "not-written";
        }
        if (m_listsRows)
            checkRows(rows, expected.missing);
        checkCounts(summary, rows, expected.missing);
    }

    void checkRows(const QList<Expectation::Row>& rows, int missing) const
    {
        QList<QJsonObject> lines = m_lines;
        const auto removed = lines.removeIf(
            [](const QJsonObject& line) { return line["outcome"] == "deleted" && !line["row"].isDouble(); });
        checkEqual("the number of rows listed as missing", removed, missing);
        checkEqual("the number of rows listed", lines.size(), rows.size());
        std::ranges::sort(lines, {},
                          [](const QJsonObject& line) { return std::pair(line["step"].toInt(), line["row"].toInt()); });
        for (const Expectation::Row& row : rows) {
            const auto end = m_scenario.ordered() ? lines.cbegin() + 1 : lines.cend();
            const auto found = std::find_if(lines.cbegin(), end, [&](const QJsonObject& line) {
                return line["outcome"] == row.outcome && mentionsAll(explanation(line), row.words);
            });
            if (found == end)
                fail(QString("row %1 is not %2 %3")
                         .arg(QString::number(rows.size() - lines.size() + 1), row.outcome, row.words.join(", ")));
            lines.erase(found);
        }
    }

    void checkCounts(const QJsonObject& summary, const QList<Expectation::Row>& rows, int missing) const
    {
        const auto count = [&](const char* outcome) {
            return std::ranges::count(rows, QString(outcome), &Expectation::Row::outcome);
        };
        checkEqual("read", total(summary, "read"), rows.size());
        for (const char* outcome : {"inserted", "updated", "unchanged", "skipped", "failed"})
            checkEqual(outcome, total(summary, outcome), count(outcome));
        checkEqual("notWritten", total(summary, "notWritten"), count("not-written"));
        checkEqual("deleted", total(summary, "deleted"), count("deleted") + missing);
        checkEqual("merged", total(summary, "merged"),
                   count("inserted") + count("updated") + count("deleted") + missing);
    }

    const Scenario& m_scenario;
    TestDatabase m_database;
    std::optional<TestDatabase> m_other;
    Workspace m_workspace;
    Dump m_tables;
    Dump m_before;
    bool m_undoable = false;
    QString m_phase;
    bool m_listsRows = false;
    CliResult m_result;
    QList<QJsonObject> m_lines;
};

} // namespace

void runTrial(const Scenario& scenario, const Server& server)
{
    Trial listed(scenario, server);
    listed.dryRun({"auto"});
    // Another version or driver of a product takes the same ways through the engine, so it skips the repeats.
    const bool isVariant = server.name.contains(u'-');
    if (!isVariant) {
        listed.dryRun({"always"});
        listed.dryRun({.sieve = "never", .listsRows = false});
    }
    listed.run({.sieve = "auto", .savesUndo = true});
    listed.runAgain({"always"});
    listed.undo();
    listed.probe();
    if (isVariant)
        return;

    Trial sieved(scenario, server);
    sieved.run({.sieve = "always", .listsRows = false});
    sieved.probe();
}

void runScriptTrial(const Scenario& scenario, const Server& server)
{
    Trial trial(scenario, server);
    if (trial.runScript())
        trial.probe();
}

} // namespace mergedesk::test
