#include "plan_support.h"

#include "plan/checks.h"
#include "plan/classification.h"
#include "plan/in_server.h"
#include "plan/key_spelling.h"
#include "plan/lookup_sql.h"
#include "plan/rivals_sql.h"
#include "plan/sieve_plan.h"
#include "plan/undo_plan.h"
#include "plan/user_sql.h"
#include "plan/writes.h"

#include <QFile>
#include <QJsonArray>
#include <QTest>

using namespace mergedesk;

namespace {

/// Statements under their headings, in order.
class Listing {
public:
    void add(const QString& heading, const QStringList& statements)
    {
        QString text;
        for (const QString& statement : nonEmpty(statements))
            text += wrapped(terminated(statement)) + u'\n';
        if (!text.isEmpty())
            m_blocks << "-- " + heading + u'\n' + text;
    }

    void addChecks(const QString& heading, const std::vector<RowCheck>& checks)
    {
        for (const RowCheck& check : checks)
            add(heading, {check.suspects ? check.suspects({}) : QString(), check.sql({}),
                          check.dependents ? check.dependents({}) : QString()});
    }

    /// A block that is in `shown` is only named. The others are added to it.
    QString text(QSet<QString>& shown) const
    {
        QStringList own;
        QStringList shared;
        for (const QString& block : m_blocks) {
            if (shown.contains(block))
                shared << block.section(u'\n', 0, 0).mid(3);
            else
                own << block;
            shown << block;
        }
        if (!shared.isEmpty())
            own << "-- As in an earlier job: " + shared.join(u"; ") + u'\n';
        return own.join(u'\n');
    }

private:
    /// Breaks long lines before their clauses, so that a diff shows which clause changed.
    static QString wrapped(const QString& statement)
    {
        static const QRegularExpression clause(
            R"( (?=(FROM|WHERE|LEFT JOIN|(?<!LEFT )JOIN|GROUP BY|UNION|SELECT) )|(?<=,) (?=CASE ))");
        QStringList lines = statement.split(u'\n');
        for (QString& line : lines) {
            if (line.size() > 120)
                line.replace(clause, "\n    ");
        }
        return lines.join(u'\n');
    }

    QStringList m_blocks;
};

void listStaging(Listing& out, const MergePlan& plan, const QString& scheme)
{
    const Dialect& dialect = *plan.dialect;
    for (const TempTable* table : plan.tempTables())
        out.add("Create " + table->name,
                dialect.tempTables().create(*table) + dialect.tempTables().afterFilling(*table));
    out.add("Lock", plan.step.commitSize > 0 ? dialect.locks().takeTurn(plan.table) : dialect.locks().lock(plan.table));
    out.add("Load", {dialect.types().loadStatement(plan.stage)});
    if (const std::optional<SievePlan> sieve = planSieve(plan, true))
        out.add("Sieve", {sieve->scanSql, sieve->oddKeysSql, sieve->matchedKeysSql});
    if (plan.step.source.isFile())
        return;
    const Table source = sampleTable(scheme, plan.step.source.table.name);
    const QString select = sourceSelect(plan.step.source, source, dialect, {});
    out.add("Stage in the server", {stageInServerSql(plan, select)});
    if (const std::optional<ServerSieve> sieve = planServerSieve(plan, source, select, true))
        out.add("Sieve in the server", {sieve->countSql, sieve->candidatesSql, sieve->stageSql, sieve->changesSql});
}

void listDiff(Listing& out, const MergePlan& plan)
{
    for (const KeySpelling& check : keySpellingChecks(plan))
        out.add("Check the stored keys' format", {check.sql});
    out.add("Classify", {classifySql(plan, {}, true)});
    out.addChecks("Check the target's keys", targetKeyChecks(plan));
    out.addChecks("Check the source's keys", sourceKeyChecks(plan));
    out.add("Find duplicate keys",
            {anyDuplicateSql(plan), plan.combinesRows() ? duplicateRowsSql(plan) : duplicatesSql(plan)});
    if (plan.mayMatchTooMany())
        out.add("Find multiple matches", {multipleMatchesSql(plan)});
    if (!plan.matchesByEquality())
        out.add("Find overlaps", {overlapsSql(plan)});
    if (plan.step.operation)
        out.add("Find rows flagged as deleted", {findFlaggedSql(plan, {})});
    if (plan.step.remove.enabled)
        out.add("Find missing rows", {nullKeySql(plan), findMissingSql(plan, true, false),
                                      findMissingSql(plan, true, true), countScopeSql(plan)});
    out.add("List the changes", {listChangesSql(plan, {}, true, true)});
    if (plan.deletes())
        out.add("List the missing rows", {listMissingSql(plan, true), countMisfitMarksSql(plan)});
    out.add("Count the changes", {tallySql(plan, {})});
}

void listValidation(Listing& out, const MergePlan& plan)
{
    out.addChecks("Check values", valueChecks(plan));
    out.addChecks("Check unique indexes and foreign keys", relationChecks(plan, {&plan}));
    out.addChecks("Find updates that wait for others", waitChecks(plan));
    for (const ForeignKey& key : plan.table.referencedBy) {
        if (plan.deletes() && key.deleteActs)
            out.add("Guard against cascades", lockMissingSql(plan) << countOrphansSql(plan, key, {&plan}, true, true));
        if (plan.isSelf(key))
            out.add("Order parents and children", {lineageSql(plan, key, false), lineageSql(plan, key, true)});
    }
}

void listWrites(Listing& out, const MergePlan& plan)
{
    const RowChoice rows = plan.step.commitSize > 0 ? RowChoice::range(1, plan.step.commitSize) : RowChoice();
    if (plan.deletes())
        out.add("Delete", {writeSql(plan, {WriteStatement::Delete}, rows)});
    out.add("Count updates that must start from the target", {countMovingSql(plan, rows)});
    for (const WriteStatement& write : writesOf(plan)) {
        QStringList statements{writeSql(plan, write, rows)};
        if (write.mayWriteIdentity())
            statements = beforeIdentitySql(plan) + statements + afterIdentitySql(plan);
        out.add("Write: " + write.actions().join(u", "), statements + advanceSequencesSql(plan, write.actions()));
    }
}

void listUndoRecord(Listing& out, const MergePlan& plan)
{
    const UndoPlan undo = planUndo(plan);
    if (!undo.rememberSql.isEmpty())
        out.add("Create " + undo.before.name, plan.dialect->tempTables().create(undo.before));
    out.add("Record the undo, before the writes", (undo.inexactSql + undo.rememberSql)
                                                      << undo.ambiguousSql << undo.deleted.sql << undo.highestIdSql);
    out.add("Record the undo, after the writes", {undo.updated.sql, undo.inserted.sql});
}

/// Every statement that a run of the plan may send.
Listing statementsOf(const MergePlan& plan, const QString& scheme)
{
    if (!plan.problems.empty())
        throw Error(plan.problems[0]);
    Listing out;
    listStaging(out, plan, scheme);
    listDiff(out, plan);
    listValidation(out, plan);
    listWrites(out, plan);
    listUndoRecord(out, plan);
    return out;
}

/// The statements that do not depend on the job.
Listing sessionStatements(const MergePlan& plan)
{
    const Dialect& dialect = *plan.dialect;
    Listing out;
    out.add("Start", dialect.transactions().startSession(30) + dialect.tempTables().beforeStaging());
    out.add("Read only", dialect.transactions().readOnlySession(true) + dialect.transactions().readOnlySession(false));
    out.add("Begin to read", dialect.transactions().begin(Access::Read));
    out.add("Begin to compare", dialect.transactions().begin(Access::Compare));
    out.add("Begin to write", dialect.transactions().begin(Access::Write));
    out.add("Savepoints", dialect.transactions().savepoint("s", true) + dialect.transactions().releaseSavepoint("s") +
                              dialect.transactions().rollbackToSavepoint("s"));
    out.add("Prefer index lookups", dialect.joins().preferLookups(true) + dialect.joins().preferLookups(false));
    out.add("Index and drop a temporary table",
            dialect.tempTables().indexRows(plan.stage) + dialect.tempTables().drop(plan.stage));
    out.add("End", dialect.transactions().commit() + dialect.transactions().rollback());
    return out;
}

Listing lookupStatements(const QString& scheme)
{
    const auto dialect = makeDialect(scheme);
    const Table table = sampleTable(scheme, "species");
    LookupQuery query{table, {table.columns[0]}, {table.columns[1]}, {}};
    Listing out;
    out.add("All rows", lookupSql(query, *dialect, {}));
    query.keys = {{"1", lookupLiteral(u"fern"_s, query.on[0], *dialect)}};
    out.add("Some keys", lookupSql(query, *dialect, {}));
    return out;
}

QString allStatements(const QString& scheme)
{
    QSet<QString> shown;
    QString text = "-- ==== Session ====\n\n" + sessionStatements(samplePlan(scheme, "plant")).text(shown);
    text += "\n-- ==== Lookup ====\n\n" + lookupStatements(scheme).text(shown);
    for (const QJsonValue job : planTestJson("jobs.json").array()) {
        MergePlan plan = samplePlan(scheme, job["table"].toString(), job["step"].toObject(),
                                    job["fields"].toVariant().toStringList());
        if (job["undo"].toBool())
            plan = sampleUndoPlan(plan);
        text += "\n-- ==== " + job["name"].toString() + " ====\n\n" + statementsOf(plan, scheme).text(shown);
    }
    return text;
}

} // namespace

// Pins each dialect's SQL for the jobs in jobs.json. With MERGEDESK_RENEW set, it rewrites the expected files.
class ExpectedSqlTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheFile_data()
    {
        QTest::addColumn<QString>("scheme");
        for (const QString& scheme : planTestJson("tables.json")["types"].toObject().keys())
            QTest::newRow(qPrintable(scheme)) << scheme;
    }

    void matchesTheFile()
    {
        QFETCH(QString, scheme);
        const QByteArray actual = allStatements(scheme).toUtf8();
        QFile file(planTestFile("expected/" + scheme + ".sql"));
        if (qEnvironmentVariableIsSet("MERGEDESK_RENEW")) {
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(actual) == actual.size());
            file.close();
        }
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QByteArrayList expected = file.readAll().split('\n');
        const QByteArrayList lines = actual.split('\n');
        const auto [now, before] = std::ranges::mismatch(lines, expected);
        const qsizetype line = now - lines.begin();
        QVERIFY2(now == lines.end() && before == expected.end(),
                 qPrintable(u"%1:%2 differs. Renew it with MERGEDESK_RENEW=1, and read the diff.\n- %3\n+ %4"_s.arg(
                     file.fileName(), QString::number(line + 1), expected.value(line), lines.value(line))));
    }
};

QTEST_GUILESS_MAIN(ExpectedSqlTest)
#include "expected_sql_test.moc"
