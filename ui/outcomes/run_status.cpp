#include "outcomes/run_status.h"

#include "system/language.h"
#include "values/error.h"
#include "widgets/parts.h"

namespace mergedesk {

namespace {

/// `pattern` takes the rows inserted, updated and deleted.
QString countsText(const QString& pattern, const Counts& counts)
{
    const QString text =
        pattern.arg(numberText(counts.inserted), numberText(counts.updated), numberText(counts.deleted));
    return counts.failed == 0 ? text : text + u' ' + Tr::tr("Failed rows: %1.").arg(numberText(counts.failed));
}

} // namespace

QString reviewText(std::int64_t rows, std::int64_t values)
{
    return Tr::tr("Rows excluded: %1. Values edited: %2.").arg(numberText(rows), numberText(values));
}

std::pair<Banner::Kind, QString> runStatusOf(const Report& report, bool dryRun, bool merging)
{
    const Counts total = report.total();
    const bool flawed = total.failed > 0 ||
                        std::ranges::any_of(report.steps, [](const StepReport& step) { return !step.error.isEmpty(); });
    if (report.status == Status::Partial)
        return {Banner::Failure, Tr::tr("Only a part was committed. %1").arg(report.error)};
    if (report.status == Status::Unknown)
        return {Banner::Failure, Tr::tr("It is not known whether the changes were committed. %1").arg(report.error)};
    if (report.status == Status::Committed)
        return {flawed ? Banner::Warning : Banner::Success,
                merging || flawed || total.merged() > 0
                    ? countsText(Tr::tr("Committed: %1 inserted, %2 updated, %3 deleted."), total)
                    : Tr::tr("Committed.")};
    if (report.cancelled)
        return {Banner::Warning, Tr::tr("Cancelled. Nothing was written.")};
    if (!report.error.isEmpty())
        return {Banner::Failure, dryRun ? report.error : Tr::tr("Nothing was written. %1").arg(report.error)};
    if (total.merged() == 0 && !flawed && !merging)
        return {Banner::Note, Tr::tr("Checked, and nothing written yet.")};
    if (total.merged() == 0 && !flawed)
        return {Banner::Note, Tr::tr("Compared: no row needs to change.")};
    return {Banner::Note,
            countsText(Tr::tr("Nothing is written yet: %1 to insert, %2 to update, %3 to delete."), total)};
}

} // namespace mergedesk
