#include "bundle/bundle.h"

#include "job/job_file.h"
#include "job/parameters.h"
#include "system/platform.h"
#include "values/error.h"
#include "values/file_error.h"
#include "values/names.h"

#include <QBuffer>
#include <QSaveFile>

#include <quazip.h>
#include <quazipfile.h>

namespace mergedesk {
namespace {

constexpr qint64 copyBytes = 1 << 20;
/// Real data packs up to about 100 times; a small file may do better.
constexpr qint64 mostPacking = 500;
constexpr qint64 alwaysUnpacked = qint64(1) << 30;
constexpr int mostEntries = 10'000;

/// Returns false if either side fails, or `budget` runs out.
bool copyAll(QIODevice& from, QIODevice& to, qint64& budget)
{
    QByteArray buffer(copyBytes, Qt::Uninitialized);
    for (;;) {
        const qint64 size = from.read(buffer.data(), buffer.size());
        if (size <= 0)
            return size == 0;
        if ((budget -= size) < 0 || to.write(buffer.constData(), size) != size)
            return false;
    }
}

void unpack(const QString& path, const QDir& folder)
{
    QuaZip zip(path);
    const auto damaged = [&] { return InvalidError(Tr::tr("%1 is damaged: it cannot be unpacked.").arg(path)); };
    if (!zip.open(QuaZip::mdUnzip) || zip.getEntriesCount() > mostEntries)
        throw damaged();
    qint64 budget = std::max(alwaysUnpacked, QFileInfo(path).size() * mostPacking);
    for (bool more = zip.goToFirstFile(); more; more = zip.goToNextFile()) {
        const QString name = zip.getCurrentFileName();
        const QString place = QDir::cleanPath(folder.absoluteFilePath(name));
        if (name.endsWith(u'/'))
            continue;
        if (!place.startsWith(folder.absolutePath() + u'/'))
            throw InvalidError(
                ErrorCode::MalformedFile,
                Tr::tr("%1 holds a file that would land outside its folder: %2").arg(path, quotedValue(name)));
        QuaZipFile entry(&zip);
        QFile file(place);
        if (!entry.open(QIODevice::ReadOnly) || !folder.mkpath(QFileInfo(place).path()) ||
            !file.open(QIODevice::NewOnly))
            throw damaged();
        const bool copied = copyAll(entry, file, budget) && file.flush();
        if (budget < 0)
            throw InvalidError(ErrorCode::LimitExceeded,
                               Tr::tr("%1 unpacks to more than the limit of %2 times its size.")
                                   .arg(path, QString::number(mostPacking)));
        if (file.error() != QFile::NoError)
            throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(place, writeError(file)));
        entry.close(); // This checks the checksum.
        if (!copied || entry.getZipError() != UNZ_OK)
            throw damaged();
    }
    if (zip.getZipError() != UNZ_OK)
        throw damaged();
}

bool pack(QuaZip& zip, const BundleEntry& entry)
{
    QFile file(entry.path);
    QBuffer contents;
    contents.setData(entry.contents);
    QIODevice& from = entry.path.isEmpty() ? static_cast<QIODevice&>(contents) : file;
    if (!from.open(QIODevice::ReadOnly))
        throw Error(ErrorCode::FileError, Tr::tr("Cannot read %1: %2").arg(entry.path, from.errorString()));
    QuaZipFile packed(&zip);
    qint64 budget = std::numeric_limits<qint64>::max();
    if (!packed.open(QIODevice::WriteOnly, QuaZipNewInfo(entry.name), nullptr, 0, Z_DEFLATED, Z_BEST_SPEED) ||
        !copyAll(from, packed, budget))
        return false;
    packed.close();
    return packed.getZipError() == ZIP_OK;
}

} // namespace

OpenedJob openJob(const QString& path)
{
    // Peeking would eat the start of a job that comes through a pipe.
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly) || file.read(2) != "PK")
        return {loadJob(path), QFileInfo(path).absoluteDir(), nullptr};
    auto unpacked = std::make_shared<ScratchFolder>();
    const QDir folder(unpacked->path());
    unpack(path, folder);
    if (!folder.exists(bundledJobName))
        throw InvalidError(ErrorCode::MalformedFile,
                           Tr::tr("%1 is neither a job nor a bundle: it holds no %2.").arg(path, bundledJobName));
    Job job = loadJob(folder.filePath(bundledJobName));
    requireOutputsInside(job);
    forEachInputFile(job, [&](const Step& /*step*/, QString& name) {
        name = QDir(literalSetting(folder.absolutePath())).filePath(name);
    });
    return {job, QFileInfo(path).absoluteDir(), unpacked};
}

void requireOutputsInside(const Job& job)
{
    // What the user gives is their own choice. What a server or an earlier step gives cannot be known yet.
    QMap<QString, QString> given;
    for (const QString& name : unsetParameters(job, {}))
        given[name] = name;
    const Parameters known = knownParameters(job, given);
    const auto staysInside = [&](const QString& output) {
        try {
            const QString path = QDir::cleanPath(substitute(output, known));
            return QDir::isRelativePath(path) && !path.split(u'/').contains(u"..");
        } catch (const InvalidError&) {
            return false;
        }
    };
    for (const Step& step : job.steps) {
        if (!staysInside(step.output))
            throw InvalidError(Tr::tr("A bundle may write only inside its own folder, and the output %1 could lead "
                                      "outside it.")
                                   .arg(quotedValue(step.output)));
    }
}

void forEachInputFile(Job& job, const std::function<void(const Step&, QString&)>& visit)
{
    QStringList outputs;
    for (Step& step : job.steps) {
        for (QString* file : {&step.source.file, &step.reference.file}) {
            if (!file->isEmpty() && *file != u"-" && !outputs.contains(QDir::cleanPath(*file)))
                visit(step, *file);
        }
        outputs << QDir::cleanPath(step.output);
    }
}

void writeBundle(const QString& path, const std::vector<BundleEntry>& entries)
{
    QSaveFile file(path);
    QuaZip zip(&file);
    zip.setAutoClose(false);
    zip.setZip64Enabled(true);
    zip.setUtf8Enabled(true);
    bool written = file.open(QIODevice::WriteOnly) && file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
                   zip.open(QuaZip::mdCreate);
    for (const BundleEntry& entry : entries)
        written = written && pack(zip, entry);
    if (zip.isOpen())
        zip.close();
    if (!written || zip.getZipError() != ZIP_OK || !file.flush() || !file.commit())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(path, file.errorString()));
    platform::syncFolder(QFileInfo(path).absolutePath());
}

} // namespace mergedesk
