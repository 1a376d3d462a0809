#pragma once

#include "results/outcome.h"

#include <QColor>

namespace mergedesk {

/// Whether the rows are those of a Compare, or of a real run.
enum class Tense : std::uint8_t { Planned, Past };

/// Shown with each outcome, so that colour is never the only sign.
QString outcomeSymbol(Outcome outcome);
/// The symbol and a name: "+ To insert", or "+ Inserted".
QString outcomeLabel(Outcome outcome, Tense tense);
QColor outcomeColor(Outcome outcome);
/// The outcome's colour as a pale background.
QColor outcomeTint(Outcome outcome, double share);

} // namespace mergedesk
