#include "run/staging.h"

#include "plan/in_server.h"
#include "plan/rule_scope.h"
#include "run/read_ahead.h"
#include "run/sieve.h"
#include "source/query_source.h"
#include "values/names.h"

namespace mergedesk {
namespace {

/// For each source field, a staged field that holds it. Empty where some field is not staged.
std::vector<std::size_t> stagedPlaces(const MergePlan& plan)
{
    std::vector<std::size_t> places;
    for (std::size_t field = 0; field < plan.fields.size(); ++field) {
        const auto staged =
            std::ranges::find(plan.staged, int(field), [](const auto& each) { return each.conversion.field; });
        if (staged == plan.staged.end())
            return {};
        places.push_back(staged - plan.staged.begin());
    }
    return places;
}

void fetchOriginals(MergeWork& work, const std::vector<std::size_t>& places)
{
    const SqlText sql(work.plan);
    QStringList values;
    for (const std::size_t place : places) {
        const Column& column = work.plan.staged[place].column;
        values << sql.dialect.selectable(sql.source(column.name), column.type);
    }
    const std::unique_ptr<Source> source = openQuery(
        work.session.connection(), selectSql(values, sql.asSource(work.plan.stage.name)) + " ORDER BY " + sql.row());
    const auto recording = std::make_shared<Recording>(*source, true);
    for (SourceBatch batch; source->read(batch); work.context.canceller.check())
        recording->add(batch);
    work.ledger.setSourceRows(recording->rows());
    work.recording = recording;
}

std::optional<Diagnostic> tryLoad(MergeWork& work, const TempTable& table, const Batch& rows)
{
    return work.session.attempt(false, [&] {
        work.session.connection().load(table, rows);
        if (work.onStaged)
            work.onStaged(table, rows);
        return std::nullopt;
    });
}

/// A row of the staging or changes table as an inert staged one, with only the chosen fields.
Batch reducedTo(const MergePlan& plan, const Batch& rows, std::size_t row,
                const std::function<bool(std::size_t)>& keeps)
{
    Batch reduced(plan.stage.columns.size());
    for (std::size_t column = 0; column + 1 < reduced.width(); ++column)
        reduced.add(column >= plan.staged.size() || keeps(column) ? rows.at(row, column) : Cell{{}, Cell::Null});
    reduced.addInteger(int(RowState::Inert));
    return reduced;
}

/// Why the staging table would not take the rows. It is left as it was.
std::optional<Diagnostic> trial(MergeWork& work, const Batch& rows)
{
    bool accepted = false;
    std::optional<Diagnostic> refusal = work.session.attempt(false, [&] {
        work.session.connection().load(work.plan.stage, rows);
        accepted = true;
        return Diagnostic();
    });
    return accepted ? std::nullopt : refusal;
}

/// Finds the value that the server refuses. A row that was to be staged is staged by its key, so that it still protects
/// its target row.
void failLoad(MergeWork& work, const TempTable& table, const Batch& rows, std::size_t row, Diagnostic refusal)
{
    const MergePlan& plan = work.plan;
    if (&table == &plan.expected) {
        work.fail(rows.integerAt(row, rows.width() - 1), refusal);
        return;
    }
    const std::int64_t number = rows.integerAt(row, plan.stage.columns.size() - 2);
    for (std::size_t column = 0; column < plan.staged.size(); ++column) {
        const Kind kind = plan.staged[column].column.type.kind;
        if (!rows.at(row, column).given() || (kind != Kind::Other && kind != Kind::Json && kind != Kind::Text))
            continue;
        if (const auto alone = trial(work, reducedTo(plan, rows, row, [&](auto each) { return each == column; }))) {
            const QString& name = plan.staged[column].conversion.column;
            refusal =
                alone->withText(name + ": " + quotedValue(toQString(rows.at(row, column).text)) + ": " + alone->text);
            refusal.columns = {name};
            break;
        }
    }
    work.ledger.reject(number, Outcome::Failed, refusal);
    const Batch key = reducedTo(plan, rows, row, [&](std::size_t each) { return plan.staged[each].key; });
    if (&table == &plan.stage ? tryLoad(work, table, key) : trial(work, key))
        work.unreadableKey = work.unreadableKey == 0 ? number : work.unreadableKey;
}

void noteNulls(MergeWork& work, const Batch& rows, const std::function<bool(std::size_t)>& mayBeWritten)
{
    for (std::size_t row = 0, count = rows.rows(); row < count; ++row) {
        for (std::size_t field = 0, fields = work.plan.staged.size(); field < fields; ++field) {
            if (!rows.at(row, field).given() && !work.mayHoldNull[field] && mayBeWritten(row))
                work.mayHoldNull[field] = true;
        }
    }
}

bool loadRows(MergeWork& work, const TempTable& table, const Batch& rows)
{
    const std::optional<Diagnostic> refusal = rows.empty() ? std::nullopt : tryLoad(work, table, rows);
    if (!refusal)
        return true;
    if (!work.session.dialect().features().savepoints) // Some of the rows may be in, and would be loaded twice.
        throw Error(*refusal);
    splitFailures(
        0, std::int64_t(rows.rows()) - 1, *refusal,
        [&](std::int64_t first, std::int64_t last) { return tryLoad(work, table, rows.slice(first, last + 1)); },
        [&](std::int64_t row, const Diagnostic& why) { failLoad(work, table, rows, row, why); });
    return false;
}

} // namespace

bool stageInServer(MergeWork& work, const QString& select, const Table* table)
{
    const MergePlan& plan = work.plan;
    const QString statement = stageInServerSql(plan, select);
    const std::vector<std::size_t> places = stagedPlaces(plan);
    const bool keepRows = work.context.options.keepRows;
    if (statement.isEmpty() || (keepRows && places.empty()))
        return false;

    work.context.progress(Progress::Reading);
    const SqlText sql(plan);
    const QString doubtful =
        selectSql({u"1"_s}, sql.asSource(plan.stage.name), {sql.source(bookkeeping::state) + " <> 0"});
    const bool sifts = table != nullptr && !keepRows && sievePays(work, table->estimatedRows);
    std::optional<ServerSieve> sieve = sifts ? planServerSieve(plan, *table, select, work.locksReads()) : std::nullopt;
    std::int64_t read = 0;
    std::int64_t rows = 0;
    bool classifies = false;
    const auto stage = [&] {
        const Batch counts = sieve ? work.session.connection().fetch(sieve->countSql) : Batch();
        if (sieve && counts.integerAt(0, 1) > 1)
            sieve.reset();
        if (sieve && !sieve->candidatesSql.isEmpty())
            work.session.execute(sieve->candidatesSql);
        classifies = sieve && !sieve->changesSql.isEmpty();
        rows = classifies ? work.alterChanges(sieve->changesSql)
                          : work.session.execute(sieve ? sieve->stageSql : statement);
        read = sieve ? std::max(rows, counts.integerAt(0, 0)) : rows;
        return std::nullopt;
    };
    if (work.session.attempt(true, stage))
        return false;
    if (classifies ? work.tallied().contains(verdict::doubtful)
                   : work.session.fetchInteger(sql.dialect.firstRows(doubtful, 1)) != 0) {
        work.alterChanges("DELETE FROM " + (classifies ? plan.changes : plan.stage).name);
        if (plan.step.remove.enabled)
            work.session.execute("DELETE FROM " + plan.candidates.name);
        return false;
    }
    (classifies ? work.foreseenRows : work.stagedRows) = rows;
    work.sieved = sieve.has_value();
    for (std::size_t field = 0; table != nullptr && field < plan.staged.size(); ++field) {
        const Column* column = table->column(plan.fields[plan.staged[field].conversion.field].name);
        // A server that does not enforce its types lets NULL into a primary key too.
        work.mayHoldNull[field] =
            column == nullptr || column->nullable || table->isView ||
            (!sql.dialect.features().enforcesTypes && !column->identity && table->primaryKey.contains(column->name));
    }
    work.ledger.setRead(read);
    if (sieve && plan.step.remove.enabled)
        work.session.analyse(plan.candidates);
    if (keepRows)
        fetchOriginals(work, places);
    return true;
}

void stageRows(MergeWork& work, Feed& feed, const RowFilter& filter)
{
    work.ledger.setSourceRows(feed.recording->rows());
    work.recording = feed.recording;
    work.mayLackRows = feed.source->isFailedRows();
    work.mayHoldNull.assign(work.mayHoldNull.size(), false);
    RowStager stager(work, feed, filter);
    const bool sifts = work.context.options.sieve != SieveUse::Never;
    if (const std::optional<SievePlan> sieve = sifts ? planSieve(work.plan, work.locksReads()) : std::nullopt) {
        stageThroughSieve(work, stager, *sieve);
    } else {
        ReadAhead<StagedBatch> batches([&](StagedBatch& batch) { return stager.next(batch); });
        while (const StagedBatch* batch = batches.take()) {
            noteRejections(work, *batch);
            loadStaged(work, batch->rows);
            loadRows(work, work.plan.expected, batch->expected);
        }
    }
    work.context.notice(feed.source->notices() + stager.converter().notices());
    work.ledger.setLayout(stager.converter().layout());
}

void noteRejections(MergeWork& work, const StagedBatch& batch)
{
    work.ledger.setRead(std::max(batch.read, work.ledger.read()));
    for (const StagedBatch::Rejection& rejection : batch.rejections) {
        work.ledger.reject(rejection.row, rejection.outcome, rejection.why);
        if (rejection.leftOut)
            work.ledger.noteLeftOut(rejection.row);
        if (rejection.keyIsUnreadable && work.unreadableKey == 0)
            work.unreadableKey = rejection.row;
    }
    work.context.progress(Progress::Reading, batch.read, batch.progress);
    work.context.canceller.check();
}

void loadStaged(MergeWork& work, const Batch& rows)
{
    work.stagedRows += std::int64_t(rows.rows());
    noteNulls(work, rows,
              [&](std::size_t row) { return rows.integerAt(row, rows.width() - 1) < int(RowState::Inert); });
    loadRows(work, work.plan.stage, rows);
}

bool loadChanges(MergeWork& work, const Batch& rows)
{
    noteNulls(work, rows, [](std::size_t /*row*/) { return true; });
    return loadRows(work, work.plan.changes, rows);
}

} // namespace mergedesk
