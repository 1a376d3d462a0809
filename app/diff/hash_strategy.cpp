#include "diff/fingerprints.h"
#include "diff/read_ahead.h"
#include "diff/staging_loader.h"

#include <deque>

// Rows whose hashes prove them equal to their target rows are never sent to the server. A dropped row that shares its
// key with another is staged by its key after all, so the results are those of staging every row.

namespace mergedesk {
namespace {

/// An index lookup by a nullable key also reads each target row whose key is NULL, so it pays only up to this many.
constexpr std::int64_t fewNulls = 4;

// A target row's tag: no source row has its key yet, a staged one has, or else the number of the unstaged one that has.
constexpr std::uint32_t unmet = 0;
constexpr std::uint32_t staged = std::numeric_limits<std::uint32_t>::max();

/// The fields in SievePlan::unsure are hashed one by one, up to this many hashes in all.
constexpr std::int64_t mostFieldHashes = 16'000'000;

struct PrintedBatch : StagedBatch {
    /// The tag is the row's number where the row may be dropped, and otherwise 0.
    std::vector<Fingerprint> prints;
    std::vector<std::uint64_t> fieldHashes;
};

class Sieve {
public:
    Sieve(const Merge& merge, const SievePlan& plan, StagingLoader& loader)
        : m_merge(merge), m_plan(plan), m_loader(loader), m_width(merge.plan.stage.columns.size()),
          m_targetRows(merge.plan.table.estimatedRows),
          m_mayScan(!plan.scanSql.isEmpty() && !obstacle(std::int64_t(mostHashedKeys))),
          m_apart(std::ssize(plan.unsure) * m_targetRows <= mostFieldHashes),
          m_printTarget(plan, firstColumns(plan.fields.size()), m_apart), m_held(m_width),
          m_targetKeys(plan.locatorPlaces.size()), m_out(m_width), m_changes(merge.plan.changes.columns.size())
    {
    }

    Staging run()
    {
        Fingerprinter printSource(m_plan, m_plan.fields, m_apart);
        ReadAhead<PrintedBatch> source([&](PrintedBatch& batch) {
            const bool more = m_loader.stager().next(batch);
            print(printSource, batch);
            return more;
        });
        // The connection can load nothing while it scans, so until then what is not dropped is held back.
        bool more = true;
        while (m_mayScan && more && obstacle(m_expectedRows))
            more = takeAndHold(source);
        const bool scans = m_mayScan && !obstacle(m_expectedRows);
        if (scans)
            more = scanTarget(source, more);
        if (!m_merge.plan.keyIsUnique)
            setRepeatsAside();
        stageHeldRows();
        for (PrintedBatch* batch = nullptr; more && (batch = source.take()) != nullptr;) {
            m_loader.noteRejections(*batch);
            compareHashes(*batch);
        }
        flush();
        loadChanges();
        if (m_unstaged > 0 && !m_plan.bytesDecide)
            stageCollatedTwins();
        if (m_unstaged > 0 && m_merge.plan.step.remove.enabled)
            loadCandidates();

        Staging staging = m_loader.finish();
        if (!scans && !m_plan.scanSql.isEmpty())
            staging.choice = {Strategy::Stage, obstacle(m_expectedRows).value_or(StrategyReason::LargeTarget)};
        staging.counts = m_counts;
        staging.facts.filtered = m_unstaged > 0 && m_mayScan;
        staging.facts.keysAreDistinct = m_plan.bytesDecide && m_keysAreDistinct;
        const bool findsNulls = m_plan.indexFindsNulls && m_sawAll && m_keylessRows <= fewNulls;
        staging.prefersIndex = staging.facts.filtered && (m_merge.plan.matchesOneRow || findsNulls);
        return staging;
    }

private:
    void print(Fingerprinter& printer, PrintedBatch& batch) const
    {
        const Batch& rows = batch.rows;
        const RowState droppable = m_plan.scanSql.isEmpty() ? RowState::Inert : RowState::Merge;
        batch.prints.resize(rows.rows());
        batch.fieldHashes.clear();
        for (std::size_t row = 0; row < batch.prints.size(); ++row) {
            batch.prints[row] = printer(rows, row, m_mayScan);
            printer.addFieldHashes(rows, row, batch.fieldHashes);
            const std::int64_t number = rows.integerAt(row, m_width - 2);
            if (rows.at(row, m_width - 1).text[0] == '0' + int(droppable) && number < staged)
                batch.prints[row].tag = std::uint32_t(number);
        }
    }

    std::optional<StrategyReason> obstacle(std::int64_t sourceRows) const
    {
        return reasonNotToHash(sourceRows, m_targetRows, m_merge.options.sieve);
    }

    /// A field that the row lacks changes nothing, whatever the target holds.
    bool sameFields(const PrintedBatch& batch, std::size_t row, std::size_t place) const
    {
        for (std::size_t field = 0, count = m_apart ? m_plan.unsure.size() : 0; field < count; ++field) {
            if (const std::uint64_t hash = batch.fieldHashes[row * count + field];
                hash != 0 && hash != m_fieldHashes[place * count + field])
                return false;
        }
        return true;
    }

    template <typename Visit>
    void forEachRow(const PrintedBatch& batch, Visit visit)
    {
        const std::vector<Fingerprint>& prints = batch.prints;
        for (std::size_t row = 0; row < prints.size(); ++row) {
            m_table.expect(prints[std::min(row + 8, prints.size() - 1)]);
            Fingerprint* target = m_table.find(prints[row]);
            if (target != nullptr && target->tag == unmet && prints[row].tag != 0 &&
                target->values == prints[row].values && sameFields(batch, row, m_table.lastPlace())) {
                target->tag = prints[row].tag;
                ++m_unstaged;
            } else {
                visit(row, target);
            }
        }
    }

    bool takeAndHold(ReadAhead<PrintedBatch>& source)
    {
        const PrintedBatch* batch = source.take();
        if (batch == nullptr)
            return false;
        m_loader.noteRejections(*batch);
        m_expectedRows = std::llround(double(batch->read) / (batch->progress > 0 ? batch->progress : 1));
        m_taken += batch->prints.size();
        m_lastBatch = batch->prints.size();
        if (!m_merge.plan.keyIsUnique) { // The rest of the scan may bring a second row with the key.
            m_held.append(batch->rows);
            return true;
        }
        forEachRow(*batch, [&](std::size_t row, const Fingerprint* /*target*/) { m_out.addCells(batch->rows, row); });
        m_held.append(m_out);
        m_out.reset(m_width);
        return true;
    }

    /// Returns whether the source has more rows.
    bool scanTarget(ReadAhead<PrintedBatch>& source, bool more)
    {
        m_table = KeyTable(std::max<std::int64_t>(m_targetRows, 0));
        const std::unique_ptr<Cursor> cursor = m_merge.session.connection().stream(m_plan.scanSql);
        cursor->spoilOddValues();
        Batch keys;
        ReadAhead<Batch> scan([&](Batch& rows) { return cursor->next(rows); });
        for (const Batch* scanned = nullptr; (scanned = scan.take()) != nullptr; m_merge.monitor.canceller.check()) {
            const Batch& rows = *scanned;
            keys.reset(m_targetKeys.width());
            for (std::size_t row = 0, count = rows.rows(); row < count; ++row) {
                const char flag = m_plan.scanHasFlag ? rows.at(row, m_plan.fields.size()).text[0] : '0';
                Fingerprint print = flag == '0' ? m_printTarget(rows, row, true) : Fingerprint();
                if (flag == '2') { // Any tag keeps its key from being loaded as a candidate.
                    print.tag = 1;
                    m_hasOddKeys = true;
                }
                m_table.add(print);
                m_keylessRows += print.key == 0 ? 1 : 0;
                m_printTarget.addFieldHashes(rows, row, m_fieldHashes);
                for (const std::size_t place : m_plan.locatorPlaces)
                    keys.add(rows.at(row, place));
            }
            m_targetKeys.append(keys);
            // Staying behind the scan lets a source in the table's order be sifted without being held back.
            while (more && m_taken + m_lastBatch <= m_table.size() && source.ready())
                more = takeAndHold(source);
            // The estimate was far off. The rest is left to the server, unless it is needed to tell what is missing.
            m_scanned = m_table.size();
            const bool inVain = reasonNotToHash(2 * m_expectedRows, std::int64_t(m_scanned), m_merge.options.sieve) ==
                                StrategyReason::SmallSource;
            if ((m_scanned > mostHashedKeys || inVain) && !m_merge.plan.step.remove.enabled)
                return more;
        }
        m_sawAll = true;
        return more;
    }

    /// Source rows whose key the target repeats must be staged. After an unfinished scan, that may be any row.
    void setRepeatsAside()
    {
        if (m_sawAll) {
            m_table.tagRepeats(staged);
        } else {
            m_table = KeyTable(0);
            m_scanned = 0;
        }
    }

    void stageHeldRows()
    {
        Fingerprinter printHeld(m_plan, m_plan.fields, m_apart);
        std::int64_t next = 0;
        const auto fill = [&](PrintedBatch& batch) {
            batch.rows.reset(m_width);
            for (const std::int64_t held = m_held.rows(); next < held && !batch.rows.full(); ++next)
                m_held.read(next, batch.rows);
            print(printHeld, batch);
            return !batch.rows.empty();
        };
        ReadAhead<PrintedBatch> held(fill);
        while (const PrintedBatch* batch = held.take())
            compareHashes(*batch);
    }

    /// Whether the hashes tell what the row's write is, or that it has none. `target` has its key, or is null.
    bool predicts(const Fingerprint& print, const Fingerprint* target) const
    {
        if (print.key == 0 || print.tag == 0)
            return false;
        if (target == nullptr)
            return (m_plan.scanSql.isEmpty() || (m_plan.newRow && m_sawAll)) && m_table.size() < mostHashedKeys;
        return m_plan.changedRow && m_apart && target->tag == unmet && target->values != print.values;
    }

    /// Drops, stages or classifies each row, now that the scan is over.
    void compareHashes(const PrintedBatch& batch)
    {
        forEachRow(batch, [&](std::size_t row, Fingerprint* target) {
            Fingerprint print = batch.prints[row];
            if (predicts(print, target)) {
                if (!m_plan.scanSql.isEmpty())
                    addChange(batch.rows, row, target != nullptr);
                if (target != nullptr)
                    target->tag = print.tag;
                else
                    m_table.add(print);
                ++m_unstaged;
                return;
            }
            m_out.addCells(batch.rows, row);
            print.tag = staged;
            const bool remembered = target == nullptr && print.key != 0 && m_table.size() < mostHashedKeys;
            if (remembered)
                m_table.add(print);
            else if (target == nullptr || target->tag != unmet)
                m_keysAreDistinct = false;
            if (target != nullptr)
                claim(*target, [&](std::size_t key) { return batch.rows.at(row, m_plan.fields[key]); });
        });
        if (m_changes.buffer().size() >= 2 * Batch::fullBytes)
            loadChanges();
        if (m_out.buffer().size() >= Batch::fullBytes)
            flush();
    }

    /// Spares the server a join and a copy. A matched row has its target row's key, byte for byte.
    void addChange(const Batch& rows, std::size_t row, bool matched)
    {
        const RowAction action = (matched ? m_plan.changedRow : m_plan.newRow).value_or(RowAction::Doubtful);
        m_changes.addCells(rows, row, 0, m_width - 1);
        m_changes.add(actionWord(action));
        for (const std::size_t field : m_plan.locatorFields)
            m_changes.add(matched ? rows.at(row, field) : Cell{{}, Cell::Null});
        for (std::size_t column = m_width + m_plan.locatorFields.size(); column < m_changes.width(); ++column)
            m_changes.add(Cell{{}, Cell::Null});
        ++m_unloaded.at(matched ? 1 : 0);
    }

    void loadChanges()
    {
        if (!m_loader.load(m_merge.plan.changes, m_changes))
            m_counts.reset();
        m_changes.reset(m_changes.width());
        for (const bool matched : {false, true}) {
            const std::optional<RowAction> action = matched ? m_plan.changedRow : m_plan.newRow;
            if (const std::int64_t rows = std::exchange(m_unloaded.at(matched ? 1 : 0), 0);
                rows > 0 && m_counts && action) {
                (*m_counts)[*action].sourceRows += rows;
                (*m_counts)[*action].targetRows += rows;
            }
        }
    }

    /// A staged row has this target row's key. If it found a row unchanged, that is a duplicate: it is staged with its
    /// key alone, which is all that the search for duplicates needs.
    template <typename KeyCell>
    void claim(Fingerprint& target, KeyCell keyCell)
    {
        const std::uint32_t earlier = std::exchange(target.tag, staged);
        if (earlier == unmet || earlier == staged)
            return;
        const auto keys = std::span(m_plan.fields).first(m_plan.keyFields);
        for (std::size_t column = 0; column + 2 < m_width; ++column) {
            const auto key = std::ranges::find(keys, column);
            m_out.add(key == keys.end() ? Cell{{}, Cell::Null} : keyCell(std::size_t(key - keys.begin())));
        }
        m_out.addInteger(earlier);
        m_out.addInteger(int(RowState::Inert));
    }

    void flush()
    {
        m_loader.load(m_merge.plan.stage, m_out);
        m_out.reset(m_width);
    }

    /// A staged "ABC" may be the duplicate of a dropped "abc", and the target row that it matches tells.
    void stageCollatedTwins()
    {
        m_merge.session.analyse(m_merge.plan.stage);
        m_merge.session.forEachRow(m_plan.matchedKeysSql, [&](const Batch& rows, std::size_t row) {
            if (Fingerprint* target = m_table.find(m_printTarget(rows, row, false)))
                claim(*target, [&](std::size_t key) { return rows.at(row, key); });
        });
        flush();
    }

    void loadCandidates()
    {
        const TempTable& table = m_merge.plan.candidates;
        Batch batch(table.columns.size());
        for (std::size_t place = 0; place < m_scanned; ++place) {
            if (const std::uint32_t tag = m_table.at(place).tag; tag == unmet || tag == staged) {
                m_targetKeys.read(std::int64_t(place), batch);
                batch.addInteger(std::int64_t(place));
            }
            if (batch.full() || (place + 1 == m_scanned && !batch.empty()))
                m_merge.session.connection().load(table, std::exchange(batch, Batch(table.columns.size())));
        }
        if (m_hasOddKeys)
            m_merge.session.execute(m_plan.oddKeysSql);
        m_merge.session.analyse(table);
    }

    const Merge& m_merge;
    const SievePlan& m_plan;
    StagingLoader& m_loader;
    const std::size_t m_width;
    const std::int64_t m_targetRows;
    const bool m_mayScan;
    std::int64_t m_expectedRows = 0;
    std::size_t m_taken = 0;
    std::size_t m_lastBatch = 0;

    /// The unsure fields are hashed one by one.
    const bool m_apart;
    Fingerprinter m_printTarget;
    /// For each scanned row, the hashes of those fields.
    std::deque<std::uint64_t> m_fieldHashes;
    /// The target's rows, the first `m_scanned`; then the staged rows that are not among them.
    KeyTable m_table{0};
    std::size_t m_scanned = 0;
    bool m_sawAll = false;
    std::int64_t m_keylessRows = 0;
    bool m_hasOddKeys = false;
    /// Source rows that were dropped, or went straight into the changes table.
    std::int64_t m_unstaged = 0;
    bool m_keysAreDistinct = true;
    Spool m_held;
    /// Where the step deletes: each target row's key.
    Spool m_targetKeys;
    Batch m_out;
    /// Rows on their way into the changes table, and how many of them are new and matched.
    Batch m_changes;
    std::array<std::int64_t, 2> m_unloaded{};
    std::optional<ActionCounts> m_counts{std::in_place};
};

} // namespace

StagingResult stageUnlessHashesMatch(const Merge& merge, const DiffSource& source, Staging staging)
{
    StagingLoader loader(merge, source, std::move(staging));
    return Sieve(merge, planSieve(merge.plan, merge.locksReads()).value(), loader).run();
}

} // namespace mergedesk
