#include "diff/merge.h"

#include "plan/sql/classification.h"

#include <QLocale>

#include <algorithm>

namespace mergedesk {

QString Progress::text() const
{
    static const std::array words{
        QT_TRANSLATE_NOOP("mergedesk", "Connecting"), QT_TRANSLATE_NOOP("mergedesk", "Waiting for the lock"),
        QT_TRANSLATE_NOOP("mergedesk", "Reading"),    QT_TRANSLATE_NOOP("mergedesk", "Comparing"),
        QT_TRANSLATE_NOOP("mergedesk", "Checking"),   QT_TRANSLATE_NOOP("mergedesk", "Writing"),
        QT_TRANSLATE_NOOP("mergedesk", "Committing")};
    const QString word = Tr::tr(words.at(phase));
    return rows > 1 ? Tr::tr("%1: %2 rows").arg(word, QLocale().toString(qint64(rows))) : word;
}

void Merge::prepare() const
{
    for (const std::size_t index : shownColumns(plan)) {
        const PlannedColumn& planned = plan.columns[index];
        int field = -1;
        for (const std::optional<Operand>& operand : {planned.insert, planned.update, planned.key}) {
            if (operand && operand->staged >= 0)
                field = plan.staged[operand->staged].conversion.field;
        }
        const bool key = std::ranges::find(plan.locator, index) != plan.locator.end();
        results.addColumn({planned.column.name, planned.column.type, field, key, plan.updates() && planned.update});
    }
    session.create(plan.tempTables());
    if (plan.dialect->features().mayKeepWrites && session.access() == Access::Write &&
        (plan.table.hasTriggers || plan.table.isView || !plan.templates.isEmpty()))
        session.awaitAnswers();
}

} // namespace mergedesk
