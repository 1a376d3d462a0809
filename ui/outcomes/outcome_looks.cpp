#include "outcomes/outcome_looks.h"

#include "values/error.h"
#include "widgets/theme.h"

namespace mergedesk {

QString outcomeSymbol(Outcome outcome)
{
    static constexpr std::array<char16_t, outcomeCount> symbols{u'+', u'~', u'=', u'−', u'»', u'✕', u'○', u'✓', u'?'};
    return QChar(symbols.at(std::size_t(outcome)));
}

QString outcomeLabel(Outcome outcome, Tense tense)
{
    const bool planned = tense == Tense::Planned;
    const std::array<QString, outcomeCount> names{planned ? Tr::tr("To insert") : Tr::tr("Inserted"),
                                                  planned ? Tr::tr("To update") : Tr::tr("Updated"),
                                                  Tr::tr("Unchanged"),
                                                  planned ? Tr::tr("To delete") : Tr::tr("Deleted"),
                                                  Tr::tr("Skipped"),
                                                  Tr::tr("Failed"),
                                                  Tr::tr("Not written"),
                                                  Tr::tr("Done"),
                                                  Tr::tr("Unknown")};
    return outcomeSymbol(outcome) + u' ' + names.at(std::size_t(outcome));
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
