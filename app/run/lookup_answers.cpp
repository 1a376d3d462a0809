#include "run/lookup_answers.h"

#include <algorithm>

namespace mergedesk {
namespace {

constexpr std::size_t mostAnswers = 3'000'000;
constexpr std::size_t mostAnswerBytes = std::size_t(128) << 20;
/// Asking for a key by index takes about as long as reading so many rows.
constexpr std::int64_t rowsPerKey = 12;

} // namespace

LookupAnswers::LookupAnswers(const PlannedLookup& plan)
    : m_plan(plan), m_query{plan.table, plan.on, plan.fetched, {}}, m_hashKey(plan.on.size()),
      m_values(plan.fetched.size())
{
    m_mayReadAll = canMatchInClient(m_query, plan.session->dialect(), *plan.unwritten) &&
                   plan.table.estimatedRows <= std::int64_t(mostAnswers);
}

std::vector<const Fingerprint*> LookupAnswers::answer(const Batch& keys)
{
    if (isFull())
        forget();
    std::vector<Fingerprint> prints(keys.rows());
    for (std::size_t row = 0; row < prints.size(); ++row)
        prints[row] = Fingerprint::ofKey(m_hashKey, keys, row);
    std::vector<Question> questions = newKeys(prints);
    m_asked += std::ssize(questions);
    if (readingAllPays()) {
        readAll();
        questions = newKeys(prints);
    }
    for (std::size_t first = 0; first < questions.size(); first += RowChoice::longestList)
        ask(keys, std::span(questions).subspan(first, std::min(RowChoice::longestList, questions.size() - first)));

    std::vector<const Fingerprint*> answers(prints.size());
    for (std::size_t row = 0; row < answers.size(); ++row)
        answers[row] = m_known.find(prints[row]);
    return answers;
}

std::vector<LookupAnswers::Question> LookupAnswers::newKeys(const std::vector<Fingerprint>& prints)
{
    std::vector<Question> questions;
    for (std::size_t row = 0, rows = m_knowsAll ? 0 : prints.size(); row < rows; ++row) {
        if (const Fingerprint& print = prints[row]; print.key != 0 && m_known.find(print) == nullptr) {
            questions.push_back({row, m_known.size()});
            m_known.add(print);
        }
    }
    return questions;
}

bool LookupAnswers::readingAllPays() const
{
    const bool indexed = std::ranges::any_of(m_plan.table.indexes, [&](const Index& index) {
        return index.isPlain() && std::ranges::count(m_query.on, index.columns.value(0), &Column::name) > 0;
    });
    return m_mayReadAll && m_asked > std::int64_t(RowChoice::longestList) &&
           (!indexed || m_asked * rowsPerKey >= m_plan.table.estimatedRows);
}

void LookupAnswers::readAll()
{
    m_mayReadAll = false;
    forget();
    Session& session = *m_plan.session;
    m_query.keys.clear();
    for (const QString& sql : lookupSql(m_query, session.dialect(), *m_plan.unwritten)) {
        qCDebug(runLog).noquote() << sql;
        const std::unique_ptr<Cursor> cursor = session.connection().stream(sql);
        for (Batch found; cursor->next(found);) {
            for (std::size_t row = 0, rows = found.rows(); row < rows; ++row) {
                const Fingerprint print = Fingerprint::ofKey(m_hashKey, found, row);
                Fingerprint* known = m_known.find(print);
                if (known == nullptr)
                    m_known.add(print);
                addMatch(known != nullptr ? *known : m_known.at(m_known.size() - 1), found, row, m_query.on.size());
            }
            if (isFull()) { // The catalog's estimate was far too low.
                forget();
                return;
            }
        }
    }
    m_knowsAll = std::ranges::all_of(m_query.on, &Column::bytesDecide);
}

/// A key that the server cannot read as a value of its column matches nothing.
void LookupAnswers::ask(const Batch& keys, std::span<const Question> questions)
{
    if (std::ranges::none_of(m_query.on, [](const Column& column) { return column.type.kind == Kind::Other; })) {
        fetch(keys, questions);
        return;
    }
    const auto tryRange = [&](std::int64_t first, std::int64_t last) {
        return m_plan.session->attempt(true, [&] { fetch(keys, questions.subspan(first, last - first + 1)); });
    };
    if (const std::optional<Diagnostic> refusal = tryRange(0, std::ssize(questions) - 1))
        splitFailures(0, std::ssize(questions) - 1, *refusal, tryRange,
                      [&](std::int64_t at, const Diagnostic&) { m_known.at(questions[at].place).tag = 0; });
}

void LookupAnswers::fetch(const Batch& keys, std::span<const Question> questions)
{
    Session& session = *m_plan.session;
    m_query.keys.clear();
    for (const Question& question : questions) {
        m_known.at(question.place).tag = 0;
        QStringList& literals = m_query.keys.emplace_back(QString::number(question.place));
        for (std::size_t i = 0; i < keys.width(); ++i)
            literals << lookupLiteral(keys.at(question.row, i).value(), m_query.on[i], session.dialect());
    }
    for (const QString& sql : lookupSql(m_query, session.dialect(), *m_plan.unwritten)) {
        session.forEachRow(sql, [&](const Batch& found, std::size_t row) {
            addMatch(m_known.at(found.integerAt(row, 0)), found, row, 1);
        });
    }
}

void LookupAnswers::addMatch(Fingerprint& known, const Batch& found, std::size_t row, std::size_t first)
{
    if (known.tag++ > 0)
        return;
    known.values = m_values.rows();
    for (std::size_t i = 0; i < m_plan.fetched.size(); ++i) {
        const Cell cell = found.at(row, first + i);
        if (m_plan.fetched[i].type.kind == Kind::Uuid && cell.given() &&
            m_plan.lookup.guidCase == Lookup::GuidCase::Upper)
            m_values.addValue(toQString(cell.text).toUpper());
        else
            m_values.add(cell);
    }
}

bool LookupAnswers::isFull() const
{
    const std::size_t bytes = m_values.empty() ? 0 : m_values.bytes(0, 0, m_values.cells()).size();
    return m_known.size() > mostAnswers || bytes + m_values.cells() * sizeof(std::uint32_t) > mostAnswerBytes;
}

void LookupAnswers::forget()
{
    m_known = KeyTable(0);
    m_values.reset(m_values.width());
}

} // namespace mergedesk
