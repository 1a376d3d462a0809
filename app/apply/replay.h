#pragma once

#include "db/session.h"

#include <QHash>
#include <QSet>

// On some servers a refused row ends the whole transaction. The run then starts again, knowing more.

namespace mergedesk {

/// What earlier tries of a step found out. Rows are known by their values here, since a table's rows may come in
/// another order next time.
struct ReplayMemory {
    /// Some write has ended the transaction, so rows are now written in small groups.
    bool careful = false;
    /// These were in a group that did, so each is now written alone.
    QSet<QString> suspects;
    QHash<QString, Diagnostic> refused;
};

/// The transaction is lost, and the memory has learnt from it, so another try of the run will get further.
class StartAgain : public TransactionLost {
public:
    using TransactionLost::TransactionLost;
};

} // namespace mergedesk
