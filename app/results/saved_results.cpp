#include "results/saved_results.h"

#include "results/spool.h"
#include "results/stored_diagnostics.h"
#include "values/error.h"

#include <QDataStream>
#include <QFile>

#include <algorithm>
#include <unordered_map>

namespace mergedesk {
namespace {

/// Format 1 has a column and a reason where format 2 has a row's diagnostics, and no error codes.
constexpr qint32 savedResultsFormat = 2;

/// The rows of a file, in a spool. Each is its line, diagnostics and number of matches, then the three groups of
/// values, each after a cell that says whether it is there.
class SavedRows final : public StepResults {
public:
    SavedRows(std::vector<Field> fields, std::vector<ResultColumn> columns)
        : m_fields(std::move(fields)), m_columns(std::move(columns)), m_spool(widthOf(*this))
    {
    }

    static std::size_t widthOf(const StepResults& results)
    {
        return 6 + results.fields().size() + 2 * results.columns().size();
    }

    static void flatten(const StepResults& results, const ResultRow& row, Batch& cells)
    {
        cells.reset(widthOf(results));
        cells.addInteger(row.line);
        addDiagnostics(row.diagnostics, cells);
        cells.addInteger(row.several.rows);
        for (const Batch* group : {&row.original, &row.before, &row.after}) {
            cells.endCell(group->empty() ? Cell::Null : Cell::Given);
            const std::size_t width = group == &row.original ? results.fields().size() : results.columns().size();
            for (std::size_t column = 0; column < width; ++column)
                cells.add(group->empty() ? Cell() : group->at(0, column));
        }
    }

    void add(std::int64_t id, Outcome outcome, const Batch& cells)
    {
        m_places[id] = std::ssize(m_rows);
        m_rows.emplace_back(id, outcome);
        m_spool.append(cells);
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    const std::vector<ResultColumn>& columns() const override { return m_columns; }
    SourceLayout layout() const override { return {}; }
    std::int64_t count(OutcomeSet outcomes) const override { return std::ssize(ids(outcomes)); }
    const std::set<std::int64_t>& excluded() const override { return m_excluded; }

    std::vector<std::int64_t> ids(OutcomeSet outcomes) const override
    {
        std::vector<std::int64_t> found;
        for (const auto& [id, outcome] : m_rows) {
            if (outcomes.has(outcome))
                found.push_back(id);
        }
        return found;
    }

    std::vector<ResultRow> page(OutcomeSet outcomes, std::int64_t offset, std::int64_t limit) const override
    {
        const std::vector<std::int64_t> found = ids(outcomes);
        std::vector<ResultRow> rows;
        for (std::int64_t place = offset; place < std::min(offset + limit, std::ssize(found)); ++place)
            rows.push_back(entry(found[place]));
        return rows;
    }

    void forEach(OutcomeSet outcomes, const std::function<void(const ResultRow&)>& visit) const override
    {
        for (const std::int64_t id : ids(outcomes))
            visit(entry(id));
    }

    ResultRow entry(std::int64_t id) const override
    {
        Batch cells(m_spool.width());
        m_spool.read(m_places.at(id), cells);
        ResultRow row{.id = id,
                      .row = std::max<std::int64_t>(id, 0),
                      .line = cells.integerAt(0, 0),
                      .outcome = m_rows[m_places.at(id)].second,
                      .diagnostics = readDiagnostics(cells.at(0, 1)),
                      .original = Batch(m_fields.size()),
                      .before = Batch(m_columns.size()),
                      .after = Batch(m_columns.size()),
                      .several = {cells.integerAt(0, 2)}};
        std::size_t next = 3;
        for (Batch* group : {&row.original, &row.before, &row.after}) {
            for (std::size_t column = 1; cells.at(0, next).given() && column <= group->width(); ++column)
                group->add(cells.at(0, next + column));
            next += group->width() + 1;
        }
        return row;
    }

private:
    std::vector<Field> m_fields;
    std::vector<ResultColumn> m_columns;
    Spool m_spool;
    std::vector<std::pair<std::int64_t, Outcome>> m_rows;
    std::unordered_map<std::int64_t, std::int64_t> m_places;
    std::set<std::int64_t> m_excluded;
};

std::vector<std::int64_t> idsToSave(const StepResults& results)
{
    std::vector<std::int64_t> ids;
    for (std::size_t outcome = 0; outcome < outcomeCount; ++outcome) {
        if (Outcome(outcome) == Outcome::Unchanged)
            continue;
        const std::vector<std::int64_t> all = results.ids({Outcome(outcome)});
        ids.insert(ids.end(), all.begin(), all.begin() + std::min(std::ssize(all), mostSavedRows));
    }
    std::ranges::sort(ids, {}, [](std::int64_t id) { return std::pair(id < 0, std::abs(id)); });
    return ids;
}

void saveStepRows(const StepResults& results, QDataStream& out)
{
    out << qint64(results.fields().size());
    for (const Field& field : results.fields())
        out << field.name << quint8(field.type.kind) << field.type.sql << field.typed;
    out << qint64(results.columns().size());
    for (const ResultColumn& column : results.columns())
        out << column.name << quint8(column.type.kind) << column.type.sql << column.field << column.key
            << column.updated;
    const std::vector<std::int64_t> ids = idsToSave(results);
    out << qint64(ids.size());
    Batch cells;
    for (const std::int64_t id : ids) {
        const ResultRow row = results.entry(id);
        SavedRows::flatten(results, row, cells);
        out << qint64(id) << quint8(row.outcome);
        for (std::size_t column = 0; column < cells.width(); ++column) {
            const Cell cell = cells.at(0, column);
            out << quint8(cell.state) << QByteArray::fromRawData(cell.text.data(), std::ssize(cell.text));
        }
    }
}

class ResultsReader {
public:
    explicit ResultsReader(const QString& path) : m_file(path), m_in(&m_file)
    {
        if (!m_file.open(QIODevice::ReadOnly))
            throw Error(ErrorCode::FileError, Tr::tr("Cannot read %1: %2").arg(path, m_file.errorString()));
        m_in.setVersion(QDataStream::Qt_6_0);
        m_format = take<qint32>();
        if (m_format < 1 || m_format > savedResultsFormat)
            throw Error(
                ErrorCode::NewerFormat,
                Tr::tr("These results have format %1, and this MergeDesk reads format %2. Use a newer MergeDesk.")
                    .arg(QString::number(m_format), QString::number(savedResultsFormat)));
    }

    template <typename T>
    T take()
    {
        T value{};
        m_in >> value;
        require(m_in.status() == QDataStream::Ok);
        return value;
    }

    template <typename Enum>
    Enum takeUpTo(Enum last)
    {
        const auto value = Enum(take<quint8>());
        require(value <= last);
        return value;
    }

    ColumnType takeType() { return {.kind = takeUpTo(Kind::Other), .sql = take<QString>()}; }

    std::shared_ptr<const StepResults> takeRows()
    {
        std::vector<Field> fields;
        for (auto left = take<qint64>(); left > 0; --left)
            fields.push_back({take<QString>(), takeType(), take<bool>()});
        std::vector<ResultColumn> columns;
        for (auto left = take<qint64>(); left > 0; --left)
            columns.push_back({take<QString>(), takeType(), take<int>(), take<bool>(), take<bool>()});
        const auto rows = std::make_shared<SavedRows>(fields, columns);
        Batch cells;
        for (auto left = take<qint64>(); left > 0; --left) {
            const auto id = take<qint64>();
            const Outcome outcome = takeUpTo(Outcome::Unknown);
            for (cells.reset(SavedRows::widthOf(*rows)); cells.rows() == 0;) {
                if (m_format == 1 && cells.cells() == 1)
                    takeColumnAndReason(cells);
                else
                    takeCell(cells);
            }
            rows->add(id, outcome, cells);
        }
        return rows;
    }

    /// The code of the error whose text has just been read.
    ErrorCode takeCodeOf(const QString& error)
    {
        if (m_format == 1)
            return error.isEmpty() ? ErrorCode::None : ErrorCode::Other;
        return errorCodeOfKey(QLatin1String(take<QByteArray>())).value_or(ErrorCode::Other);
    }

private:
    void takeCell(Batch& cells)
    {
        const Cell::State state = takeUpTo(Cell::Literal);
        const auto text = take<QByteArray>();
        cells.add(Cell{{text.constData(), std::size_t(text.size())}, state});
    }

    void takeColumnAndReason(Batch& cells)
    {
        Batch pair(2);
        takeCell(pair);
        takeCell(pair);
        Diagnostics diagnostics;
        if (const QString reason = toQString(pair.at(0, 1).text); !reason.isEmpty())
            diagnostics.push_back(
                {ErrorCode::Other, reason, toQString(pair.at(0, 0).text).split(u", "_s, Qt::SkipEmptyParts)});
        addDiagnostics(diagnostics, cells);
    }

    void require(bool sound) const
    {
        if (!sound)
            throw Error(ErrorCode::MalformedFile, Tr::tr("%1 is damaged.").arg(m_file.fileName()));
    }

    QFile m_file;
    QDataStream m_in;
    qint32 m_format = 0;
};

} // namespace

bool saveResults(const Report& report, QIODevice& out)
{
    QDataStream stream(&out);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << savedResultsFormat << quint8(report.status) << report.error << report.cancelled << report.notices
           << QString(errorKey(report.errorCode)).toLatin1() << qint64(report.steps.size());
    for (const StepReport& step : report.steps) {
        stream << step.name << step.target << step.disabled << step.sql << step.error
               << QString(errorKey(step.errorCode)).toLatin1();
        for (std::size_t outcome = 0; outcome < outcomeCount; ++outcome)
            stream << qint64(step.counts.of(Outcome(outcome)));
        stream << (step.rows != nullptr);
        if (step.rows)
            saveStepRows(*step.rows, stream);
    }
    return stream.status() == QDataStream::Ok;
}

Report loadResults(const QString& path)
{
    ResultsReader in(path);
    Report report{.status = in.takeUpTo(Status::Unknown),
                  .error = in.take<QString>(),
                  .cancelled = in.take<bool>(),
                  .notices = in.take<QStringList>()};
    report.errorCode = in.takeCodeOf(report.error);
    for (auto left = in.take<qint64>(); left > 0; --left) {
        StepReport step{.name = in.take<QString>(),
                        .target = in.take<QString>(),
                        .disabled = in.take<bool>(),
                        .sql = in.take<QString>(),
                        .error = in.take<QString>()};
        step.errorCode = in.takeCodeOf(step.error);
        for (std::size_t outcome = 0; outcome < outcomeCount; ++outcome)
            step.counts.of(Outcome(outcome)) = in.take<qint64>();
        if (in.take<bool>())
            step.rows = in.takeRows();
        report.steps.push_back(std::move(step));
    }
    return report;
}

} // namespace mergedesk
