#include "cli/summary.h"

#include "system/language.h"
#include "values/error.h"

#include <QLocale>

namespace mergedesk {

QString stepLine(const StepReport& step)
{
    if (step.disabled)
        return Tr::tr("%1: disabled").arg(step.name);
    const Counts& counts = step.counts;
    const std::vector<std::pair<QString, std::int64_t>> outcomes{
        {Tr::tr("%1 inserted"), counts.inserted},
        {Tr::tr("%1 updated"), counts.updated},
        {Tr::tr("%1 unchanged"), counts.unchanged},
        {Tr::tr("%1 deleted"), counts.deleted},
        {Tr::tr("%1 done"), step.flags.empty() ? counts.done : 0},
        {Tr::tr("%1 skipped"), counts.skipped},
        {Tr::tr("%1 failed"), counts.failed},
        {Tr::tr("%1 not written"), counts.notWritten},
        {Tr::tr("%1 unknown"), counts.unknown}};
    QStringList parts;
    if (step.rows)
        parts << Tr::tr("%1 read").arg(numberText(counts.read));
    for (const auto& [flag, rows] : step.flags)
        parts << numberText(rows) + u' ' + flag;
    for (const auto& [words, rows] : outcomes) {
        if (rows > 0)
            parts << words.arg(numberText(rows));
    }
    QString line = step.name + (parts.isEmpty() ? QString() : ": " + parts.join(u", ")) +
                   Tr::tr(" (%1 s)").arg(QLocale().toString(step.seconds, 'f', 2));
    for (std::size_t i = 0; i < step.statements.size(); ++i)
        line +=
            "\n  " + Tr::tr("statement %1, rows: %2").arg(QString::number(i + 1), numberText(step.statements[i].rows));
    return line;
}

QStringList failureLines(const StepReport& step, std::int64_t limit)
{
    QStringList lines;
    for (const ResultRow& row : step.rows ? step.rows->page({Outcome::Failed}, 0, limit) : std::vector<ResultRow>()) {
        const QString place = row.row == 0 ? Tr::tr("target row")
                              : row.line == 0
                                  ? Tr::tr("row %1").arg(row.row)
                                  : Tr::tr("row %1 (line %2)").arg(QString::number(row.row), QString::number(row.line));
        lines << "  " + place + ": " + row.reason().replace(u'\n', u' ');
    }
    if (step.counts.failed > limit)
        lines << "  " + Tr::tr("and %1 more; --rows FILE lists them all").arg(numberText(step.counts.failed - limit));
    return lines;
}

} // namespace mergedesk
