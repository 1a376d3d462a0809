#include "outcomes/outcome_looks.h"

#include "widgets/theme.h"

namespace mergedesk {

QString outcomeSymbol(Outcome outcome)
{
    static constexpr std::array<char16_t, outcomeCount> symbols{u'+', u'~', u'=', u'−', u'»', u'✕', u'○', u'✓', u'?'};
    return QChar(symbols.at(std::size_t(outcome)));
}

QString outcomeLabel(Outcome outcome, Tense tense)
{
    return outcomeSymbol(outcome) + u' ' + outcomeName(outcome, tense == Tense::Planned);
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
