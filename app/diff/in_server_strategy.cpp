#include "diff/change_set.h"
#include "diff/row_hashes.h"
#include "plan/sql/in_server.h"
#include "source/query_source.h"

#include <unordered_map>

// The two strategies for a source on the target's own connection.

namespace mergedesk {
namespace {

std::shared_ptr<Recording> recordStagedRows(const Merge& merge)
{
    const std::unique_ptr<Source> source =
        openQuery(merge.session.connection(), stagedValuesSql(merge.plan, merge.plan.stage, stagedPlaces(merge.plan)));
    auto recording = std::make_shared<Recording>(*source, true);
    for (SourceBatch batch; source->read(batch); merge.monitor.canceller.check())
        recording->add(batch);
    return recording;
}

/// Reads the whole source for the results, and finds each row of `table` in it by its key. False if one cannot be told.
bool recordJoinedRows(const Merge& merge, const DiffSource& source, const TempTable& table, Staging& staging)
{
    const MergePlan& plan = merge.plan;
    std::vector<std::size_t> places;
    std::vector<std::size_t> fields;
    for (std::size_t place = 0; place < plan.staged.size(); ++place) {
        if (plan.staged[place].key) {
            places.push_back(place);
            fields.push_back(plan.staged[place].conversion.field);
        }
    }
    std::unordered_map<RowHash, std::size_t, RowHash::Hasher> wanted;
    RowHasher hashStaged(places.size());
    bool told = true;
    merge.session.forEachRow(stagedValuesSql(plan, table, places), [&](const Batch& keys, std::size_t row) {
        told =
            told && hashStaged.allGiven(keys, row) && wanted.try_emplace(hashStaged(keys, row), wanted.size()).second;
    });
    if (!told)
        return false;

    Feed feed = source.open();
    RowHasher hashSource(fields);
    staging.sourceRows.resize(wanted.size());
    std::int64_t number = 0;
    for (SourceBatch batch; feed.read(batch); merge.monitor.canceller.check()) {
        for (std::size_t row = 0, rows = batch.rows.rows(); row < rows; ++row) {
            if (++number; const auto found = wanted.extract(hashSource(batch.rows, row)))
                staging.sourceRows[found.mapped()] = number;
        }
    }
    staging.recording = feed.recording;
    return wanted.empty();
}

void noteNullableFields(const MergePlan& plan, const Table& table, StagingFacts& facts)
{
    for (const StagedField& staged : plan.staged) {
        const Column* column = table.column(plan.fields[staged.conversion.field].name);
        // A server that does not enforce its types lets NULL into a primary key too.
        facts.neverNull.push_back(
            column != nullptr && !column->nullable && !table.isView &&
            (plan.dialect->features().enforcesTypes || column->identity || !table.primaryKey.contains(column->name)));
    }
}

} // namespace

StagingResult stageInServer(const Merge& merge, const DiffSource& source, Staging staging)
{
    const MergePlan& plan = merge.plan;
    Session& session = merge.session;
    const bool joins = staging.choice.strategy == Strategy::JoinInServer;
    const ServerSieve sieve = joins ? planServerSieve(plan, *source.table, source.select, merge.locksReads()).value()
                                    : ServerSieve{.stageSql = stageInServerSql(plan, source.select)};
    const bool classifies = !sieve.changesSql.isEmpty();
    const TempTable& filled = classifies ? plan.changes : plan.stage;
    std::int64_t& rows = classifies ? staging.facts.classifiedRows : staging.facts.stagedRows;

    std::int64_t read = 0;
    bool repeats = false;
    const auto fill = [&] {
        if (joins) {
            const Batch counts = session.connection().fetch(sieve.countSql);
            read = counts.integerAt(0, 0);
            repeats = counts.integerAt(0, 1) > 1;
        }
        if (!repeats && !sieve.candidatesSql.isEmpty())
            session.execute(sieve.candidatesSql);
        if (!repeats)
            rows = session.execute(classifies ? sieve.changesSql : sieve.stageSql);
    };
    if (session.attempt(true, fill))
        return StrategyReason::NeedsConverting;
    if (repeats)
        return StrategyReason::RepeatedKeys;

    const auto giveUp = [&](StrategyReason reason) {
        session.execute("DELETE FROM " + filled.name);
        if (!sieve.candidatesSql.isEmpty())
            session.execute("DELETE FROM " + plan.candidates.name);
        return reason;
    };
    if (classifies)
        staging.counts = countActions(merge, {});
    if (classifies ? staging.counts->contains(RowAction::Doubtful) : session.fetchInteger(anyDoubtfulSql(plan)) != 0)
        return giveUp(StrategyReason::NeedsConverting);
    if (merge.options.keepRows) {
        if (!joins)
            staging.recording = recordStagedRows(merge);
        else if (!recordJoinedRows(merge, source, filled, staging))
            return giveUp(StrategyReason::RepeatedKeys);
        merge.results.setSourceRows(staging.recording->rows());
        read = staging.recording->rows()->count();
    }
    merge.results.setRead(std::max(read, rows));
    if (!sieve.candidatesSql.isEmpty())
        session.analyse(plan.candidates);
    if (source.table != nullptr)
        noteNullableFields(plan, *source.table, staging.facts);
    staging.facts.filtered = joins;
    staging.prefersIndex = joins && plan.matchesOneRow;
    return staging;
}

} // namespace mergedesk
