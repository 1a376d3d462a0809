#include "unit/model/merge_model.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace model {
namespace {

Text folded(const Case& given, std::size_t column, Text text)
{
    while (given.padsText && text && text->endsWith(' '))
        text->chop(1);
    return text && given.columns[column].type == Type::AnyCaseText ? text->toLower() : text;
}

bool passes(const std::optional<Filter>& filter, const Row& source, const Row& target)
{
    if (!filter)
        return true;
    const Text& value = (filter->onTarget ? target : source)[filter->column];
    return value && value != filter->unlike;
}

/// One row of the table, on its way from one state to another.
struct Change {
    /// The source row that asks for it, if any.
    std::optional<qsizetype> cause;
    std::optional<Row> before;
    std::optional<Row> after;
    bool due = false;

    const std::optional<Row>& end() const { return due ? after : before; }
};

class Merger {
public:
    explicit Merger(const Case& given) : m_given(given), m_key(keyColumns(given))
    {
        for (const Row& row : given.table)
            m_rows.push_back({.before = row});
    }

    Result run()
    {
        for (qsizetype row = 0; row < std::ssize(m_given.source); ++row)
            m_result.outcomes << judge(row);
        if (m_given.deletes)
            findMissing();
        failEach([&](const Change& row) { return row.after ? !keepsRules(m_given, *row.after) : isHeld(row); });
        applyUniqueRules();

        m_result.guarded = m_result.guarded || std::ranges::any_of(m_rows, [&](const Change& row) {
                               return row.due && !row.after && hasChildren(row);
                           });
        const bool anyFailed = m_result.held > 0 || m_result.outcomes.contains("failed");
        const bool stops = m_result.guarded || (anyFailed && m_given.onError == "stop");
        m_result.exitCode = stops ? 1 : anyFailed && m_given.onError == "route" ? 3 : 0;
        for (const Change& row : m_rows) {
            if (const std::optional<Row>& kept = stops ? row.before : row.end())
                m_result.table.push_back(*kept);
        }
        return m_result;
    }

private:
    bool keyIsReadable(const SourceRow& row) const
    {
        return std::ranges::all_of(m_key, [&](std::size_t column) {
            return !row.cells[column].bad && (row.cells[column].value || !m_given.columns[column].required);
        });
    }

    /// Its whole key is NULL, and so is nobody's.
    bool isKeyless(const Row& row) const
    {
        return m_given.nullKey != "match" &&
               std::ranges::none_of(m_key, [&](std::size_t at) { return row[at].has_value(); });
    }

    bool lacksKey(const SourceRow& row) const
    {
        return !keyIsReadable(row) || (m_given.nullKey == "fail" && isKeyless(valuesOf(row)));
    }

    /// Picks the source rows that have this row's key.
    auto hasKeyOf(Row row) const
    {
        return [this, row = std::move(row)](const SourceRow& other) {
            return keyIsReadable(other) && !isKeyless(row) && alike(m_given, m_key, row, valuesOf(other));
        };
    }

    QString judge(qsizetype number)
    {
        const auto row = m_given.source.begin() + number;
        const bool earlier = std::any_of(m_given.source.begin(), row, hasKeyOf(valuesOf(*row)));
        const bool later = std::any_of(row + 1, m_given.source.end(), hasKeyOf(valuesOf(*row)));
        if (row->flag == "identical" && keyIsReadable(*row))
            return "skipped";
        if (lacksKey(*row) || std::ranges::any_of(row->cells, &Given::bad) || row->flag == "odd" ||
            (m_given.duplicates == "fail" && (earlier || later)))
            return "failed";
        if (m_given.duplicates == "first" ? earlier : later)
            return "skipped";

        std::vector<Change*> matches;
        for (Change& old : m_rows) {
            if (old.before && hasKeyOf(*old.before)(*row))
                matches.push_back(&old);
        }
        if (matches.empty() && m_given.flagged && row->flag != "new")
            return m_given.flagsMustMatch ? "failed" : "skipped";
        if (matches.empty())
            return insert(number);
        if (row->flag == "new" || (matches.size() > 1 && !m_given.updatesAllMatches))
            return "failed";
        if (row->flag != "deleted")
            return update(number, matches);
        for (Change* old : matches)
            *old = {number, old->before, std::nullopt, true};
        return "deleted";
    }

    bool brings(const SourceRow& row, std::size_t column) const
    {
        return !row.cells[column].absent && (row.cells[column].value || !m_given.columns[column].keptOnNull);
    }

    QString insert(qsizetype number)
    {
        const SourceRow& row = m_given.source[number];
        if (!m_given.inserts || !passes(m_given.insertFilter, valuesOf(row), {}))
            return "skipped";
        Row made;
        for (const Column& column : m_given.columns)
            made.push_back(column.inserted && brings(row, made.size()) ? row.cells[made.size()].value
                                                                       : column.fallback);
        m_rows.push_back({number, std::nullopt, made, true});
        return "inserted";
    }

    QString update(qsizetype number, const std::vector<Change*>& matches)
    {
        const SourceRow& row = m_given.source[number];
        QString outcome = "unchanged";
        for (Change* old : matches) {
            const Row before = old->before.value_or(Row());
            Row after = before;
            bool differs = false;
            for (std::size_t column = m_given.keys; column < after.size(); ++column) {
                if (m_given.columns[column].updated && brings(row, column))
                    after[column] = row.cells[column].value;
                differs = differs || (m_given.columns[column].compared && after[column] != before[column]);
            }
            if (differs && m_given.updates && passes(m_given.updateFilter, valuesOf(row), before)) {
                *old = {number, before, after, true};
                outcome = "updated";
            } else if (differs && outcome == "unchanged") {
                outcome = "skipped";
            }
        }
        return outcome;
    }

    void findMissing()
    {
        int inScope = 0;
        for (Change& row : m_rows) {
            if (!row.before || !passes(m_given.deleteFilter, {}, *row.before))
                continue;
            ++inScope;
            if (std::ranges::none_of(m_given.source, hasKeyOf(*row.before))) {
                row.due = true;
                ++m_result.missing;
            }
        }
        m_result.guarded = m_result.missing * 100 > m_given.maxPercent * inScope ||
                           std::ranges::any_of(m_given.source, [&](const auto& row) { return lacksKey(row); });
    }

    bool hasChildren(const Change& row) const
    {
        return std::ranges::any_of(m_given.children, [&](const Row& child) {
            return row.before && alike(m_given, m_key, child, *row.before);
        });
    }

    bool isHeld(const Change& row) const { return !m_given.childrenCascade && hasChildren(row); }

    /// Judges all the changes that are due, and then drops those that break the rule. Returns whether any did.
    template <typename Rule>
    bool failEach(const Rule& breaks)
    {
        std::vector<Change*> broken;
        for (Change& row : m_rows) {
            if (row.due && breaks(row))
                broken.push_back(&row);
        }
        for (Change* row : broken) {
            const std::optional<qsizetype> cause = row->cause;
            for (Change& other : m_rows)
                other.due = other.due && &other != row && (!cause || other.cause != cause);
            if (cause) {
                m_result.outcomes[*cause] = "failed";
            } else {
                --m_result.missing;
                ++m_result.held;
            }
        }
        return !broken.empty();
    }

    bool clash(const std::optional<Row>& one, const std::optional<Row>& other) const
    {
        return one && other && collide(m_given, m_given.unique, *one, *other);
    }

    /// The updated row that now holds the unique value which this one is to get.
    const Change* awaited(const Change& row) const
    {
        const auto found = std::ranges::find_if(m_rows, [&](const Change& other) {
            return &other != &row && other.due && other.after && clash(row.after, other.before);
        });
        return found == m_rows.end() ? nullptr : &*found;
    }

    void applyUniqueRules()
    {
        m_result.orderMatters =
            std::ranges::any_of(m_rows, [&](const Change& row) { return row.due && awaited(row) != nullptr; });
        const auto isTaken = [&](const Change& row) {
            return !clash(row.after, row.before) && std::ranges::any_of(m_rows, [&](const Change& other) {
                return &other != &row && clash(row.after, other.end());
            });
        };
        // These servers check each row as it is written, so rows that wait for each other can never be.
        const auto isInRing = [&](const Change& row) {
            std::set<const Change*> seen;
            const Change* next = awaited(row);
            while (next != nullptr && next != &row && seen.insert(next).second)
                next = awaited(*next);
            return next == &row;
        };
        while (failEach(isTaken) || failEach(isInRing)) {
        }
    }

    const Case& m_given;
    std::vector<std::size_t> m_key;
    std::vector<Change> m_rows;
    Result m_result;
};

} // namespace

std::vector<std::size_t> keyColumns(const Case& given)
{
    std::vector<std::size_t> columns(given.keys);
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

bool alike(const Case& given, const std::vector<std::size_t>& columns, const Row& one, const Row& other)
{
    return std::ranges::all_of(
        columns, [&](std::size_t at) { return folded(given, at, one[at]) == folded(given, at, other[at]); });
}

bool collide(const Case& given, const std::vector<std::size_t>& columns, const Row& one, const Row& other)
{
    return !columns.empty() && alike(given, columns, one, other) &&
           std::ranges::all_of(columns, [&](std::size_t at) { return one[at].has_value(); });
}

bool keepsRules(const Case& given, const Row& row)
{
    for (std::size_t at = 0; at < row.size(); ++at) {
        const Column& column = given.columns[at];
        const auto isValue = [&](const Text& text) { return folded(given, at, text) == folded(given, at, row[at]); };
        if (row[at] ? isValue(column.forbidden) || (column.parents && std::ranges::none_of(*column.parents, isValue))
                    : column.required)
            return false;
    }
    return given.oneOf.empty() || std::ranges::any_of(given.oneOf, [&](std::size_t at) { return row[at].has_value(); });
}

Row valuesOf(const SourceRow& row)
{
    Row values;
    for (const Given& cell : row.cells)
        values.push_back(cell.value);
    return values;
}

Result merge(const Case& given)
{
    return Merger(given).run();
}

} // namespace model
