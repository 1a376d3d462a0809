#include "bundle/undo_file.h"
#include "fuzz/parts.h"
#include "fuzz/targets.h"
#include "job/job_file.h"

#include <QDirIterator>

namespace mergedesk::fuzz {
namespace {

/// The part without a name is the job.
Parts bundleParts(const QByteArray& input)
{
    Parts parts = partsOf(input);
    parts.insert(bundledJobName, parts.take({}));
    return parts;
}

QStringList entriesUnder(const QString& folder, QDir::Filters kinds)
{
    QStringList paths;
    for (QDirIterator entry(folder, kinds | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                            QDirIterator::Subdirectories);
         entry.hasNext();)
        paths << entry.next();
    paths.sort();
    return paths;
}

void checkUnpacked(const Parts& parts, const QString& folder)
{
    QByteArrayList wanted;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        if (!part.key().endsWith('/'))
            wanted << part.value();
    }
    QByteArrayList found;
    for (const QString& path : entriesUnder(folder, QDir::Files))
        found << bytesOf(path);
    std::ranges::sort(wanted);
    std::ranges::sort(found);
    promise(found == wanted, "A bundle's files are unpacked whole");
}

} // namespace

void bundleTarget(const QByteArray& input)
{
    const Parts parts = bundleParts(input);
    const QString path = scratchFile("in.zip", zipOf(parts));
    const QStringList before = entriesUnder(scratchFolder().path(), QDir::AllEntries);
    if (const auto opened = accepted([&] { return openJob(path); })) {
        checkUnpacked(parts, opened->unpacked->path());
        promise(opened->job.steps.size() == parseJob(parts[bundledJobName]).steps.size(), "It holds its own job");
    }
    promise(entriesUnder(scratchFolder().path(), QDir::AllEntries) == before, "A bundle leaves nothing behind");
}

void undoTarget(const QByteArray& input)
{
    const Parts parts = bundleParts(input);
    const QString path = scratchFile("in.undo", zipOf(parts));
    const auto undo = accepted([&] { return openUndo(path, input.size() % 2 == 0); });
    if (!undo)
        return;
    checkUnpacked(parts, undo->unpacked->path());
    promise(!undo->job.steps.empty(), "An undo does something");

    const QString copy = scratchFolder().filePath("out.undo");
    writeUndo(copy, undo->job, undo->manifest, {});
    const OpenedUndo again = openUndo(copy);
    promise(again.job == undo->job, "An undo's job is kept", jobJson(undo->job));
    promise(again.manifest.cautions == undo->manifest.cautions, "An undo's cautions are kept");
}

} // namespace mergedesk::fuzz
