#include "bundle/undo_file.h"

#include "job/job_file.h"
#include "values/error.h"
#include "values/json_variant.h"

#include <quazipfile.h>

namespace mergedesk {
namespace {

constexpr int undoFormat = 1;
constexpr qint64 largestManifest = 1 << 20;
const QString manifestName = u"undo.json"_s;

/// Adds the rows of its batches to an unpacked file.
void appendBatches(const QString& path, const QString& rowsFile)
{
    constexpr qint64 chunkBytes = 1 << 20;
    QFile rows(rowsFile);
    bool copied = rows.open(QIODevice::Append);
    for (int number = 1; copied && QFile::exists(batchFile(path, rowsFile, number)); ++number) {
        QFile batch(batchFile(path, rowsFile, number));
        copied = batch.open(QIODevice::ReadOnly) && !batch.readLine().isEmpty();
        while (copied && !batch.atEnd())
            copied = rows.write(batch.read(chunkBytes)) > 0;
    }
    if (!copied || !rows.flush())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot gather the rows in %1.").arg(batchesFolder(path)));
}

QStringList unpackedRows(const OpenedUndo& undo)
{
    QStringList files;
    for (const QFileInfo& file : QDir(undo.unpacked->path()).entryInfoList({u"*.csv"_s}, QDir::Files))
        files << file.filePath();
    return files;
}

OpenedUndo readUndo(const QString& path)
{
    // The manifest comes first, since the rest of a newer file may be anything.
    QuaZipFile file(path, manifestName);
    const QVariantMap manifest =
        file.open(QIODevice::ReadOnly) ? variantFromJson(file.read(largestManifest)).toMap() : QVariantMap();
    const int format = manifest["format"].toInt();
    if (format > undoFormat)
        throw InvalidError(
            ErrorCode::NewerFormat,
            Tr::tr("This undo file has format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.")
                .arg(QString::number(format), QString::number(undoFormat)));
    OpenedUndo undo{openJob(path), {}};
    if (format != undoFormat || !undo.unpacked)
        throw InvalidError(ErrorCode::MalformedFile, Tr::tr("%1 is not an undo file.").arg(path));
    undo.manifest = {QDateTime::fromString(manifest["written"].toString(), Qt::ISODate),
                     manifest["cautions"].toStringList(), manifest["inBatches"].toBool()};
    if (!undo.manifest.inBatches)
        return undo;
    if (!QFileInfo(batchesFolder(path)).isDir())
        throw InvalidError(
            Tr::tr("The run did not end, so its undo needs the folder %1 too.").arg(batchesFolder(path)));
    for (const QString& rows : unpackedRows(undo))
        appendBatches(path, rows);
    return undo;
}

} // namespace

QString batchesFolder(const QString& path)
{
    return path + ".batches";
}

QString batchFile(const QString& path, const QString& rowsFile, int number)
{
    return batchesFolder(path) + u'/' + QString::number(number) + u'-' + QFileInfo(rowsFile).fileName();
}

void packBatches(const QString& path)
{
    OpenedUndo undo = readUndo(path);
    undo.manifest.inBatches = false;
    writeUndo(path, loadJob(undo.unpacked->filePath(bundledJobName)), undo.manifest, unpackedRows(undo));
    QDir(batchesFolder(path)).removeRecursively();
}

OpenedUndo openUndo(const QString& path, bool overwrite)
{
    OpenedUndo undo = readUndo(path);
    if (undo.manifest.inBatches)
        undo.manifest.cautions << Tr::tr("The run did not end. If its last batch was not committed, the rows that it "
                                         "would have inserted count as conflicts, and can be skipped.");
    if (undo.job.steps.empty())
        throw InvalidError(
            (QStringList{Tr::tr("The run merged no table, so there is nothing to undo.")} + undo.manifest.cautions)
                .join(u' '));
    for (Step& step : undo.job.steps) {
        for (ColumnMapping& column : step.columns) {
            if (overwrite)
                column.expect.clear();
        }
        if (overwrite && step.operation)
            step.operation->lookup = false;
    }
    return undo;
}

void writeUndo(const QString& path, const Job& job, const UndoManifest& manifest, const QStringList& files)
{
    const QVariantMap about{{"format", undoFormat},
                            {"written", manifest.written.toUTC().toString(Qt::ISODate)},
                            {"cautions", manifest.cautions},
                            {"inBatches", manifest.inBatches}};
    std::vector<BundleEntry> entries{{manifestName, {}, indentedJson(about)}, {bundledJobName, {}, jobJson(job)}};
    for (const QString& file : files)
        entries.push_back({QFileInfo(file).fileName(), file, {}});
    writeBundle(path, entries);
}

} // namespace mergedesk
