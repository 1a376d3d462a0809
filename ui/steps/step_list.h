#pragma once

#include "document/job_document.h"
#include "widgets/item_list.h"

#include <QPointer>

class QMenu;

namespace mergedesk {

/// The steps of the job in front.
class StepList : public ItemList {
    Q_OBJECT
public:
    StepList();

    /// Null while no job is in front.
    void setDocument(JobDocument* document);
    /// Offers each type of step.
    QMenu* addMenu() const { return m_addMenu; }

signals:
    void pairingAsked();

private:
    void addStep(StepType type);
    void addContextActions();
    void refresh();

    QPointer<JobDocument> m_document;
    QMenu* m_addMenu;
};

} // namespace mergedesk
