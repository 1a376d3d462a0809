#include "run/merge_step.h"

#include "apply/job_locks.h"
#include "plan/bind/mapping.h"
#include "plan/bind/notices.h"
#include "plan/sql/end_state.h"
#include "plan/sql/writes.h"
#include "run/masks.h"
#include "run/ordering.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

/// The name that is `value`, or else the only one that differs from it in case alone. Empty if there is none.
QString tableNamed(const QStringList& names, const QString& value)
{
    if (names.contains(value))
        return value;
    QStringList alike = names;
    alike.removeIf([&](const QString& name) { return name.compare(value, Qt::CaseInsensitive) != 0; });
    return alike.size() == 1 ? alike[0] : QString();
}

/// Whether some of the SQL has a subquery or calls a function, and so may read any table.
bool mayReadTables(const QStringList& texts)
{
    static const QRegularExpression call(uR"(\bselect\b|\b(?!(?:and|or|not|in|any)\b)\w+["`\]]?\s*\()"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    return !texts.filter(call).isEmpty();
}

/// Whether its diff may read more than its source, its lookups and the table that it names.
bool readsBeyondTarget(const MergePlan& plan)
{
    const Step& step = plan.step;
    return !plan.table.unpredictable.isEmpty() ||
           mayReadTables(QStringList{step.condition, step.insert.where, step.update.where, step.remove.where} +
                         step.remove.set.values() + textsOf(plan.mapping, &ColumnMapping::expression) +
                         textsOf(plan.table.checks, &Check::sql) +
                         textsOf(plan.columns, [](const PlannedColumn& planned) {
                             return planned.derived ? planned.column.defaultSql : QString();
                         }));
}

/// Whether its writes may change other tables than the one that it names.
bool writesBeyondTarget(const MergePlan& plan)
{
    const auto cascades = [&](const ForeignKey& key) {
        return (key.deleteActs && plan.removesRows() && plan.step.remove.cascade) ||
               (key.updateActs && (updatesAny(plan, key.parentColumns) || !plan.marks.empty()));
    };
    return plan.table.hasTriggers || !plan.table.unpredictable.isEmpty() || !plan.templates.isEmpty() ||
           std::ranges::any_of(plan.table.referencedBy, cascades);
}

} // namespace

MergePlan requirePlan(const Step& step, const PlanInput& input)
{
    MergePlan plan = planMerge(step, input);
    QStringList messages;
    for (const Diagnostic& problem : plan.problems)
        messages << problem.message();
    messages.removeDuplicates();
    if (!messages.isEmpty()) {
        const std::optional<Definition>& saved = step.target.definition;
        // The first problem classes the error. Each message has its own advice already.
        throw InvalidError(plan.problems.front().code,
                           (messages + (saved ? driftOf(*saved, input.table) : QStringList())).join(u'\n'));
    }
    return plan;
}

void MergeStep::plan()
{
    const TargetSpec& spec = step.target;
    if (spec.table.name.isEmpty() == spec.tableFrom.isEmpty())
        throw InvalidError(Tr::tr("The step needs one target."), Remedy::Target);
    m_session = &context.writingSession(spec.connection);
    m_merges.clear();
    m_tables.clear();
    if (spec.tableFrom.isEmpty())
        m_tables.push_back(m_session->connection().table(spec.table));
    m_source.emplace(context, step.source, step, m_tables.empty() ? QStringList() : namesOf(m_tables[0].columns));
    if (!spec.tableFrom.isEmpty())
        findTables();

    results = std::make_shared<ResultStore>(m_source->fields(), context.options.keepRows);
    const MergeOptions options{context.options.dryRun, context.options.keepRows, context.options.sieve,
                               context.job.timeZone};
    QStringList statements;
    QStringList targets;
    for (std::size_t i = 0; i < m_tables.size(); ++i) {
        // Temporary tables are named by this number, so each table of each step has its own.
        const std::size_t number = index + i * context.job.steps.size();
        MergePlan plan = requirePlan(step, {context.job, number, context.parameters, m_tables[i], m_source->fields(),
                                            m_session->connection().dialect()});
        requireUnmasked(*m_source, plan);
        context.notice(plan.notices +
                       QStringList{context.options.dryRun && m_creates ? unpredictedNotice(plan) : QString()});
        statements << previewSql(plan);
        targets << plan.table.name.display();
        if (m_creates)
            m_merges.emplace_back(Merge{std::move(plan), index, *m_session, *results, context, options}).prepare();
    }
    sql = statements.join(u"\n\n");
    target = targets.join(u", ");
    if (m_creates && step.commitsInBatches())
        m_pacer.emplace(step, context, [this](const QString& connection) { return context.connect(connection); });
}

/// A field's value is only ever looked up among the tables that the catalog lists.
void MergeStep::findTables()
{
    m_tableField = requireField(m_source->fields(), step.target.tableFrom);
    TableName name = step.target.table;
    const QStringList existing = namesOf(m_session->connection().tables(name.database, name.schema));
    const bool wasOpen = m_session->isOpen();
    m_recording = m_source->record();
    if (!wasOpen)
        m_session->rollback();
    m_tableOf.clear();
    std::vector<Table> found;
    const std::unique_ptr<Source> rows = Recording::replay(m_recording);
    for (SourceBatch batch; rows->read(batch);) {
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            const QString value = toQString(batch.rows.at(row, m_tableField).text);
            if (m_tableOf.contains(value))
                continue;
            QString& tableName = m_tableOf[value];
            name.name = tableNamed(existing, value);
            if (name.name.isEmpty())
                continue;
            const Table table = m_session->connection().table(name);
            tableName = table.name.name;
            if (std::ranges::count(found, table.name, &Table::name) == 0)
                found.push_back(table);
        }
    }
    const auto dependency = [&](std::size_t child, std::size_t parent) {
        return dependencyOn(found[child], found[parent]);
    };
    for (const std::size_t place : dependencyOrder(found.size(), dependency))
        m_tables.push_back(found[place]);
}

bool MergeStep::reads(const MergeStep& other, bool withLookups) const
{
    return std::ranges::any_of(other.m_tables, [&](const Table& table) {
        return m_source->mayRead(*other.m_session, table.name, withLookups);
    });
}

bool MergeStep::mayDependOn(const MergeStep& other) const
{
    const bool spreads = std::ranges::any_of(other.m_merges, writesBeyondTarget, &Merge::plan);
    if (reads(other) || m_source->readsIndirectly(*other.m_session) || (spreads && !step.lookups.empty()) ||
        (m_source->isOn(other.m_session) && (spreads || mayReadTables({step.source.where}))))
        return true;
    const auto isWritten = [&](const Table& table) {
        return std::ranges::count(other.m_tables, table.name, &Table::name) > 0;
    };
    return m_session == other.m_session && (spreads || std::ranges::any_of(m_tables, isWritten) ||
                                            std::ranges::any_of(m_merges, readsBeyondTarget, &Merge::plan));
}

void MergeStep::follow(const Review& review, const std::vector<const StepRun*>& earlier)
{
    bool sourceMoves = !resultsUsed.isEmpty() && !step.source.isFile();
    bool outcomesMove = !resultsUsed.isEmpty();
    for (const StepRun* other : context.options.dryRun ? std::vector<const StepRun*>() : earlier) {
        const auto* merge = dynamic_cast<const MergeStep*>(other);
        const bool here = other->writesTo() == m_session;
        sourceMoves = sourceMoves || (merge != nullptr ? reads(*merge, false) : m_source->isOn(other->writesTo()));
        outcomesMove = outcomesMove || (merge != nullptr ? reads(*merge) || (here && merge->target == target) : here);
    }
    const bool replays = review.compared.source && review.compared.rows && !sourceMoves;
    if (!replays && (!review.excluded.empty() || !review.edits.empty()))
        throw InvalidError(
            Tr::tr("The source of step %1 depends on earlier steps, so its rows cannot be excluded or edited.")
                .arg(quotedValue(step.title())));
    if (!context.options.dryRun && (!replays || outcomesMove))
        context.notice({Tr::tr("Step %1 depends on earlier steps, so its rows are not held to the comparison.")
                            .arg(quotedValue(step.title()))});
    if (!replays)
        return;
    m_source->replaceWith(review);
    if (m_recording)
        m_recording = m_source->record();
    m_reviewer.emplace(review, !context.options.dryRun && !outcomesMove);
}

QString MergeStep::tableOf(const Batch& rows, std::size_t row) const
{
    return m_tableOf.value(toQString(rows.at(row, m_tableField).text));
}

std::int64_t MergeStep::rejectStrays()
{
    const QString& fieldName = m_source->fields()[m_tableField].name;
    results->setSourceRows(m_recording->rows());
    results->setRead(m_recording->rows()->count());
    std::int64_t number = 0;
    std::int64_t firstStray = 0;
    const std::unique_ptr<Source> rows = Recording::replay(m_recording);
    for (const std::int64_t row : m_reviewer ? m_reviewer->excluded() : std::set<std::int64_t>()) {
        if (row > 0 && results->reject(row, Outcome::Skipped, Reviewer::exclusion()))
            results->noteExcluded(row);
    }
    for (SourceBatch batch; rows->read(batch);) {
        for (const Fault& fault : batch.faults) {
            if (fault.field < 0 || tableOf(batch.rows, fault.row).isEmpty())
                results->reject(number + std::int64_t(fault.row) + 1, Outcome::Failed, fault.diagnostic);
        }
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            if (++number; !tableOf(batch.rows, row).isEmpty())
                continue;
            firstStray = firstStray == 0 ? number : firstStray;
            results->reject(number, Outcome::Failed,
                            {ErrorCode::UnknownTable,
                             Tr::tr("%1: there is no table %2")
                                 .arg(fieldName, quotedValue(toQString(batch.rows.at(row, m_tableField).text))),
                             {fieldName}});
        }
    }
    return firstStray;
}

std::vector<DiffSource> MergeStep::sources()
{
    DiffSource source{.reviewer = m_reviewer ? &*m_reviewer : nullptr, .flagsAreMissing = flagsAreMissing};
    if (step.target.tableFrom.isEmpty()) {
        source.open = [this] { return m_source->open(m_session, context.options.keepRows); };
        source.select = m_source->selectOn(*m_session);
        source.table = m_source->table();
        return {source};
    }
    source.open = [this] { return replayOf(m_recording); };
    source.unreadableKey = rejectStrays(); // Such a row may have been meant for any of the tables.
    std::vector<DiffSource> all(m_merges.size(), source);
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i].filter = [this, i](const Batch& rows, std::size_t row) {
            return tableOf(rows, row) == m_tables[i].name.name;
        };
    return all;
}

void MergeStep::compare()
{
    context.workOn(index);
    m_compared = true;
    for (const Merge& merge : m_merges)
        beginComparing(merge);
    for (const DiffSource& source : sources())
        strategies << m_changes.emplace_back(diff(m_merges[m_changes.size()], source)).staging().choice.text();
    if (context.options.keepRows)
        recording = m_recording || m_changes.empty() ? m_recording : m_changes[0].staging().recording;
}

std::vector<ChangeSet*> MergeStep::changeSets()
{
    std::vector<ChangeSet*> sets;
    for (ChangeSet& changes : m_changes)
        sets.push_back(&changes);
    return sets;
}

} // namespace mergedesk
