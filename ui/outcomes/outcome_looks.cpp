#include "outcomes/outcome_looks.h"

#include "values/error.h"
#include "widgets/theme.h"

namespace mergedesk {

QString outcomeLabel(Outcome outcome)
{
    const std::array<QString, outcomeCount> labels{
        "+ " + Tr::tr("Inserted"),    "~ " + Tr::tr("Updated"), "= " + Tr::tr("Unchanged"),
        "− " + Tr::tr("Deleted"),     "» " + Tr::tr("Skipped"), "✕ " + Tr::tr("Failed"),
        "○ " + Tr::tr("Not written"), "✓ " + Tr::tr("Done"),    "? " + Tr::tr("Unknown")};
    return labels.at(std::size_t(outcome));
}

QString plannedLabel(Outcome outcome)
{
    const QString symbol = outcomeLabel(outcome).left(2);
    switch (outcome) {
    case Outcome::Inserted:
        return symbol + Tr::tr("To insert");
    case Outcome::Updated:
        return symbol + Tr::tr("To update");
    case Outcome::Deleted:
        return symbol + Tr::tr("To delete");
    default:
        return outcomeLabel(outcome);
    }
}

QColor outcomeColor(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Inserted:
        return colors().green;
    case Outcome::Updated:
        return colors().amber;
    case Outcome::Deleted:
        return colors().purple;
    case Outcome::Failed:
        return colors().red;
    default:
        return colors().muted;
    }
}

QColor outcomeTint(Outcome outcome, double share)
{

    return tint(outcome == Outcome::Updated ? colors().yellow : outcomeColor(outcome), share);
}

} // namespace mergedesk
