#include "source/header.h"

#include "values/ascii.h"
#include "values/error.h"
#include "values/field_names.h"
#include "values/names.h"

#include <QHash>
#include <QSet>

#include <map>
#include <span>

namespace mergedesk {
namespace {

qsizetype commonestWidth(const std::vector<SampleRow>& rows)
{
    std::map<qsizetype, int, std::greater<>> counts;
    for (const SampleRow& row : rows)
        ++counts[row.width()];
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

qsizetype filledCells(const SampleRow& row)
{
    return std::ranges::count_if(row.cells, [](const QString& cell) { return !cell.trimmed().isEmpty(); });
}

/// Titles are much narrower than the table, or a little narrower and set apart from it by a blank line.
std::size_t firstAfterTitles(const std::vector<SampleRow>& rows)
{
    constexpr std::size_t mostSetApart = 8;
    std::size_t first = 0;
    qsizetype widest = 0;
    for (std::size_t index = 1; index < std::min(rows.size(), mostSetApart); ++index) {
        widest = std::max(widest, rows[index - 1].width());
        if (rows[index].line > rows[index - 1].line + 1 && filledCells(rows[index]) > widest)
            first = index;
    }
    const qsizetype usual = commonestWidth(rows);
    for (std::size_t index = first; index + 1 < rows.size(); ++index) {
        const bool lone =
            filledCells(rows[index]) == 1 && filledCells(rows[index + 1]) > 1 && rows[index].width() < usual;
        if (!lone && rows[index].width() * 2 > usual)
            return index;
    }
    return rows.size() - 1;
}

qsizetype countMatches(const SampleRow& row, const QSet<QString>& looseNames)
{
    QSet<QString> found;
    for (const QString& cell : row.cells) {
        if (const QString name = looseName(cell.left(200)); looseNames.contains(name))
            found << name;
    }
    return found.size();
}

/// Whether it has several names, and most of the rows below it have several cells.
bool startsATable(const std::vector<SampleRow>& rows, std::size_t index)
{
    const std::span below = std::span(rows).subspan(index + 1);
    return filledCells(rows[index]) > 1 && 2 * std::ranges::count_if(below, [](const SampleRow& row) {
                                               return row.cells.size() > 1;
                                           }) > std::ssize(below);
}

} // namespace

qsizetype SampleRow::width() const
{
    qsizetype width = cells.size();
    while (width > 0 && cells[width - 1].trimmed().isEmpty())
        --width;
    return width;
}

HeaderPlace findHeader(const std::vector<SampleRow>& rows, const QStringList& hints)
{
    QSet<QString> names;
    for (const QString& hint : hints)
        names << looseName(hint);
    HeaderPlace best{firstAfterTitles(rows), 0};
    for (std::size_t index = 0; index < rows.size() && !names.isEmpty(); ++index) {
        const qsizetype matches = countMatches(rows[index], names);
        // A title may happen to be a column's name.
        const bool beatsTitle =
            matches == 1 && best.matches == 1 && filledCells(rows[best.index]) == 1 && startsATable(rows, index);
        if (matches > best.matches || beatsTitle)
            best = {index, matches};
    }
    return best;
}

std::vector<Field> headerFields(const SampleRow& header, qsizetype width, const QStringList& hints)
{
    QStringList names;
    QHash<QString, QStringList> alike;
    for (qsizetype index = 0; index < width; ++index) {
        names << header.cells.value(index).trimmed();
        alike[names.last().toCaseFolded()] << names.last();
    }
    std::vector<Field> fields;
    for (qsizetype index = 0; index < width; ++index) {
        const QString& name = names[index];
        const QString byPlace = QStringLiteral("column") + QString::number(index + 1);
        const QStringList twins = alike.value(name.toCaseFolded());
        // Only a job that names both can mean two columns that differ in case alone.
        const auto isNamed = [&](const QString& twin) { return hints.contains(twin) && twins.count(twin) == 1; };
        if (name.isEmpty())
            fields.push_back({alike.contains(byPlace) ? repeatedName(byPlace, index) : byPlace, {}});
        else
            fields.push_back(
                {twins.size() == 1 || std::ranges::all_of(twins, isNamed) ? name : repeatedName(name, index), {}});
    }
    return fields;
}

QStringList headerNotices(const std::vector<SampleRow>& rows, HeaderPlace header, const QStringList& hints,
                          const InputFile& file)
{
    const QString line = QString::number(rows[header.index].line);
    QStringList notices;
    if (header.index > 0)
        notices << withAdvice(
            Tr::tr("%1: Row %2 is taken as the header, and the rows above it are ignored.").arg(file.name(), line),
            Remedy::HeaderRow);
    if (header.matches == 0 && !hints.isEmpty())
        notices << withAdvice(
            Tr::tr("%1: Row %2, taken as the header, has none of the wanted names.").arg(file.name(), line),
            Remedy::MapFields);
    return notices;
}

bool isBlank(const Batch& rows, std::size_t row, std::size_t first, std::size_t end)
{
    for (std::size_t column = first; column < end; ++column) {
        if (!trimmed(rows.at(row, column).text).empty())
            return false;
    }
    return true;
}

} // namespace mergedesk
