#include "unit/model/merge_model.h"

#include <QMap>
#include <QRandomGenerator>

#include <algorithm>

namespace model {
namespace {

/// Few, so that rows meet.
struct Pool {
    QStringList values;
    /// Other ways for a file to write some of them.
    QMap<QString, QString> fieldFormats;
    /// What the column cannot hold, though a wider one of its kind can.
    QStringList tooWide;
    QStringList malformed;
};

const Pool& poolOf(Type type)
{
    static const QMap<Type, Pool> pools{
        {Type::Integer, {{"-1", "0", "1", "2", "3", "32767"}, {{"1", "+01"}, {"2", "2.0"}}, {"40000"}, {"x", "1.5"}}},
        {Type::Decimal,
         {{"-0.5", "0", "0.1", "1", "1.01", "999.99"}, {{"0.1", "0.10"}, {"1", "1E0"}}, {"1.005", "1000"}, {"x"}}},
        {Type::ExactText, {{"", "a", "A", "a ", "\\N", "é😀'", "1"}, {}, {"long"}, {}}},
        {Type::AnyCaseText, {{"a", "A", "a ", "b", "B", "c\"", "%"}, {}, {"long"}, {}}},
        {Type::Boolean, {{"0", "1"}, {{"0", "False"}, {"1", "TRUE"}}, {}, {"maybe"}}},
        {Type::Date,
         {{"1999-12-31", "2024-01-31", "2024-02-29", "9999-12-31"},
          {{"2024-01-31", "31-Jan-2024"}},
          {},
          {"2023-02-29"}}},
        {Type::Timestamp,
         {{"2024-01-31 00:00:00", "2024-01-31 13:45:00", "2024-01-31 13:45:00.25", "2024-03-31 02:30:00"},
          {{"2024-01-31 00:00:00", "2024-01-31"}, {"2024-01-31 13:45:00.25", "2024-01-31T13:45:00.250"}},
          {"2024-01-31 13:45:00.0001"},
          {"2024-01-31 25:00"}}}};
    return *pools.find(type);
}

class Maker {
public:
    Maker(quint32 seed, bool padsText) : m_random(seed), m_case{.padsText = padsText} {}

    Case make()
    {
        addColumns();
        addConstraints();
        fillTable();
        chooseSettings();
        fillSource();
        return m_case;
    }

private:
    std::size_t below(std::size_t limit) { return m_random.bounded(int(limit)); }
    bool chance(std::size_t percent) { return below(100) < percent; }
    QString pick(const QStringList& values) { return values[qsizetype(below(values.size()))]; }
    QString anyValue(const Column& column) { return pick(poolOf(column.type).values); }
    /// MySQL's catalog does not show other characters exactly, so a dry run says that it cannot predict their rule.
    QString asciiValue(const Column& column) { return anyValue(column).remove("é😀"); }
    std::size_t anyOtherColumn() { return m_case.keys + below(m_case.columns.size() - m_case.keys); }

    void addColumns()
    {
        m_case.keys = 1 + below(2);
        m_case.index = chance(50) ? Case::Primary : chance(50) ? Case::Unique : Case::NoIndex;
        m_case.columns.resize(m_case.keys + 1 + below(4));
        for (std::size_t at = 0; at < m_case.columns.size(); ++at) {
            Column& column = m_case.columns[at];
            const bool key = at < m_case.keys;
            column.type = Type(below(chance(50) ? 4 : 7));
            column.required = (key && m_case.index == Case::Primary) || chance(25);
            column.forbidden = chance(15) ? asciiValue(column) : Text();
            if (key)
                continue;
            column.fallback = chance(30) ? asciiValue(column) : Text();
            column.keptOnNull = chance(15);
            // The first is plain, so that there is always something to update.
            column.inserted = at == m_case.keys || chance(88);
            column.updated = at == m_case.keys || chance(80);
            column.compared = column.updated && (at == m_case.keys || chance(85));
            column.required = column.required && (column.inserted || column.fallback);
        }
    }

    void addConstraints()
    {
        if (chance(45))
            m_case.unique = {anyOtherColumn()};
        if (const std::size_t second = below(m_case.columns.size());
            !m_case.unique.empty() && second != m_case.unique[0] && chance(30))
            m_case.unique.push_back(second);
        if (chance(15))
            m_case.oneOf = {anyOtherColumn(), anyOtherColumn()};
        if (chance(70))
            return;
        const std::size_t at = below(m_case.columns.size());
        QStringList parents;
        for (const QString& value : poolOf(m_case.columns[at].type).values) {
            const auto isTwin = [&](const QString& other) {
                return alike(m_case, {at}, Row(at + 1, value), Row(at + 1, other));
            };
            if (chance(75) && std::ranges::none_of(parents, isTwin))
                parents << value;
        }
        m_case.columns[at].parents = parents;
    }

    Row randomRow(std::size_t nullsWhereRequired)
    {
        Row row;
        for (const Column& column : m_case.columns)
            row.push_back(chance(column.required ? nullsWhereRequired : 15) ? Text() : anyValue(column));
        return row;
    }

    void fillTable()
    {
        const std::vector<std::size_t> key = keyColumns(m_case);
        const bool isParent = m_case.index == Case::Primary && chance(30);
        m_case.childrenCascade = chance(25);
        for (std::size_t count = below(14); count > 0; --count) {
            const Row row = randomRow(0);
            const auto refuses = [&](const Row& old) {
                return collide(m_case, m_case.unique, old, row) ||
                       (m_case.index != Case::NoIndex && collide(m_case, key, old, row));
            };
            if (!keepsRules(m_case, row) || std::ranges::any_of(m_case.table, refuses))
                continue;
            m_case.table.push_back(row);
            if (isParent && chance(35))
                m_case.children.emplace_back(row.begin(), row.begin() + std::ssize(key));
        }
    }

    std::optional<Filter> randomFilter(bool onTarget)
    {
        const std::size_t at = below(m_case.columns.size());
        const Column& column = m_case.columns[at];
        if (chance(75) || (!onTarget && !(column.inserted && column.updated)))
            return std::nullopt;
        return Filter{at, column.isText() ? Text() : anyValue(column), onTarget};
    }

    void chooseSettings()
    {
        m_case.origin = chance(25) ? Case::Csv : Case::Origin(below(5));
        m_case.onError = pick({"stop", "route", "route", "discard"});
        m_case.duplicates = pick({"fail", "first", "last"});
        m_case.updatesAllMatches = m_case.unique.empty() && chance(40);
        m_case.inserts = chance(88);
        m_case.updates = !m_case.inserts || chance(88);
        m_case.deletes = chance(50);
        m_case.insertFilter = randomFilter(false);
        m_case.updateFilter = randomFilter(chance(50));
        m_case.deleteFilter = randomFilter(true);
        m_case.maxPercent = chance(20) ? 50 : 100;
        m_case.flagged = chance(15);
        m_case.flagsMustMatch = chance(50);
        m_case.commitSize = chance(10) ? int(1 + below(3)) : 0;
        m_case.asStatements = chance(35);
        m_case.nullKey = pick({"fail", "match", "match", "insert"});
        // Such rows would be combined, which has a test of its own.
        if (m_case.duplicates == "last" && (m_case.flagged || m_case.origin == Case::Documents ||
                                            std::ranges::any_of(m_case.columns, &Column::keptOnNull)))
            m_case.duplicates = "first";
    }

    /// The table's rows with a few changes, some of them twice, among new ones.
    std::vector<Row> sourceValues()
    {
        std::vector<Row> rows;
        for (const Row& old : m_case.table) {
            for (std::size_t copies = chance(25) ? 0 : chance(90) ? 1 : 2; copies > 0; --copies) {
                const std::size_t at = below(old.size());
                rows.push_back(old);
                if (chance(45))
                    rows.back()[at] = randomRow(10)[at];
            }
        }
        for (std::size_t swaps = rows.empty() || m_case.unique.empty() ? 0 : below(3); swaps > 0; --swaps) {
            const std::size_t one = below(rows.size());
            std::swap(rows[one][m_case.unique[0]], rows[below(rows.size())][m_case.unique[0]]);
        }
        for (std::size_t count = below(5); count > 0; --count)
            rows.push_back(randomRow(2));
        // std::shuffle may differ between libraries, and a seed must name one case.
        for (std::size_t at = 1; at < rows.size(); ++at)
            std::swap(rows[at], rows[below(at + 1)]);
        return rows;
    }

    Given givenAs(const Text& value, std::size_t at, bool mayBeBad)
    {
        const Pool& pool = poolOf(m_case.columns[at].type);
        const bool key = at < m_case.keys;
        const bool isRead = m_case.columns[at].updated || (m_case.columns[at].inserted && m_case.inserts);
        const QStringList bad = m_case.isFile() ? pool.tooWide + pool.malformed : pool.tooWide;
        if (mayBeBad && !bad.isEmpty() && isRead && chance(key ? 1 : 3))
            return {.fieldFormat = pick(bad), .bad = true};
        if (m_case.origin == Case::Documents && !key && !m_case.source.empty() && chance(15))
            return {.absent = true};
        return {value, value && m_case.isFile() && chance(40) ? pool.fieldFormats.value(*value, *value) : value};
    }

    void fillSource()
    {
        for (const Row& values : sourceValues()) {
            SourceRow row;
            if (m_case.flagged)
                row.flag = pick({"new", "new", "changed", "changed", "changed", "deleted", "identical", "odd"});
            for (std::size_t at = 0; at < values.size(); ++at)
                row.cells.push_back(givenAs(values[at], at, row.flag != "deleted" && row.flag != "identical"));
            m_case.source.push_back(row);
        }
        if (m_case.source.empty() && m_case.origin == Case::Documents) // Such a file would have no fields.
            m_case.origin = Case::Csv;
    }

    QRandomGenerator m_random;
    Case m_case;
};

} // namespace

Case randomCase(quint32 seed, bool padsText)
{
    return Maker(seed, padsText).make();
}

} // namespace model
