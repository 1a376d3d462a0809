#pragma once

#include "widgets/banner.h"

namespace mergedesk {

class JobDocument;

/// Shows while a job's connection differs from the saved one of its name, and lets the user choose between them.
class ConflictBanner : public Banner {
    Q_OBJECT
public:
    explicit ConflictBanner(JobDocument& document);

private:
    void refresh();
    void keepOwn();

    JobDocument& m_document;
};

} // namespace mergedesk
