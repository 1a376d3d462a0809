#pragma once

#include "results/outcome.h"

#include <QColor>

namespace mergedesk {

/// A symbol and a name, so that colour is never the only sign: "+ Inserted".
QString outcomeLabel(Outcome outcome);
/// As outcomeLabel(), for rows that are not written yet.
QString plannedLabel(Outcome outcome);
QColor outcomeColor(Outcome outcome);
/// To lie behind text.
QColor outcomeTint(Outcome outcome, double share);

} // namespace mergedesk
