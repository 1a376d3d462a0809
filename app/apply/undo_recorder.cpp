#include "apply/undo_recorder.h"

#include "apply/writer.h"
#include "system/platform.h"
#include "values/json_text.h"

#include <QSaveFile>

namespace mergedesk {
namespace {

void requireNoFile(const QString& path)
{
    if (QFileInfo(path).exists() || QFileInfo(path).isSymLink())
        throw InvalidError(Tr::tr("%1 is there already, and an undo file never replaces another file.").arg(path));
}

/// An undo's temporary tables have a few more columns than its target, which may be at one of the server's limits. Only
/// creating them tells.
QString refusalOfWidth(const Job& job, const Merge& merge, const UndoPlan& undo, std::size_t number)
{
    constexpr std::size_t surelyNarrow = 100;
    constexpr std::size_t beyondAnyStep = 1'000'000;
    const MergePlan& plan = merge.plan;
    if (plan.columns.size() <= surelyNarrow)
        return {};
    const MergePlan trial =
        planMerge(resolved(undo.step, {}), {job, beyondAnyStep + number, {}, plan.table, undo.fields, plan.dialect});
    try {
        if (trial.problems.empty())
            merge.session.create(trial.tempTables());
    } catch (const ServerError& error) {
        if (error.cause() == Cause::Disconnected)
            throw;
        return Tr::tr("%1 is too wide for the temporary tables of an undo: %2")
            .arg(plan.table.name.display(), error.message());
    }
    return {};
}

} // namespace

UndoRecorder::UndoRecorder(const Job& job, UndoOptions options, Monitor& monitor)
    : m_job(job), m_options(std::move(options)), m_monitor(monitor)
{
    requireNoFile(m_options.path);
    requireNoFile(batchesFolder(m_options.path));
    // Nothing is there until the file is whole, so a run that is killed does not stand in the next one's way.
    if (QSaveFile trial(m_options.path); !m_options.dryRun && !trial.open(QIODevice::WriteOnly))
        throw InvalidError(ErrorCode::FileError,
                           Tr::tr("Cannot write %1: %2").arg(m_options.path, trial.errorString()));
}

UndoRecorder::~UndoRecorder()
{
    if (m_exists && !m_kept)
        QFile::remove(m_options.path);
    if (m_exists && !m_kept && m_inBatches)
        QDir(batchesFolder(m_options.path)).removeRecursively();
}

void UndoRecorder::giveUp(const QString& obstacle)
{
    const QString message = Tr::tr("This run cannot be undone. %1").arg(obstacle);
    if (m_options.required)
        throw InvalidError(ErrorCode::NotUndoable, message);
    m_monitor.notice({message});
    m_possible = false;
}

void UndoRecorder::caution(const QString& text)
{
    m_monitor.notice({text});
    if (!m_cautions.contains(text))
        m_cautions << text;
}

void UndoRecorder::prepare(const Merge& merge, bool production)
{
    Record record{.plan = planUndo(merge.plan),
                  .merge = &merge,
                  .connection = {literalSetting(merge.session.connection().spec().url()), production}};
    if (!record.plan.obstacle.isEmpty()) {
        giveUp(record.plan.obstacle);
        return;
    }
    if (const QString refusal = refusalOfWidth(m_job, merge, record.plan, m_planned.size()); !refusal.isEmpty()) {
        giveUp(refusal);
        return;
    }
    for (const QString& text : std::as_const(record.plan.cautions))
        caution(text);
    if (!m_options.dryRun && !record.plan.rememberSql.isEmpty())
        merge.session.create({&record.plan.before});
    if (!m_options.dryRun && !record.plan.returning.isEmpty())
        merge.session.create({&record.plan.numbers});
    // Where no table lock keeps other sessions' new rows out of sight, the snapshot that comes with gap locks does.
    if (!record.plan.highestIdSql.isEmpty())
        merge.session.requireGapLocks();
    record.plan.step.target.connection = merge.plan.step.target.connection;
    m_planned[&merge] = std::move(record);
}

RowActions UndoRecorder::numberedByRange(const Merge& merge) const
{
    const UndoPlan* plan = m_possible ? &m_planned.at(&merge).plan : nullptr;
    return plan != nullptr && !plan->highestIdSql.isEmpty() ? plan->numbered : RowActions();
}

void UndoRecorder::follow(Writer& writer) const
{
    if (!m_possible)
        return;
    const UndoPlan& plan = m_planned.at(&writer.writes().changes->merge()).plan;
    writer.returnNumbers(plan.numbered, plan.returning, plan.numbers);
}

void UndoRecorder::checkValues(const Merge& merge)
{
    if (m_possible)
        checkValues(merge, m_planned.at(&merge).plan);
}

void UndoRecorder::checkValues(const Merge& merge, const UndoPlan& plan)
{
    if (!plan.ambiguousSql.isEmpty() &&
        !merge.session.connection().fetch(merge.session.dialect().queries().firstRows(plan.ambiguousSql, 1)).empty()) {
        giveUp(Tr::tr("%1 has no primary or unique key that tells the changed rows apart.")
                   .arg(merge.plan.table.name.display()));
        return;
    }
    for (const QString& sql : plan.inexactSql) {
        const Batch found = merge.session.connection().fetch(merge.session.dialect().queries().firstRows(sql, 1));
        if (found.empty())
            continue;
        giveUp(
            Tr::tr(
                "A row of %1 that would change holds a value in %2 that could not be put back exactly as it is stored.")
                .arg(merge.plan.table.name.display(), merge.plan.table.columns.at(found.integerAt(0, 0)).name));
        return;
    }
}

void UndoRecorder::beforeWriting(const Writes& writes)
{
    if (!m_possible)
        return;
    const Merge& merge = writes.changes->merge();
    Record& record = m_planned.at(&merge);
    const UndoPlan& plan = record.plan;
    if (!plan.rememberSql.isEmpty() && (writes.count({RowAction::Update}) > 0 || writes.changes->hasDeletes())) {
        for (const QString& statement : plan.rememberSql)
            record.remembered += merge.session.execute(statement);
        merge.session.analyse(plan.before);
    }
    if (!record.deleted)
        record.deleted = std::make_unique<Spool>(1 + plan.fields.size() / 2);
    if (!plan.deleted.sql.isEmpty() && writes.changes->hasDeletes()) {
        const std::unique_ptr<Cursor> cursor = merge.session.connection().query(plan.deleted.sql);
        for (Batch rows; cursor->next(rows);)
            record.deleted->append(rows);
    }
    if (!plan.highestIdSql.isEmpty() && writes.count(plan.numbered) > 0) {
        const Batch highest = merge.session.connection().fetch(plan.highestIdSql);
        record.highestId = highest.at(0, 0).value().value_or(QString());
    }
}

void UndoRecorder::beforeMoreUpdates(const ChangeSet& changes)
{
    if (!m_possible)
        return;
    const Merge& merge = changes.merge();
    const UndoPlan plan = planUndo(merge.plan, {.removals = false, .rows = changes.chosen()});
    checkValues(merge, plan);
    for (const QString& statement : plan.rememberSql)
        m_planned.at(&merge).remembered += merge.session.execute(statement);
}

void UndoRecorder::afterWriting(const Writes& writes)
{
    const Merge& merge = writes.changes->merge();
    if (!m_possible)
        return;
    Record record = std::move(m_planned.at(&merge));
    record.writes = writes;
    record.file = nextFile();
    record.landings = merge.session.landings();
    writeRows(record, record.file);

    // A child's trigger often keeps a total in its parent, which an undo must not take for someone else's change.
    std::vector<TableName> parents;
    for (const ForeignKey& key : merge.plan.table.foreignKeys) {
        if (merge.plan.table.hasTriggers && !merge.plan.isSelf(key))
            parents.push_back(key.parent);
    }
    for (auto earlier = m_written.rbegin(); earlier != m_written.rend() && m_possible; ++earlier) {
        if (&earlier->merge->session == &merge.session && earlier->deleted && earlier->landings == record.landings &&
            std::erase(parents, earlier->merge->plan.table.name) > 0)
            writeRows(*earlier, earlier->file);
    }
    m_written.push_back(std::move(record));
    m_saved = false;
}

QString UndoRecorder::nextFile()
{
    return m_folder.filePath("rows-" + QString::number(++m_files) + ".csv");
}

void UndoRecorder::beforeBatches(const Merge& merge)
{
    if (!m_possible)
        return;
    Record& record = m_planned.at(&merge);
    record.file = nextFile();
    TableWriter heading(record.file);
    heading.begin(record.plan.fields, {',', false});
    heading.commit();
    m_written.push_back({.plan = record.plan, .merge = &merge, .connection = record.connection, .file = record.file});
    m_saved = false;
}

void UndoRecorder::startBatch(const Merge& merge)
{
    if (!m_possible)
        return;
    Record& record = m_planned.at(&merge);
    if (const TempTable numbers = planUndo(merge.plan).numbers; !numbers.name.isEmpty())
        merge.session.execute(merge.session.dialect().tempTables().clear(numbers));
    if (merge.plan.updates() || !merge.plan.marks.empty())
        merge.session.execute(merge.session.dialect().tempTables().clear(record.plan.before));
    record.remembered = 0;
    record.deleted.reset();
}

void UndoRecorder::beforeWriting(const Writes& writes, const UndoScope& scope)
{
    const Merge& merge = writes.changes->merge();
    if (m_possible)
        m_planned.at(&merge).plan = planUndo(merge.plan, scope);
    checkValues(merge);
    beforeWriting(writes);
}

void UndoRecorder::commitBatch(const Writes& writes)
{
    const Merge& merge = writes.changes->merge();
    if (!m_possible)
        return merge.session.commit();
    Record& record = m_planned.at(&merge);
    record.writes = writes;
    if (!std::exchange(m_inBatches, true)) {
        m_saved = false;
        save();
        if (!QDir().mkdir(batchesFolder(m_options.path), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
            throw Error(ErrorCode::FileError, Tr::tr("Cannot make the folder %1.").arg(batchesFolder(m_options.path)));
    }
    const QString file = batchFile(m_options.path, record.file, record.batches + 1);
    try {
        writeRows(record, file);
        platform::syncFolder(batchesFolder(m_options.path));
        merge.session.commit();
    } catch (const CommitUnknown&) {
        throw;
    } catch (const std::exception&) {
        QFile::remove(file);
        throw;
    }
    ++record.batches;
}

void UndoRecorder::writeRows(const Record& record, const QString& path)
{
    const Merge& merge = *record.merge;
    const Writes& writes = record.writes;
    const UndoPlan& plan = record.plan;
    const Operation flags = plan.step.operation.value_or(Operation());
    TableWriter writer(path);
    writer.begin(plan.fields, {',', false});
    Batch line;
    std::int64_t lines = 0;
    bool readable = true;
    const auto writing = [&](const QString& flag, const UndoQuery& query) {
        return [&, flag = flag.toStdString(), places = query.places](const Batch& rows, std::size_t row) {
            if (const std::int64_t number = rows.integerAt(row, 0); number != 0 && writes.changes->isRejected(number))
                return;
            line.reset(plan.fields.size());
            line.add(flag);
            for (const std::size_t place : places)
                line.add(place == 0 ? Cell{{}, Cell::Null} : rows.at(row, place));
            for (std::size_t column = 1; column < line.width(); ++column)
                readable = readable && isUtf8(line.at(0, column).text);
            writer.add(line, 0);
            ++lines;
        };
    };

    const bool inserts = !plan.inserted.sql.isEmpty() || plan.generated;
    const std::int64_t inserted = inserts ? writes.count({RowAction::Insert}) : 0;
    const std::int64_t generated = inserts ? writes.count({RowAction::Generate}) : 0;
    if (inserted > 0 && !plan.inserted.sql.isEmpty())
        merge.session.forEachRow(plan.inserted.sql, writing(flags.remove, plan.inserted));
    if (writes.count(plan.numbered) > 0) {
        const UndoQuery query = plan.generated(record.highestId);
        merge.session.forEachRow(query.sql, writing(flags.remove, query));
    }
    if (lines != inserted + generated) {
        giveUp(
            Tr::tr("Rows inserted into %1: %2; found again afterwards: %3. A trigger may have changed their keys.")
                .arg(merge.plan.table.name.display(), QString::number(inserted + generated), QString::number(lines)));
        return;
    }
    std::int64_t updated = 0;
    if (!plan.updated.sql.isEmpty()) {
        merge.session.forEachRow(
            plan.updated.sql, [&, restore = writing(flags.update, plan.updated)](const Batch& rows, std::size_t row) {
                ++updated;
                restore(rows, row);
            });
    }
    if (updated < record.remembered) {
        giveUp(Tr::tr("Rows updated in %1: %2; found again afterwards: %3. They may have left the view, or a trigger "
                      "may have changed their keys.")
                   .arg(merge.plan.table.name.display(), QString::number(record.remembered), QString::number(updated)));
        return;
    }
    const auto reinsert = writing(flags.insert, plan.deleted);
    Batch deleted;
    for (std::int64_t row = 0; record.deleted && row < record.deleted->rows(); ++row) {
        deleted.reset(record.deleted->width());
        record.deleted->read(row, deleted);
        reinsert(deleted, 0);
    }
    if (!readable) {
        giveUp(Tr::tr("A row of %1 that would change holds text that is not valid UTF-8.")
                   .arg(merge.plan.table.name.display()));
        return;
    }
    writer.commit();
}

void UndoRecorder::discard(const ResultStore& results)
{
    std::erase_if(m_written, [&](const Record& record) {
        return &record.merge->results == &results && !record.merge->plan.step.commitsInBatches();
    });
}

void UndoRecorder::save()
{
    if (!m_possible || m_saved)
        return;
    Job job;
    job.foreignKeyOrder = true;
    job.lockTimeout = m_job.lockTimeout;
    QStringList files;
    for (auto record = m_written.rbegin(); record != m_written.rend(); ++record) {
        Step& step = job.steps.emplace_back(record->plan.step);
        step.source.file = QFileInfo(record->file).fileName();
        job.connections[step.target.connection] = record->connection;
        files << record->file;
    }
    QLockFile turn(m_options.path + ".lock"); // Against another run that was given the same name.
    turn.setStaleLockTime(1);
    if (!turn.tryLock())
        throw Error(ErrorCode::FileError,
                    Tr::tr("Cannot write %1: its disk is full, or another run is writing it.").arg(m_options.path));
    if (!m_exists)
        requireNoFile(m_options.path);
    writeUndo(m_options.path, job, {QDateTime::currentDateTimeUtc(), m_cautions, m_inBatches}, files);
    m_saved = true;
    m_exists = true;
}

QString UndoRecorder::keep()
{
    if (!m_possible || !m_exists)
        return {};
    m_kept = true;
    try {
        if (m_inBatches)
            packBatches(m_options.path);
    } catch (const Error& error) {
        m_monitor.notice({Tr::tr("Keep the folder %1 beside the undo file, which needs it. %2")
                              .arg(batchesFolder(m_options.path), error.message())});
    }
    return m_options.path;
}

} // namespace mergedesk
