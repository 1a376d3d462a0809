#include "plan_support.h"

#include "plan/bind/user_sql.h"
#include "plan/program/program.h"
#include "plan/sql/classification.h"
#include "plan/sql/duplicates.h"
#include "plan/sql/in_server.h"
#include "plan/sql/locking.h"
#include "plan/sql/lookups.h"
#include "plan/sql/sieve_plan.h"
#include "plan/sql/undo_plan.h"
#include "plan/sql/writes.h"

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
    if (canStayInServer(plan))
        out.add("Stage in the server", {stageInServerSql(plan, select)});
    if (const std::optional<ServerSieve> sieve = planServerSieve(plan, source, select, true))
        out.add("Sieve in the server", {sieve->countSql, sieve->candidatesSql, sieve->stageSql, sieve->changesSql});
}

/// Lists the statements of a program's operations.
class ProgramListing {
public:
    ProgramListing(Listing& out, RowChoice rows) : m_out(out), m_rows(std::move(rows)) {}

    void list(const Program& program)
    {
        for (const Instruction& instruction : program) {
            if (instruction.readsCopies)
                m_out.add("Refresh the copies", refreshCopiesSql(*instruction.plan, m_rows));
            std::visit([&](const auto& operation) { this->list(operation, *instruction.plan); }, instruction.operation);
        }
    }

private:
    void list(const op::Heading& /*heading*/, const MergePlan& /*plan*/) {}
    void list(const op::Analyse& /*analyse*/, const MergePlan& /*plan*/) {}
    void list(const op::Run& run, const MergePlan& /*plan*/) { m_out.add("Run", run.statements); }
    void list(const op::FindDeletes& find, const MergePlan& /*plan*/) { m_out.add("Find deletes", {find.sql}); }
    void list(const op::KeepWrites& keep, const MergePlan& /*plan*/) { m_out.add("Keep writes", {keep.sql(m_rows)}); }
    void list(const op::Repeat& repeat, const MergePlan& /*plan*/) { list(repeat.body); }
    void list(const op::EndChecks& /*end*/, const MergePlan& plan) { m_out.add("Count", {tallySql(plan, m_rows)}); }

    void list(const op::Classify& classify, const MergePlan& /*plan*/)
    {
        m_out.add("Classify", {classify.only, classify.sql(m_rows)});
    }

    void list(const op::Record& record, const MergePlan& plan)
    {
        m_out.add("Record", {record.deletes ? listMissingSql(plan, {}) : listChangesSql(plan, m_rows, true, true)});
    }

    void list(const op::Reject& reject, const MergePlan& /*plan*/)
    {
        const RowCheck& check = reject.check;
        m_out.add("Reject: " + errorKey(check.rules[0].violation.code),
                  {check.suspects ? check.suspects(m_rows) : QString(), check.sql(m_rows),
                   check.dependents ? check.dependents(m_rows) : QString()});
    }

    void list(const op::RejectSwaps& swaps, const MergePlan& /*plan*/)
    {
        for (const RowCheck& check : swaps.waits)
            m_out.add("Reject swaps", {check.sql(m_rows)});
    }

    void list(const op::AbortIf& abort, const MergePlan& /*plan*/)
    {
        m_out.add("Abort: " + errorKey(abort.why.code), {abort.sql, abort.detailSql});
    }

    void list(const op::Write& write, const MergePlan& plan)
    {
        const WriteStatement& statement = write.statement;
        if (write.byLevel)
            m_out.add("Order parents and children", lineageSql(plan, statement.kind == WriteStatement::Delete));
        m_out.add("Count updates that must start from the target", {countMovingSql(plan, m_rows)});
        m_out.add("Write " + words(statement.actions()),
                  (write.held + write.before << writeSql(plan, statement, m_rows)) + write.after +
                      advanceSequencesSql(plan, statement.actions()));
        m_out.add("Explain a short count", {write.unfinished ? write.unfinished(m_rows) : QString()});
    }

    void list(const op::Apply& apply, const MergePlan& /*plan*/)
    {
        for (const op::Term& term : apply.deletesWait)
            m_out.add("Find out whether deletes wait", {term.sql});
        list(apply.deletes);
        list(apply.writes);
    }

    Listing& m_out;
    RowChoice m_rows;
};

/// Comparing a row again repeats the diff's statements for that row, so only what it adds is listed.
void listRowLocks(Listing& out, const MergePlan& plan)
{
    const bool gaps = plan.mayRepeatNewKeys() && plan.dialect->features().gapLocks;
    if (plan.updates())
        out.add("Lock the rows to update", {lockRowsSql(plan, RowAction::Update, {}, RowLock{RowLock::Skip})});
    if (plan.deletes())
        out.add("Lock the rows to delete",
                {lockRowsSql(plan, RowAction::Delete, {}, RowLock{RowLock::Wait, true, false, 1})});
    if (plan.inserts())
        out.add("Lock the new keys", {lockRowsSql(plan, RowAction::Insert, {}, RowLock{RowLock::NoWait, false, gaps})});
    out.add("Compare again",
            restageSql(plan, RowChoice::list({7})) +
                (plan.step.remove.enabled ? relistCandidatesSql(plan, RowChoice::list({-7})) << countScopeSql(plan, 100)
                                          : QStringList()));
}

void listPrograms(Listing& out, const MergePlan& plan)
{
    ProgramTable table{.plan = &plan, .peers = {&plan}, .exposed = {&plan}};
    ProgramListing whole(out, {});
    if (plan.combinesRows()) {
        whole.list(sourceKeyProgram(table));
        out.add("Combine rows", {anyDuplicateSql(plan), duplicateRowsSql(plan)});
    }
    whole.list(diffProgram(table));
    whole.list(deletesProgram({&table, 1}));
    if (!plan.locksTable())
        listRowLocks(out, plan);
    whole.list(validationProgram({&table, 1}));
    if (plan.step.remove.enabled)
        out.add("Find deletes among the sieve's candidates", {findMissingSql(plan, true, true)});
    table.inBatch = plan.step.commitSize > 0;
    ProgramListing batch(out, table.inBatch ? RowChoice::range(1, plan.step.commitSize) : RowChoice());
    if (table.inBatch)
        batch.list(batchProgram(table));
    batch.list({{&plan, applyProgram({&table, 1})}});
}

void listUndoRecord(Listing& out, const MergePlan& plan)
{
    const UndoPlan undo = planUndo(plan);
    if (!undo.rememberSql.isEmpty())
        out.add("Create " + undo.before.name, plan.dialect->tempTables().create(undo.before));
    out.add("Record the undo, before the writes", (undo.inexactSql + undo.rememberSql)
                                                      << undo.ambiguousSql << undo.deleted.sql << undo.highestIdSql);
    out.add("Record the undo, after the writes", {undo.updated.sql, undo.inserted.sql});
    if (!undo.returning.isEmpty())
        out.add(
            "Return new rows' numbers for the undo",
            {writeSql(plan, {.kind = WriteStatement::Generate, .returning = undo.returning}), undo.generated({}).sql});
}

/// Every statement that a run of the plan may send.
Listing statementsOf(const MergePlan& plan, const QString& scheme)
{
    if (!plan.problems.empty())
        throw Error(plan.problems[0]);
    Listing out;
    listStaging(out, plan, scheme);
    listPrograms(out, plan);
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
    out.add("Begin to write rows", dialect.transactions().begin(Access::WriteRows) + dialect.locks().limitWaits(0.1));
    out.add("Take turns", dialect.locks().holdTurn(plan.table, 1) + dialect.locks().endTurn(plan.table));
    out.add("Name a blocker", {dialect.locks().sessionId(), dialect.locks().blocker(7, nullptr),
                               dialect.locks().tableWriters(plan.table)});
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
