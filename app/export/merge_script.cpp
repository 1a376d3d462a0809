#include "export/merge_script.h"

#include "plan/classification.h"
#include "plan/rule_scope.h"
#include "run/lineage.h"

// A script has no loops. Where a run repeats until it is done, a script repeats so many times, and then stops if it
// is not.
namespace mergedesk {
namespace {

constexpr int relationPasses = 4;
constexpr int mostGenerations = 16;

/// A run tries a refused row again, and skips a statement that has no rows. A script must do without both.
std::vector<WriteStatement> scriptWrites(MergePlan plan)
{
    const auto freesValues = [&](const Index& index) {
        return needsUniqueCheck(plan, index) && actionsToCheck(plan, index.columns).contains(verdict::update);
    };
    // A MERGE may insert a unique value before the update that frees it.
    if (std::ranges::any_of(plan.table.indexes, freesValues) &&
        std::ranges::none_of(plan.table.foreignKeys, [&](const ForeignKey& key) { return plan.isSelf(key); }))
        plan.usesMerge = false;
    std::vector<WriteStatement> writes = writesOf(plan);
    for (WriteStatement& write : writes)
        write.fromTarget = write.kind == WriteStatement::Update && !countMovingSql(plan, {}).isEmpty();
    std::erase_if(writes, [&](const WriteStatement& write) {
        return (write.kind == WriteStatement::Insert || write.kind == WriteStatement::Generate) &&
               failsEveryInsert(plan);
    });
    return writes;
}

/// Writes one table, and proves by the server's counts that each write took.
class TableWrites {
public:
    TableWrites(ScriptText& script, MergeChecks& checks)
        : m_script(script), m_checks(checks), m_plan(checks.plan()), m_sql(m_plan), m_tally(script.numbers(u"tally"_s)),
          m_row(m_sql.dialect.quote(bookkeeping::row))
    {
    }

    /// `onlyIf` holds predicates.
    void remove(const QStringList& onlyIf)
    {
        m_script.heading(Tr::tr("Delete from %1").arg(m_plan.table.name.display()));
        // A cascade, or an earlier delete with the same key, may have got to some rows first.
        const bool provable = m_plan.marks.empty() || !m_plan.unmarked.isEmpty();
        const QString remains = provable ? u'(' + countRemainingSql(m_plan, {}) + ") > 0" : QString();
        const QStringList counts = sourceRowsHeldSql(m_plan, m_checks.exposed());
        if (counts.isEmpty()) {
            apply({WriteStatement::Delete, {}}, m_plan.missing, onlyIf, remains);
            return;
        }
        const TempTable held = m_script.numbers(u"held"_s);
        m_script.clear(held);
        for (const QString& count : counts)
            m_script.fill(held, count);
        apply({WriteStatement::Delete, {}}, m_plan.missing, onlyIf, remains);
        for (const QString& count : counts)
            m_script.fill(held, selectSql({u"0 - kept.n"_s}, m_script.client().renamed(count, u"kept"_s, {u"n"_s})));
        m_script.stopIf(
            u'(' + selectSql({"SUM(" + m_row + u')'}, held.name) + ") > 0",
            Tr::tr("Deleting from %1 has cascaded to a row that a source has.").arg(m_plan.table.name.display()));
    }

    void write()
    {
        for (const WriteStatement& statement : scriptWrites(m_plan)) {
            m_script.heading(Tr::tr("Write to %1").arg(m_plan.table.name.display()));
            if (statement.mayWriteIdentity())
                m_script.run(beforeIdentitySql(m_plan));
            if (statement.kind == WriteStatement::Template)
                m_script.run(writeSql(m_plan, statement));
            else
                apply(statement, m_plan.changes, {}, {});
            if (statement.mayWriteIdentity())
                m_script.run(afterIdentitySql(m_plan));
            m_script.run(advanceSequencesSql(m_plan, statement.actions()));
        }
    }

private:
    void apply(const WriteStatement& statement, const TempTable& table, const QStringList& onlyIf,
               const QString& remains)
    {
        const bool deletes = statement.kind == WriteStatement::Delete;
        const QString from = m_sql.asSource(table.name);
        const QStringList due = deletes ? onlyIf : QStringList{m_sql.actionIn(statement.actions())};
        if (const QString refusal = refusalOf(m_plan, statement.kind); !refusal.isEmpty()) {
            m_script.stopIf(existsSql(from, due), refusal);
            return;
        }
        m_script.clear(m_tally);
        m_script.fill(m_tally, selectSql({u"0 - COUNT(*)"_s}, from, due));
        if (const bool generations = needsGenerations(m_plan, statement); generations || !onlyIf.isEmpty()) {
            const TempTable pending = m_script.numbers(u"pending"_s);
            m_script.clear(pending);
            m_script.fill(pending, selectSql({"DISTINCT " + m_sql.row()}, from, due));
            if (generations)
                applyGenerations(statement, pending);
            applyTo(statement, rowsIn(pending));
        } else {
            applyTo(statement, {});
        }

        QStringList amiss = remains.isEmpty() ? QStringList() : onlyIf + QStringList{remains};
        const bool updates = deletes ? !m_plan.marks.empty() : statement.actions().contains(verdict::update);
        if (m_script.client().countsExactly(m_plan.table, updates))
            amiss.prepend(u'(' + selectSql({"SUM(" + m_row + u')'}, m_tally.name) + ") <> 0");
        QStringList faults = amiss.isEmpty() ? QStringList() : QStringList{u'(' + allOf(amiss) + u')'};
        if (const QString diverted = countDivertedSql(m_plan, statement); !diverted.isEmpty())
            faults << u'(' + allOf(onlyIf + QStringList{u'(' + diverted + ") > 0"}) + u')';
        for (const QString& fault : std::as_const(faults))
            m_script.stopIf(fault, Tr::tr("The server did not write the rows of %1 that were due. A trigger, rule "
                                          "or row policy may have swallowed the write.")
                                       .arg(m_plan.table.name.display()));
    }

    RowChoice rowsIn(const TempTable& table) const { return RowChoice::among(selectSql({m_row}, table.name)); }

    void applyTo(const WriteStatement& statement, const RowChoice& rows)
    {
        m_script.add(m_script.client().counted(writeSql(m_plan, statement, rows), m_tally.name));
    }

    /// Writes the pending rows that wait for no other, again and again, and takes them off the list.
    void applyGenerations(const WriteStatement& statement, const TempTable& pending)
    {
        const bool deletes = statement.kind == WriteStatement::Delete;
        const QString awaited = u"awaited"_s;
        const TempTable waits = m_script.numbers(u"waits"_s, {awaited});
        const TempTable ready = m_script.numbers(u"ready"_s);
        m_checks.refreshCopies();
        m_script.clear(waits);
        for (const ForeignKey& key : m_plan.table.foreignKeys) {
            const QString pairs = m_plan.isSelf(key) ? lineageSql(m_plan, key, deletes) : QString();
            const QString child = u"pair.child_row"_s;
            const QString parent = u"pair.parent_row"_s;
            if (!pairs.isEmpty())
                m_script.fill(waits, selectSql({deletes ? parent : child, deletes ? child : parent},
                                               m_script.client().renamed(pairs, u"pair"_s, {"child_row", "parent_row"}),
                                               {child + " <> " + parent}));
        }
        for (int generation = 1; generation <= mostGenerations; ++generation) {
            m_script.heading(Tr::tr("The table refers to itself: level %1").arg(generation));
            m_script.clear(ready);
            m_script.fill(ready,
                          selectSql({m_row}, pending.name, {"NOT (" + allOf(rowsIn(waits).conditions(m_row)) + u')'}));
            applyTo(statement, rowsIn(ready));
            m_script.run({"DELETE FROM " + pending.name + " WHERE " + allOf(rowsIn(ready).conditions(m_row)),
                          "DELETE FROM " + waits.name + " WHERE " +
                              allOf(rowsIn(ready).conditions(m_sql.dialect.quote(awaited)))});
        }
    }

    ScriptText& m_script;
    MergeChecks& m_checks;
    const MergePlan& m_plan;
    const SqlText m_sql;
    /// The rows due, as a negative number, and each count that the server gave.
    const TempTable m_tally;
    const QString m_row;
};

/// SQL for the number of rows that refer to a row to delete, and will not after the updates. Empty where none can.
QString movingChildren(ScriptText& script, std::span<MergeChecks> tables, const Peers& peers)
{
    std::optional<TempTable> moving;
    for (MergeChecks& table : tables) {
        for (const ForeignKey& key : table.plan().table.referencedBy) {
            const QString now = countOrphansSql(table.plan(), key, peers, false);
            const QString later = countOrphansSql(table.plan(), key, peers, true);
            if (!table.removesRows() || !key.readable || now == later)
                continue;
            if (!moving) {
                script.heading(Tr::tr("Deletes go first, unless an update must first point a row elsewhere"));
                script.clear(moving.emplace(script.numbers(u"moving"_s)));
            }
            table.refreshCopies();
            const ScriptClient& client = script.client();
            script.fill(*moving, now);
            script.fill(*moving, selectSql({u"0 - staying.n"_s}, client.renamed(later, u"staying"_s, {u"n"_s})));
        }
    }
    const QString sum = "SUM(" + script.client().dialect.quote(bookkeeping::row) + u')';
    return moving ? u'(' + selectSql({sum}, moving->name) + u')' : QString();
}

void checkTogether(std::span<MergeChecks> tables, const Peers& peers)
{
    for (MergeChecks& table : tables)
        table.findMissing();
    const bool spreads = std::ranges::any_of(
        tables, [&](const MergeChecks& table) { return table.dropsBadRows() && failuresSpread(table.plan(), peers); });
    for (int pass = 0; pass <= (spreads ? relationPasses : 0); ++pass) {
        for (MergeChecks& table : tables)
            table.checkRelations(peers, pass == relationPasses);
    }
    for (MergeChecks& table : tables)
        table.settle();
    for (MergeChecks& table : tables)
        table.guardCascades(peers, true);
}

} // namespace

void scriptMerges(ScriptText& script, std::span<MergeChecks> tables)
{
    Peers peers;
    for (MergeChecks& table : tables) {
        peers.push_back(&table.plan());
        table.exposed().push_back(&table.plan());
        table.classify();
    }
    checkTogether(tables, peers);

    const QString moving = movingChildren(script, tables, peers);
    const auto remove = [&](const QStringList& onlyIf) {
        for (auto table = tables.rbegin(); table != tables.rend(); ++table) {
            if (!table->plan().deletes())
                continue;
            // The first guard counted on other writes, which a template may not have made.
            if (!moving.isEmpty() || tables.size() > 1)
                table->guardCascades({&table->plan()}, false, onlyIf);
            TableWrites(script, *table).remove(onlyIf);
        }
    };
    remove(moving.isEmpty() ? QStringList() : QStringList{moving + " <= 0"});
    for (MergeChecks& table : tables)
        TableWrites(script, table).write();
    if (!moving.isEmpty())
        remove({moving + " > 0"});
}

} // namespace mergedesk
