#include "run/lookup_source.h"

#include "plan/lookup_sql.h"
#include "plan/mapping.h"
#include "source/row_converter.h"
#include "values/names.h"

#include <algorithm>
#include <unordered_map>

namespace mergedesk {
namespace {

class LookupSource final : public Source {
public:
    LookupSource(std::unique_ptr<Source> source, PlannedLookup plan, const QString& timeZone)
        : m_source(std::move(source)), m_plan(std::move(plan)), m_fields(m_source->fields()),
          m_converter(*m_source, conversions(), timeZone), m_values(m_plan.added.size())
    {
        m_fields.insert(m_fields.end(), m_plan.added.begin(), m_plan.added.end());
        numberUnwrittenRows();
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    double progress() const override { return m_source->progress(); }
    FileSettings recognised() const override { return m_source->recognised(); }
    // Looked-up fields are typed, so a look ahead never needs them.
    std::unique_ptr<Source> reopen() const override { return m_source->reopen(); }
    bool isFailedRows() const override { return m_source->isFailedRows(); }
    QMap<QString, Spelling> spellings() const override { return m_source->spellings(); }
    QStringList notices() const override { return m_source->notices(); }

    bool read(SourceBatch& batch) override
    {
        const bool more = m_source->read(m_input);
        batch.rows.reset(m_fields.size());
        batch.lines = m_input.lines;
        batch.faults = m_input.faults;
        const std::vector<const Answer*> answers = answerAll();
        for (std::size_t row = 0; row < answers.size(); ++row) {
            batch.rows.addCells(m_input.rows, row);
            addAnswer(answers[row], row, batch);
        }
        std::ranges::stable_sort(batch.faults, {}, &Fault::row);
        return more;
    }

private:
    static constexpr std::size_t mostAnswers = 500'000;
    static constexpr std::size_t mostAnswerBytes = std::size_t(64) << 20;

    struct Answer {
        int matches = 0;
        /// The first match's row in m_values.
        std::size_t values = 0;
    };
    struct Question {
        Answer* answer;
        QStringList literals;
    };

    std::vector<Conversion> conversions() const
    {
        std::vector<Conversion> all;
        for (const auto& [column, field] : m_plan.on)
            all.push_back({int(field), column.name, column.type, Fit::Exact, {}});
        return all;
    }

    /// For each row of the input its answer, or null where it has no key that the table could hold.
    std::vector<const Answer*> answerAll()
    {
        if (m_answers.size() > mostAnswers || m_values.buffer().size() > mostAnswerBytes) {
            m_answers.clear();
            m_values.reset(m_plan.added.size());
        }
        std::vector<bool> broken(m_input.rows.rows());
        for (const Fault& fault : m_input.faults)
            broken[fault.row] = broken[fault.row] || fault.field < 0;

        std::vector<const Answer*> answers(m_input.rows.rows());
        std::vector<Question> questions;
        Batch key;
        std::string joined;
        std::vector<ConversionFault> faults;
        for (std::size_t row = 0; row < answers.size(); ++row) {
            key.reset(m_plan.on.size());
            faults.clear();
            joined.clear();
            if (!broken[row])
                m_converter.convert(m_input.rows, row, key, faults);
            std::size_t given = 0;
            for (; given < key.cells() && key.at(0, given).given(); ++given)
                joined.append(std::to_string(key.at(0, given).text.size())).append(":").append(key.at(0, given).text);
            if (given < key.width())
                continue;
            const auto [entry, isNew] = m_answers.try_emplace(joined);
            answers[row] = &entry->second;
            if (isNew)
                questions.push_back({&entry->second, literalsOf(key, questions.size())});
            if (questions.size() == RowChoice::longestList)
                ask(std::exchange(questions, {}));
        }
        if (!questions.empty())
            ask(questions);
        return answers;
    }

    QStringList literalsOf(const Batch& key, std::size_t number) const
    {
        QStringList literals{QString::number(number)};
        for (std::size_t i = 0; i < key.width(); ++i)
            literals << m_plan.session->dialect().literal(key.at(0, i).value(), m_plan.on[i].first.type);
        return literals;
    }

    /// A key that the server cannot read as a value of its column matches nothing.
    void ask(const std::vector<Question>& questions)
    {
        const auto tryRange = [&](std::int64_t first, std::int64_t last) {
            return m_plan.session->attempt(true, [&] {
                fetch(questions, std::span(questions).subspan(first, last - first + 1));
                return std::nullopt;
            });
        };
        const bool serverReads =
            std::ranges::any_of(m_plan.on, [](const auto& entry) { return entry.first.type.kind == Kind::Other; });
        if (!serverReads)
            fetch(questions, questions);
        else if (const std::optional<Refusal> refusal = tryRange(0, std::ssize(questions) - 1))
            splitFailures(0, std::ssize(questions) - 1, *refusal, tryRange,
                          [&](std::int64_t at, const Refusal&) { *questions[at].answer = {}; });
    }

    void fetch(const std::vector<Question>& questions, std::span<const Question> asked)
    {
        LookupQuery query{m_plan.table, {}, m_plan.fetched, {}};
        for (const auto& entry : m_plan.on)
            query.on.push_back(entry.first);
        for (const Question& question : asked) {
            *question.answer = {};
            query.keys.push_back(question.literals);
        }
        for (const QString& sql : lookupSql(query, m_plan.session->dialect(), m_plan.session->unwritten)) {
            m_plan.session->forEachRow(sql, [&](const Batch& found, std::size_t row) {
                Answer& answer = *questions.at(found.integerAt(row, 0)).answer;
                if (answer.matches++ > 0)
                    return;
                answer.values = m_values.rows();
                for (std::size_t i = 0; i < m_plan.fetched.size(); ++i)
                    keep(found.at(row, i + 1), m_plan.fetched[i].type);
            });
        }
    }

    /// Rows that a dry run has not inserted have no numbers yet, and rows that refer to them need some.
    void numberUnwrittenRows() const
    {
        Session& session = *m_plan.session;
        for (const MergePlan* peer : session.unwritten) {
            if (const QString highest = highestIdSql(*peer);
                peer->table.name == m_plan.table.name && !highest.isEmpty())
                session.execute(standInIdsSql(*peer, session.fetchInteger(highest)));
        }
    }

    void keep(const Cell& cell, const ColumnType& type)
    {
        if (type.kind == Kind::Uuid && cell.given() && m_plan.lookup.guidCase == Lookup::GuidCase::Upper)
            m_values.addValue(toQString(cell.text).toUpper());
        else
            m_values.add(cell);
    }

    void addAnswer(const Answer* answer, std::size_t row, SourceBatch& batch) const
    {
        const int matches = answer == nullptr ? 0 : answer->matches;
        if (matches == 1) {
            batch.rows.addCells(m_values, answer->values);
            return;
        }
        const bool fails = matches > 1 || !m_plan.lookup.passNoMatch;
        const QString reason = fails ? complaint(row, matches) : QString();
        for (std::size_t field = m_input.rows.width(); field < m_fields.size(); ++field) {
            batch.rows.addNull();
            if (fails)
                batch.faults.push_back({row, int(field), reason});
        }
    }

    QString complaint(std::size_t row, int matches) const
    {
        QStringList conditions;
        for (const auto& [column, field] : m_plan.on) {
            const Value value = m_input.rows.at(row, field).value();
            conditions << Tr::tr("%1 = %2 (from %3)")
                              .arg(column.name, value ? quotedValue(*value) : u"NULL"_s, m_fields[field].name);
        }
        const QString table = m_plan.table.name.display();
        return matches == 0 ? Tr::tr("The lookup finds no row of %1 with %2").arg(table, conditions.join(u", "))
                            : Tr::tr("The lookup finds %1 rows of %2 with %3, and needs one")
                                  .arg(QString::number(matches), table, conditions.join(u", "));
    }

    std::unique_ptr<Source> m_source;
    PlannedLookup m_plan;
    std::vector<Field> m_fields;
    RowConverter m_converter;
    SourceBatch m_input;
    std::unordered_map<std::string, Answer> m_answers;
    Batch m_values;
};

} // namespace

PlannedLookup planLookup(const Lookup& lookup, Session& session, const std::vector<Field>& fields,
                         const QStringList& taken)
{
    PlannedLookup plan{lookup, &session, session.connection().table(lookup.table), {}, {}, {}};
    const Table& table = plan.table;
    if (lookup.on.empty())
        throw InvalidError(
            Tr::tr("The lookup in %1 needs at least one condition in \"on\".").arg(table.name.display()));
    for (const LookupPair& pair : lookup.on)
        plan.on.emplace_back(table.columns[requireColumn(table, pair.column)], requireField(fields, pair.field));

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
    return plan;
}

std::unique_ptr<Source> withLookup(std::unique_ptr<Source> source, PlannedLookup lookup, const QString& timeZone)
{
    return std::make_unique<LookupSource>(std::move(source), std::move(lookup), timeZone);
}

} // namespace mergedesk
