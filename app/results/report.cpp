#include "results/report.h"

#include "values/error.h"

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

namespace mergedesk {
namespace {

using Summary = nlohmann::ordered_json;

Summary textOrNull(const QString& text)
{
    return text.isEmpty() ? Summary() : Summary(text.toStdString());
}

Summary stepSummary(const StepReport& step)
{
    const Counts& counts = step.counts;
    Summary json{{"name", step.name.toStdString()},
                 {"read", counts.read},
                 {"inserted", counts.inserted},
                 {"updated", counts.updated},
                 {"unchanged", counts.unchanged},
                 {"deleted", counts.deleted},
                 {"skipped", counts.skipped},
                 {"failed", counts.failed},
                 {"notWritten", counts.notWritten},
                 {"matched", counts.matched},
                 {"merged", counts.merged()},
                 {"sql", step.sql.toStdString()},
                 {"seconds", std::round(step.seconds * 1000) / 1000},
                 {"error", textOrNull(step.error)},
                 {"errorCode", textOrNull(errorKey(step.errorCode))}};
    if (counts.done > 0)
        json["done"] = counts.done;
    if (counts.unknown > 0)
        json["unknown"] = counts.unknown;
    for (const auto& [flag, rows] : step.flags)
        json["flags"][flag.toStdString()] = rows;
    if (step.disabled)
        json["disabled"] = true;
    for (const StatementResult& statement : step.statements)
        json["statements"].push_back({{"sql", statement.sql.toStdString()}, {"rows", statement.rows}});
    return json;
}

} // namespace

QLatin1String statusKey(Status status)
{
    static constexpr std::array keys{"committed", "dry-run", "rolled-back", "invalid", "partial", "unknown"};
    return QLatin1String(keys.at(std::size_t(status)));
}

Counts Report::total() const
{
    Counts sum;
    for (const StepReport& step : steps)
        sum += step.counts;
    return sum;
}

void Report::setError(const Diagnostic& diagnostic)
{
    error = diagnostic.message();
    errorCode = diagnostic.code;
    serverError = diagnostic.server;
}

Report refusedReport(const Error& error)
{
    const bool invalid = dynamic_cast<const InvalidError*>(&error) != nullptr;
    Report report{.status = invalid ? Status::Invalid : Status::RolledBack, .exitCode = invalid ? 2 : 1};
    report.setError(error.diagnostic());
    return report;
}

QString statusLine(const Report& report)
{
    if (report.dryRun)
        return report.error.isEmpty() ? Tr::tr("Dry run: nothing was written.")
                                      : Tr::tr("Dry run: the real run would stop. Nothing was written.");
    switch (report.status) {
    case Status::Committed:
        return report.total().failed > 0 ? Tr::tr("Committed, without the failed rows.") : Tr::tr("Committed.");
    case Status::Partial:
        return Tr::tr("Stopped part way: some rows are committed.");
    case Status::Unknown:
        return Tr::tr("It is not known whether the commit went through.");
    default:
        return Tr::tr("Nothing was written.");
    }
}

QByteArray summaryJson(const Report& report)
{
    Summary json{{"status", statusKey(report.status).data()},
                 {"dryRun", report.dryRun},
                 {"error", textOrNull(report.error)},
                 {"errorCode", textOrNull(errorKey(report.errorCode))},
                 {"notices", Summary::array()},
                 {"steps", Summary::array()}};
    if (const ServerDetails& server = report.serverError; server != ServerDetails()) {
        json["serverError"] = {{"sqlState", textOrNull(server.sqlState)},
                               {"number", server.number == 0 ? Summary() : Summary(server.number)},
                               {"statement", textOrNull(server.statement)}};
    }
    if (!report.undoFile.isEmpty())
        json["undoFile"] = report.undoFile.toStdString();
    for (const QString& notice : report.notices)
        json["notices"].push_back(notice.toStdString());
    for (const StepReport& step : report.steps)
        json["steps"].push_back(stepSummary(step));
    return QByteArray::fromStdString(json.dump(2) + '\n');
}

} // namespace mergedesk
