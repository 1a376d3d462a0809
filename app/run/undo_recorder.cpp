#include "run/undo_recorder.h"

#include "plan/rule_scope.h"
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
QString refusalOfWidth(MergeWork& work, const UndoPlan& undo, std::size_t number)
{
    constexpr std::size_t surelyNarrow = 100;
    constexpr std::size_t beyondAnyStep = 1'000'000;
    const MergePlan& plan = work.plan;
    if (plan.columns.size() <= surelyNarrow)
        return {};
    const RunContext& context = work.context;
    const MergePlan trial = planMerge(resolved(undo.step, {}), {context.job, beyondAnyStep + number, context.parameters,
                                                                plan.table, undo.fields, plan.dialect});
    try {
        if (trial.problems.empty())
            work.session.create(trial.tempTables());
    } catch (const ServerError& error) {
        if (error.cause() == Cause::Disconnected)
            throw;
        return Tr::tr("%1 is too wide for the temporary tables of an undo: %2")
            .arg(plan.table.name.display(), error.message());
    }
    return {};
}

} // namespace

UndoRecorder::UndoRecorder(RunContext& context) : m_context(context), m_path(context.options.undoFile)
{
    requireNoFile(m_path);
    requireNoFile(batchesFolder(m_path));
    // Nothing is there until the file is whole, so a run that is killed does not stand in the next one's way.
    if (QSaveFile trial(m_path); !context.options.dryRun && !trial.open(QIODevice::WriteOnly))
        throw InvalidError(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(m_path, trial.errorString()));
}

UndoRecorder::~UndoRecorder()
{
    if (m_exists && !m_kept)
        QFile::remove(m_path);
    if (m_exists && !m_kept && m_inBatches)
        QDir(batchesFolder(m_path)).removeRecursively();
}

void UndoRecorder::giveUp(const QString& obstacle)
{
    const QString message = Tr::tr("This run cannot be undone. %1").arg(obstacle);
    if (m_context.options.undoRequired)
        throw InvalidError(ErrorCode::NotUndoable, message);
    m_context.notice({message});
    m_possible = false;
}

void UndoRecorder::caution(const QString& text)
{
    m_context.notice({text});
    if (!m_cautions.contains(text))
        m_cautions << text;
}

void UndoRecorder::prepare(MergeWork& work)
{
    // Names with one URL share a session, so its spec may be another name's and lack the mark.
    const ConnectionSpec spec = m_context.locate(work.plan.step.target.connection);
    Record record{
        planUndo(work.plan), &work, {literalSetting(work.session.connection().spec().url()), spec.production}};
    if (!record.plan.obstacle.isEmpty()) {
        giveUp(record.plan.obstacle);
        return;
    }
    if (const QString refusal = refusalOfWidth(work, record.plan, m_planned.size()); !refusal.isEmpty()) {
        giveUp(refusal);
        return;
    }
    for (const QString& text : std::as_const(record.plan.cautions))
        caution(text);
    if (work.plan.step.commitSize > 0)
        m_context.notice(
            {Tr::tr("So that it can be undone, each batch locks %1 against other writers until it commits.")
                 .arg(work.plan.table.name.display())});
    if (!m_context.options.dryRun && !record.plan.rememberSql.isEmpty())
        work.session.create({&record.plan.before});
    record.plan.step.target.connection = work.plan.step.target.connection;
    m_planned[&work] = std::move(record);
}

void UndoRecorder::checkValues(MergeWork& work)
{
    if (!m_possible)
        return;
    if (const QString sql = m_planned.at(&work).plan.ambiguousSql;
        !sql.isEmpty() && !work.session.connection().fetch(work.session.dialect().firstRows(sql, 1)).empty()) {
        giveUp(Tr::tr("%1 has no primary or unique key that tells the changed rows apart.")
                   .arg(work.plan.table.name.display()));
        return;
    }
    for (const QString& sql : std::as_const(m_planned.at(&work).plan.inexactSql)) {
        const Batch found = work.session.connection().fetch(work.session.dialect().firstRows(sql, 1));
        if (found.empty())
            continue;
        giveUp(
            Tr::tr(
                "A row of %1 that would change holds a value in %2 that could not be put back exactly as it is stored.")
                .arg(work.plan.table.name.display(), work.plan.table.columns.at(found.integerAt(0, 0)).name));
        return;
    }
}

void UndoRecorder::beforeWriting(MergeWork& work)
{
    if (m_possible)
        remember(m_planned.at(&work));
}

void UndoRecorder::remember(Record& record)
{
    MergeWork& work = *record.work;
    const UndoPlan& plan = record.plan;
    for (const QString& statement : plan.rememberSql)
        record.remembered += work.session.execute(statement);
    if (!plan.rememberSql.isEmpty())
        work.session.analyse(plan.before);
    if (!record.deleted)
        record.deleted = std::make_unique<Spool>(1 + plan.fields.size() / 2);
    if (!plan.deleted.sql.isEmpty() && work.missingRows + work.flaggedRows > 0) {
        const std::unique_ptr<Cursor> cursor = work.session.connection().query(plan.deleted.sql);
        for (Batch rows; cursor->next(rows);)
            record.deleted->append(rows);
    }
    if (work.writes.value(plan.inserted.sql.isEmpty() ? verdict::insert : verdict::generate) +
                work.writes.value(verdict::generate) >
            0 &&
        plan.generated) {
        const Batch highest = work.session.connection().fetch(plan.highestIdSql);
        record.highestId = highest.at(0, 0).value().value_or(QString());
    }
}

void UndoRecorder::afterWriting(MergeWork& work)
{
    if (!m_possible)
        return;
    Record record = std::move(m_planned.at(&work));
    record.file = nextFile();
    record.landings = work.session.landings();
    writeRows(record, record.file);

    // A child's trigger often keeps a total in its parent, which an undo must not take for someone else's change.
    std::vector<TableName> parents;
    for (const ForeignKey& key : work.plan.table.foreignKeys) {
        if (work.plan.table.hasTriggers && !work.plan.isSelf(key))
            parents.push_back(key.parent);
    }
    for (auto earlier = m_written.rbegin(); earlier != m_written.rend() && m_possible; ++earlier) {
        if (&earlier->work->session == &work.session && earlier->deleted && earlier->landings == record.landings &&
            std::erase(parents, earlier->work->plan.table.name) > 0)
            writeRows(*earlier, earlier->file);
    }
    m_written.push_back(std::move(record));
    m_saved = false;
}

QString UndoRecorder::nextFile()
{
    return m_folder.filePath("rows-" + QString::number(++m_files) + ".csv");
}

void UndoRecorder::beforeBatches(MergeWork& work)
{
    if (!m_possible)
        return;
    Record& record = m_planned.at(&work);
    record.file = nextFile();
    TableWriter heading(record.file);
    heading.begin(record.plan.fields, {',', false});
    heading.commit();
    m_written.push_back({.plan = record.plan, .work = &work, .connection = record.connection, .file = record.file});
    m_saved = false;
}

void UndoRecorder::startBatch(MergeWork& work)
{
    if (!m_possible)
        return;
    Record& record = m_planned.at(&work);
    // What another writer did between the reading of a row and its write would be lost to the undo.
    work.session.connection().executeAll(work.session.dialect().lock(work.plan.table));
    if (work.plan.updates() || !work.plan.marks.empty())
        work.session.execute("DELETE FROM " + record.plan.before.name);
    record.remembered = 0;
    record.deleted.reset();
}

void UndoRecorder::beforeWriting(MergeWork& work, const UndoScope& scope)
{
    if (m_possible)
        m_planned.at(&work).plan = planUndo(work.plan, scope);
    checkValues(work);
    beforeWriting(work);
}

void UndoRecorder::commitBatch(MergeWork& work)
{
    if (!m_possible)
        return work.session.commit();
    Record& record = m_planned.at(&work);
    if (!std::exchange(m_inBatches, true)) {
        m_saved = false;
        save();
        if (!QDir().mkdir(batchesFolder(m_path), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
            throw Error(ErrorCode::FileError, Tr::tr("Cannot make the folder %1.").arg(batchesFolder(m_path)));
    }
    const QString file = batchFile(m_path, record.file, record.batches + 1);
    try {
        writeRows(record, file);
        platform::syncFolder(batchesFolder(m_path));
        work.session.commit();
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
    MergeWork& work = *record.work;
    const UndoPlan& plan = record.plan;
    const Operation flags = plan.step.operation.value_or(Operation());
    TableWriter writer(path);
    writer.begin(plan.fields, {',', false});
    Batch line;
    std::int64_t lines = 0;
    bool readable = true;
    const auto writing = [&](const QString& flag, const UndoQuery& query) {
        return [&, flag = flag.toStdString(), places = query.places](const Batch& rows, std::size_t row) {
            if (const std::int64_t number = rows.integerAt(row, 0);
                number != 0 && work.ledger.isRejected(work.entryOf(number)))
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
    const std::int64_t inserted = inserts ? work.writes.value(verdict::insert) : 0;
    const std::int64_t generated = inserts ? work.writes.value(verdict::generate) : 0;
    if (inserted > 0 && !plan.inserted.sql.isEmpty())
        work.session.forEachRow(plan.inserted.sql, writing(flags.remove, plan.inserted));
    if (plan.generated && generated + (plan.inserted.sql.isEmpty() ? inserted : 0) > 0) {
        const UndoQuery query = plan.generated(record.highestId);
        work.session.forEachRow(query.sql, writing(flags.remove, query));
    }
    if (lines != inserted + generated) {
        giveUp(Tr::tr("Rows inserted into %1: %2; found again afterwards: %3. A trigger may have changed their keys.")
                   .arg(work.plan.table.name.display(), QString::number(inserted + generated), QString::number(lines)));
        return;
    }
    std::int64_t updated = 0;
    if (!plan.updated.sql.isEmpty()) {
        work.session.forEachRow(plan.updated.sql,
                                [&, restore = writing(flags.update, plan.updated)](const Batch& rows, std::size_t row) {
                                    ++updated;
                                    restore(rows, row);
                                });
    }
    if (updated < record.remembered) {
        giveUp(Tr::tr("Rows updated in %1: %2; found again afterwards: %3. They may have left the view, or a trigger "
                      "may have changed their keys.")
                   .arg(work.plan.table.name.display(), QString::number(record.remembered), QString::number(updated)));
        return;
    }
    const auto reinsert = writing(flags.insert, plan.deleted);
    Batch deleted;
    for (std::int64_t row = 0; row < record.deleted->rows(); ++row) {
        deleted.reset(record.deleted->width());
        record.deleted->read(row, deleted);
        reinsert(deleted, 0);
    }
    if (!readable) {
        giveUp(Tr::tr("A row of %1 that would change holds text that is not valid UTF-8.")
                   .arg(work.plan.table.name.display()));
        return;
    }
    writer.commit();
}

void UndoRecorder::discard(const Ledger& ledger)
{
    std::erase_if(m_written, [&](const Record& record) {
        return &record.work->ledger == &ledger && record.work->plan.step.commitSize == 0;
    });
}

void UndoRecorder::save()
{
    if (!m_possible || m_saved)
        return;
    Job job;
    job.foreignKeyOrder = true;
    job.lockTimeout = m_context.job.lockTimeout;
    QStringList files;
    for (auto record = m_written.rbegin(); record != m_written.rend(); ++record) {
        Step& step = job.steps.emplace_back(record->plan.step);
        step.source.file = QFileInfo(record->file).fileName();
        job.connections[step.target.connection] = record->connection;
        files << record->file;
    }
    QLockFile turn(m_path + ".lock"); // Against another run that was given the same name.
    turn.setStaleLockTime(1);
    if (!turn.tryLock())
        throw Error(ErrorCode::FileError,
                    Tr::tr("Cannot write %1: its disk is full, or another run is writing it.").arg(m_path));
    if (!m_exists)
        requireNoFile(m_path);
    writeUndo(m_path, job, {QDateTime::currentDateTimeUtc(), m_cautions, m_inBatches}, files);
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
            packBatches(m_path);
    } catch (const Error& error) {
        m_context.notice({Tr::tr("Keep the folder %1 beside the undo file, which needs it. %2")
                              .arg(batchesFolder(m_path), error.message())});
    }
    return m_path;
}

} // namespace mergedesk
