#include "run/execute_step.h"

#include "plan/bind/mapping.h"
#include "plan/sql/writes.h"
#include "run/masks.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

constexpr std::size_t rowsPerSavepoint = 200;

QString valueSql(const Cell& cell, const Field& field, const Dialect& dialect)
{
    if (!cell.given())
        return u"NULL"_s;
    const QString text = toQString(cell.text);
    const Kind kind = field.type.kind;
    static const QRegularExpression number(uR"(\A-?\d+(\.\d+)?([eE][-+]?\d+)?\z)"_s);
    if ((cell.state == Cell::Literal || (field.typed && field.type.isNumber())) && text.contains(number))
        return constantSql({text, Constant::Number}, dialect);
    if (cell.state == Cell::Literal && (text == u"true" || text == u"false"))
        return constantSql({text, Constant::Boolean}, dialect);
    return constantSql({text, Constant::Text, field.typed ? kind : Kind::Text}, dialect);
}

CommitUnknown brokenOff(const Step& step, const ServerError& error)
{
    return CommitUnknown(Tr::tr("A statement of step %1 that can commit by itself was broken off, so it is not known "
                                "whether it did. %2")
                             .arg(quotedValue(step.title()), error.message()),
                         error.diagnostic().server);
}

} // namespace

void ExecuteStep::plan()
{
    m_session = &context.writingSession(step.connection);
    const Dialect& dialect = m_session->dialect();
    if (step.statements.isEmpty())
        throw InvalidError(Tr::tr("An execute step needs statements."), Remedy::Statements);
    if (step.source != SourceSpec())
        m_source.emplace(context, step.source, step, QStringList());
    m_statements.clear();
    m_fields.clear();
    statements.clear();
    for (const QString& text : std::as_const(step.statements)) {
        const SqlStatement& statement = m_statements.emplace_back(text, dialect, context.parameters);
        std::vector<int>& fields = m_fields.emplace_back();
        for (const QString& name : m_source ? statement.fields() : QStringList()) {
            const bool lacking = m_source->hasDocuments() && findName(namesOf(m_source->fields()), name) < 0;
            fields.push_back(lacking ? -1 : int(requireField(m_source->fields(), name)));
        }
        if (m_source)
            requireUnmasked(*m_source, step, step.output.isEmpty() ? statement.fields() : namesOf(m_source->fields()));
        if (statement.isDdl() && dialect.features().ddlCommits && !step.autoCommit)
            context.notice(
                {Tr::tr("On %1 this statement commits everything before it, which a later error cannot undo: %2")
                     .arg(dialect.name(), quotedValue(statement.text().simplified()))});
        statements.push_back({statement.text(), 0});
    }
    sql = textsOf(statements, [](const StatementResult& each) { return terminated(each.sql); }).join(u'\n');
    target = step.connection;
    if (!step.output.isEmpty())
        openOutput();
}

void ExecuteStep::run()
{
    if (m_output) {
        std::vector<Field> fields{{u"statement"_s, ColumnType::of(Kind::Integer), true},
                                  {u"sql"_s, {}},
                                  {u"rows"_s, ColumnType::of(Kind::Integer), true}};
        if (m_source) {
            fields.push_back({u"original"_s, ColumnType::of(Kind::Json), true});
            m_original.emplace(withoutPaths(m_source->fields()));
        }
        m_output->begin(fields);
    }
    if (skipsStatements())
        context.notice(
            {Tr::tr("A dry run does not run the statements of step %1, so it cannot tell what they would do.")
                 .arg(quotedValue(step.title()))});
    try {
        if (m_source)
            runPerRow();
        else if (!skipsStatements())
            runOnce();
    } catch (const CommitUnknown&) {
        m_session->leaveInDoubt();
        throw;
    } catch (const ServerError& failure) {
        if (failure.cause() != Cause::Statement)
            throw;
        throw ServerError(failure.diagnostic(),
                          Cause::Other); // Only the server could know, so the job is not "invalid".
    }
    requireNoFailures();
    if (m_output)
        m_output->commit();
}

bool ExecuteStep::commitsItself(std::size_t statement) const
{
    return step.autoCommit || (m_statements[statement].isDdl() && m_session->dialect().features().ddlCommits);
}

std::int64_t ExecuteStep::execute(std::size_t statement, const QString& text)
{
    if (transcribe) {
        transcribe(text, commitsItself(statement));
        return 0;
    }
    if (commitsItself(statement) || m_session->dialect().features().mayKeepWrites)
        m_session->awaitAnswers();
    if (!commitsItself(statement)) {
        m_session->begin();
        if (m_statements[statement].isCall() && m_session->dialect().features().ddlCommits &&
            m_session->dialect().features().savepoints)
            return call(text);
        m_session->willWrite();
        return m_session->execute(text);
    }
    m_session->commit();
    std::int64_t rows = 0;
    try {
        rows = m_session->execute(text);
    } catch (const ServerError& error) {
        // A procedure may have committed a part of its work before it met a lock.
        if (error.cause() == Cause::Disconnected ||
            (error.cause() == Cause::Transient && m_statements[statement].isCall()))
            throw brokenOff(step, error);
        throw;
    }
    m_session->markLanded();
    return rows;
}

std::int64_t ExecuteStep::call(const QString& text)
{
    const QString savepoint = u"mergedesk_call"_s;
    const Dialect& dialect = m_session->dialect();
    const bool alone = !m_session->hasUncommittedWrites() && !m_source;
    const auto isServersDoing = [](const ServerError& error) {
        return error.cause() == Cause::Transient || error.cause() == Cause::Disconnected;
    };
    // The savepoint goes with the transaction, and nothing tells whether that was committed or rolled back.
    const auto notePossibleEnd = [&](const QString& failure) {
        try {
            m_session->connection().executeAll(dialect.transactions().releaseSavepoint(savepoint));
        } catch (const ServerError& error) {
            if (isServersDoing(error))
                throw;
            if (!alone || !failure.isEmpty())
                throw CommitUnknown(
                    Tr::tr("A statement of step %1 ended the job's transaction, so it is not known which writes up to "
                           "it are committed. Compare again to find out. %2")
                        .arg(quotedValue(step.title()), failure)
                        .trimmed(),
                    {}, Remedy::AutoCommit);
            m_session->commit();
        }
    };
    m_session->connection().executeAll(dialect.transactions().savepoint(savepoint, false));
    m_session->willWrite();
    std::int64_t rows = 0;
    try {
        rows = m_session->execute(text);
    } catch (const ServerError& error) {
        if (error.cause() == Cause::Disconnected)
            throw brokenOff(step, error);
        if (!isServersDoing(error))
            notePossibleEnd(error.message());
        throw;
    }
    notePossibleEnd({});
    return rows;
}

void ExecuteStep::runOnce()
{
    for (std::size_t i = 0; i < m_statements.size(); ++i) {
        context.progress(Progress::Writing, 0, double(i) / double(m_statements.size()));
        try {
            statements[i].rows = execute(i, m_statements[i].text());
        } catch (const ServerError& failure) {
            throw ServerError(failure.diagnostic().withText(Tr::tr("Statement %1 of step %2 failed: %3")
                                                                .arg(QString::number(i + 1), quotedValue(step.title()),
                                                                     failure.diagnostic().text)),
                              failure.cause());
        }
        writeOutput(i, statements[i].rows, nullptr, 0);
    }
}

void ExecuteStep::runPerRow()
{
    Feed feed = m_source->open(m_session, context.options.keepRows);
    startResults(feed);
    const bool grouped = m_session->dialect().features().savepoints && !m_memory.careful &&
                         std::ranges::none_of(m_statements, &SqlStatement::isDdl) && !step.autoCommit;
    for (SourceBatch batch; feed.read(batch);) {
        const std::int64_t before = noteBatch(batch, feed);
        std::vector<BoundRow> rows;
        for (std::size_t place = 0; place < batch.rows.rows(); ++place) {
            if (std::optional<BoundRow> row = bind(batch.rows, place, before + std::int64_t(place) + 1))
                rows.push_back(std::move(*row));
            if (step.autoCommit) // What follows a bad row could not be taken back.
                requireNoFailures();
            if (!grouped || rows.size() == rowsPerSavepoint)
                runRows(std::exchange(rows, {}), batch.rows);
        }
        runRows(rows, batch.rows);
    }
    context.notice(feed.source->notices());
}

std::optional<ExecuteStep::BoundRow> ExecuteStep::bind(const Batch& rows, std::size_t place, std::int64_t number)
{
    BoundRow row{number, place, {}};
    for (std::size_t i = 0; i < m_statements.size() && !results->isRejected(number); ++i) {
        row.sql << m_statements[i].bound([&](qsizetype n) {
            const int field = m_fields[i][n];
            if (field >= 0 && rows.at(place, field).state != Cell::Absent)
                return valueSql(rows.at(place, field), m_source->fields()[field], m_session->dialect());
            const QString name = m_statements[i].fields()[n];
            results->reject(number, Outcome::Failed,
                            {ErrorCode::MissingValue, Tr::tr("%1: the document lacks this field").arg(name), {name}});
            return QString();
        });
    }
    return results->isRejected(number) ? std::nullopt : std::optional(row);
}

std::optional<Diagnostic> ExecuteStep::tryRows(std::span<const BoundRow> rows, std::vector<std::int64_t>& counts)
{
    const QString identity = rows.front().sql.join(u'\n');
    if (m_memory.refused.contains(identity))
        return m_memory.refused.value(identity);
    const auto runAll = [&] {
        for (const BoundRow& row : rows) {
            for (std::size_t i = 0; i < m_statements.size(); ++i)
                counts.push_back(execute(i, row.sql[qsizetype(i)]));
        }
    };
    bool commits = false;
    for (std::size_t i = 0; i < m_statements.size(); ++i)
        commits = commits || commitsItself(i);
    try {
        if (commits) {
            runAll();
            return std::nullopt;
        }
        m_session->begin();
        std::optional<Diagnostic> refusal = m_session->attempt(false, runAll);
        if (refusal && !counts.empty() && !m_session->dialect().features().savepoints)
            throw TransactionLost(*refusal); // The row's earlier statements stand.
        return refusal;
    } catch (const CommitUnknown&) {
        for (const BoundRow& row : rows)
            results->mark(row.number, Outcome::Done, false);
        results->doubtAll();
        throw;
    } catch (const ServerError& failure) {
        if (failure.cause() != Cause::Row || !step.autoCommit)
            throw;
        return failure.diagnostic();
    } catch (const TransactionLost& lost) {
        m_memory.careful = true;
        if (rows.size() == 1)
            m_memory.refused.insert(identity, lost.diagnostic());
        throw StartAgain(lost.diagnostic());
    }
}

void ExecuteStep::runRows(std::span<const BoundRow> rows, const Batch& source)
{
    std::vector<std::int64_t> counts;
    const std::optional<Diagnostic> refusal = rows.empty() || skipsStatements() ? std::nullopt : tryRows(rows, counts);
    if (refusal && rows.size() == 1) {
        results->reject(rows[0].number, Outcome::Failed, *refusal);
        return;
    }
    for (std::size_t at = 0; at < rows.size(); ++at) {
        if (refusal) {
            runRows(rows.subspan(at, 1), source);
            continue;
        }
        results->mark(rows[at].number, Outcome::Done, false);
        if (step.autoCommit)
            results->commit(rows[at].number);
        for (std::size_t i = 0; i < m_statements.size() && !counts.empty(); ++i) {
            const std::int64_t count = counts[at * m_statements.size() + i];
            statements[i].rows += count;
            writeOutput(i, count, &source, rows[at].place);
        }
    }
}

void ExecuteStep::writeOutput(std::size_t statement, std::int64_t rows, const Batch* source, std::size_t place)
{
    if (!m_output)
        return;
    Batch line(m_original ? 4 : 3);
    line.addInteger(std::int64_t(statement) + 1);
    line.addValue(statements[statement].sql);
    line.addInteger(rows);
    if (m_original && source != nullptr) {
        m_original->append(*source, place, line.buffer());
        line.endCell();
    }
    m_output->add(line);
}

} // namespace mergedesk
