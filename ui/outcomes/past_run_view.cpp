#include "outcomes/past_run_view.h"

#include "outcomes/results_view.h"
#include "outcomes/run_status.h"
#include "results/saved_results.h"
#include "system/language.h"
#include "widgets/parts.h"
#include "work/owned_report.h"

#include <QDesktopServices>
#include <QUrl>

namespace mergedesk {

PastRunView::PastRunView(const PastRun& run) : m_results(new ResultsView(nullptr, nullptr))
{
    auto* status = new Banner("pastStatus");
    auto* kept = new Banner("pastRows");
    stackIn(this, {status, kept, m_results})->setStretch(2, 1);
    setFocusProxy(m_results);
    m_results->say({}, tr("Reading…"));
    m_worker.ask(
        this,
        [path = run.resultsFile(), owner = m_worker.owner()] {
            return std::make_shared<const Report>(ownedBy(owner, loadResults(path)));
        },
        [this, status, kept, page = QUrl::fromLocalFile(run.reportFile())](const auto& answer) {
            if (!answer.value)
                return m_results->say(tr("The results cannot be read"), answer.error);
            const Report& report = **answer.value;
            const auto [kind, text] = runStatusOf(report, false, report.total().matched > 0);
            status->say(kind, text, {tr("Open the HTML report"), [page] { QDesktopServices::openUrl(page); }});
            for (const StepReport& step : report.steps) {
                for (std::size_t outcome = 0; outcome < outcomeCount; ++outcome) {
                    if (Outcome(outcome) != Outcome::Unchanged && step.counts.of(Outcome(outcome)) > mostSavedRows)
                        kept->say(
                            Banner::Note,
                            tr("History keeps the first %1 rows of each outcome.").arg(numberText(mostSavedRows)));
                }
            }
            m_results->showReport(*answer.value, 0);
        });
}

} // namespace mergedesk
