#include "results/step_results.h"

#include <algorithm>

namespace mergedesk {

QString ResultRow::reason() const
{
    QStringList messages;
    for (const Diagnostic& diagnostic : diagnostics)
        messages << diagnostic.message();
    messages.removeDuplicates(); // A failed lookup gives each of its outputs the same text.
    return joinSentences(messages);
}

bool ResultRow::concerns(const QString& column) const
{
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) { return each.columns.contains(column); });
}

} // namespace mergedesk
