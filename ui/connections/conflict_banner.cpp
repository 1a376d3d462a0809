#include "connections/conflict_banner.h"

#include "document/job_document.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"

namespace mergedesk {

ConflictBanner::ConflictBanner(JobDocument& document) : Banner("conflict"), m_document(document)
{
    QPushButton* keep = pushButton("keepOwnConnection", tr("Keep the job's URL"), [this] { keepOwn(); });
    keep->setToolTip(tr("Gives the job's connection another name"));
    add(keep);
    connect(&document, &JobDocument::changed, this, &ConflictBanner::refresh);
    refresh();
}

void ConflictBanner::refresh()
{
    const std::optional<ConnectionConflict> conflict = m_document.conflict();
    if (!conflict)
        return clear();
    say(Failure, conflict->text(),
        {tr("Use the saved connection"), [this, found = *conflict] { m_document.useSavedConnection(found); }});
}

void ConflictBanner::keepOwn()
{
    try {
        if (const std::optional<ConnectionConflict> conflict = m_document.conflict())
            m_document.keepOwnConnection(*conflict);
    } catch (const InvalidError& error) {
        tellUser(this, tr("The connection cannot be renamed here."), error.message());
    }
}

} // namespace mergedesk
