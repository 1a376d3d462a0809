#include "run/lookup_source.h"

#include "plan/bind/mapping.h"
#include "plan/sql/end_state.h"
#include "run/lookup_answers.h"
#include "run/masks.h"
#include "run/wrapped_source.h"
#include "source/row_converter.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

/// Its reopen() gives the source without the looked-up fields: they are typed, so a look ahead never needs them.
class LookupSource final : public WrappedSource {
public:
    LookupSource(std::unique_ptr<Source> source, PlannedLookup plan, const QString& timeZone)
        : WrappedSource(std::move(source)), m_plan(std::move(plan)), m_converter(*m_source, m_plan.keys, timeZone),
          m_answers(m_plan)
    {
        m_fields.insert(m_fields.end(), m_plan.added.begin(), m_plan.added.end());
        // Rows that a dry run has not inserted have no numbers yet, and rows that refer to them need some.
        for (const MergePlan* peer : peersOn(*m_plan.unwritten, m_plan.table.name)) {
            if (const std::optional<StandInIds> ids = standInIds(*peer))
                m_plan.session->execute(ids->updateSql(m_plan.session->fetchInteger(ids->highestSql)));
        }
    }

    bool read(SourceBatch& batch) override
    {
        const bool more = m_source->read(m_input);
        batch.rows.reset(m_fields.size());
        batch.lines = m_input.lines;
        batch.faults = m_input.faults;
        const std::vector<const Fingerprint*> answers = m_answers.answer(keys());
        for (std::size_t row = 0; row < answers.size(); ++row) {
            batch.rows.addCells(m_input.rows, row);
            addAnswer(answers[row], row, batch);
        }
        std::ranges::stable_sort(batch.faults, {}, &Fault::row);
        return more;
    }

private:
    /// For each row of the input its key, with a NULL where it has none that the table could hold.
    const Batch& keys()
    {
        std::vector<bool> broken(m_input.rows.rows());
        for (const Fault& fault : m_input.faults)
            broken[fault.row] = broken[fault.row] || fault.field < 0;
        m_keys.reset(m_plan.on.size());
        std::vector<ConversionFault> faults;
        for (std::size_t row = 0; row < broken.size(); ++row) {
            faults.clear();
            if (!broken[row])
                m_converter.convert(m_input.rows, row, m_keys, faults);
            while (m_keys.rows() == row)
                m_keys.addNull();
        }
        return m_keys;
    }

    void addAnswer(const Fingerprint* answer, std::size_t row, SourceBatch& batch) const
    {
        const int matches = answer != nullptr ? int(answer->tag) : 0;
        if (matches == 1) {
            batch.rows.addCells(m_answers.values(), answer->values);
            return;
        }
        const bool fails = matches > 1 || !m_plan.lookup.passNoMatch;
        const QString reason = fails ? complaint(row, matches) : QString();
        for (std::size_t field = m_input.rows.width(); field < m_fields.size(); ++field) {
            batch.rows.addNull();
            if (fails)
                batch.faults.push_back(
                    {row,
                     int(field),
                     {matches == 0 ? ErrorCode::LookupNoMatch : ErrorCode::LookupMultipleMatches, reason}});
        }
    }

    QString complaint(std::size_t row, int matches) const
    {
        QStringList conditions;
        for (const Conversion& key : m_plan.keys) {
            const Value value = m_input.rows.at(row, key.field).value();
            conditions << Tr::tr("%1 = %2 (from %3)")
                              .arg(key.column, value ? quotedValue(*value) : u"NULL"_s, m_fields[key.field].name);
        }
        const QString table = m_plan.table.name.display();
        return matches == 0 ? Tr::tr("The lookup finds no row of %1 with %2").arg(table, conditions.join(u", "))
                            : Tr::tr("The lookup finds %1 rows of %2 with %3, and needs one")
                                  .arg(QString::number(matches), table, conditions.join(u", "));
    }

    PlannedLookup m_plan;
    RowConverter m_converter;
    SourceBatch m_input;
    Batch m_keys;
    LookupAnswers m_answers;
};

} // namespace

PlannedLookup planLookup(const Lookup& lookup, Session& session, const std::vector<Field>& fields,
                         const QStringList& taken)
{
    PlannedLookup plan{lookup, &session, session.connection().table(lookup.table)};
    const Table& table = plan.table;
    if (lookup.on.empty())
        throw InvalidError(Tr::tr("The lookup in %1 needs at least one condition.").arg(table.name.display()),
                           Remedy::LookupCondition);
    for (const LookupPair& pair : lookup.on) {
        const auto field = int(requireField(fields, pair.field));
        const Column& column = plan.on.emplace_back(table.columns[requireColumn(table, pair.column)]);
        plan.keys.push_back({field, column.name, column.type, Fit::Exact, {}, table.zone});
    }

    std::vector<LookupPair> output = lookup.output;
    for (const Column& column : lookup.output.empty() ? table.columns : std::vector<Column>())
        output.push_back(
            {column.name, findName(taken, column.name) < 0 ? column.name : table.name.name + u'_' + column.name});
    for (const LookupPair& pair : output) {
        if (findName(taken, pair.field) >= 0)
            throw InvalidError(
                Tr::tr("The source already has a field %1, so the lookup in %2 needs another name for its "
                       "output.")
                    .arg(quotedValue(pair.field), table.name.display()));
        const Column& column = plan.fetched.emplace_back(table.columns[requireColumn(table, pair.column)]);
        const bool asText = column.type.kind == Kind::Uuid && lookup.guidCase == Lookup::GuidCase::Upper;
        plan.added.push_back({pair.field, asText ? ColumnType() : column.type, true, false});
    }
    requireUnmasked(table, namesOf(plan.fetched) + namesOf(plan.on));
    return plan;
}

std::unique_ptr<Source> withLookup(std::unique_ptr<Source> source, PlannedLookup lookup, const QString& timeZone)
{
    return std::make_unique<LookupSource>(std::move(source), std::move(lookup), timeZone);
}

} // namespace mergedesk
