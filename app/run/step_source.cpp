#include "run/step_source.h"

#include "plan/bind/preview.h"
#include "plan/bind/user_sql.h"
#include "source/query_source.h"
#include "sql/select.h"
#include "values/json_text.h"
#include "values/names.h"

#include <algorithm>

namespace mergedesk {
namespace {

void requireComplete(const SourceSpec& spec)
{
    const int kinds = int(spec.isFile()) + int(!spec.table.name.isEmpty()) + int(!spec.query.isEmpty());
    if (kinds != 1)
        throw InvalidError(Tr::tr("The step needs one source."), Remedy::Source);
    if (spec.isFile() && !spec.where.isEmpty())
        throw InvalidError(Tr::tr("A file has no \"where\". Filter its rows in \"insert\" and \"update\"."));
    if (!spec.isFile() && spec.settings != FileSettings())
        throw InvalidError(Tr::tr("A table or query takes none of the settings for reading a file."));
}

/// Stops after the first batch, so that lookups ask about a sample only.
class FirstRows final : public WrappedSource {
public:
    FirstRows(std::unique_ptr<Source> source, std::size_t rows) : WrappedSource(std::move(source)), m_rows(rows) {}

    bool read(SourceBatch& batch) override
    {
        batch.clear(m_fields.size());
        if (std::exchange(m_done, true) || !m_source->read(batch))
            return false;
        const std::size_t kept = std::min(m_rows, batch.rows.rows());
        batch.rows.truncate(kept);
        batch.lines.resize(std::min(kept, batch.lines.size()));
        std::erase_if(batch.faults, [&](const Fault& fault) { return fault.row >= kept; });
        return true;
    }

private:
    std::size_t m_rows;
    bool m_done = false;
};

} // namespace

StepSource::StepSource(RunContext& context, const SourceSpec& spec, const Step& step, const QStringList& likelyNames,
                       Naming naming)
    : m_context(context), m_spec(spec)
{
    requireComplete(spec);
    if (spec.isFile()) {
        m_hints.names = likelyNames;
        m_hints.checkCancelled = [&canceller = context.canceller] { canceller.check(); };
        for (const QString& name : namedFields(step))
            (isPath(name) ? m_hints.paths : m_hints.names) << name;
        m_reader = openBase();
        m_fields = m_reader->fields();
        context.notice(m_reader->notices());
        m_hasDocuments = m_reader->recognised().format.startsWith(u"json");
    } else {
        m_session = &context.session(spec.connection);
        if (spec.query.isEmpty())
            m_table = m_session->connection().table(spec.table);
        m_select = sourceSelect(m_spec, m_table.value_or(Table()), m_session->dialect(), context.parameters);
        m_fields = m_session->connection().describe(m_select);
        // The catalog knows types better than a result does, and may list columns that SELECT * leaves out.
        if (m_table && namesOf(m_fields) == namesOf(m_table->columns)) {
            for (std::size_t i = 0; i < m_fields.size(); ++i)
                m_fields[i].type = m_table->columns[i].type;
            m_exactSelect = exactSelect(m_session->dialect(), m_fields, m_select);
        }
        if (QStringList names = namesOf(m_fields); names.removeDuplicates() > 0)
            throw InvalidError(Tr::tr("Two columns of the source's query have one name. Give each its own with AS."));
    }
    m_baseFields = m_fields;
    for (const Lookup& lookup : step.lookups) {
        const QStringList taken = namesOf(m_fields).mid(naming == Naming::Apart ? qsizetype(ownFields()) : 0);
        PlannedLookup& planned =
            m_lookups.emplace_back(planLookup(lookup, context.session(lookup.connection), m_fields, taken));
        planned.unwritten = &context.earlier.unwritten[planned.session];
        m_fields.insert(m_fields.end(), planned.added.begin(), planned.added.end());
    }
}

QString StepSource::selectOn(const Session& session) const
{
    return m_session == &session && m_lookups.empty() && m_review == nullptr ? m_select : QString();
}

bool StepSource::mayRead(const Session& session, const TableName& table, bool withLookups) const
{
    // A view, a query or a subquery may reach any table.
    const bool named =
        !m_table || m_table->isView || m_table->name == table || m_spec.where.contains(u"select", Qt::CaseInsensitive);
    return (m_session == &session && named) || std::ranges::any_of(m_lookups, [&](const PlannedLookup& lookup) {
               return withLookups && lookup.session == &session && (lookup.table.name == table || lookup.table.isView);
           });
}

bool StepSource::readsIndirectly(const Session& session) const
{
    return (m_session == &session && m_table && !m_table->unpredictable.isEmpty()) ||
           std::ranges::any_of(m_lookups, [&](const PlannedLookup& lookup) {
               return lookup.session == &session && !lookup.table.unpredictable.isEmpty();
           });
}

std::unique_ptr<Source> StepSource::openBase(int firstRows)
{
    if (m_reader)
        return std::move(m_reader);
    if (m_session == nullptr) {
        SourceSpec spec = m_spec;
        spec.file = m_context.inputPath(spec.file);
        return openFile(spec, m_context.environment.folder, m_hints);
    }
    m_session->begin();
    const QString select = m_exactSelect.isEmpty() ? m_select : m_exactSelect;
    std::unique_ptr<Source> rows = openQuery(
        m_session->connection(), firstRows > 0 ? m_session->dialect().queries().firstRows(select, firstRows) : select);
    if (namesOf(rows->fields()) != namesOf(m_baseFields))
        throw Error(ErrorCode::SchemaChanged,
                    Tr::tr("A step's source or table changed its columns while the job ran."));
    // The step was planned with these fields, whose types may be the catalog's.
    return std::make_unique<WrappedSource>(std::move(rows), m_baseFields);
}

std::unique_ptr<Source> StepSource::lookedUp(std::unique_ptr<Source> source)
{
    // A connection can answer no lookup while it is being read.
    if (m_review == nullptr && looksUpOn(m_session))
        source = Recording::replay(drain(std::move(source)));
    for (const PlannedLookup& lookup : m_lookups) {
        lookup.session->begin();
        source = withLookup(std::move(source), lookup, m_context.job.timeZone);
        if (m_review != nullptr)
            source = reviewedLookup(*m_review, std::move(source), lookup.added.size());
    }
    return source;
}

std::shared_ptr<Recording> StepSource::drain(std::unique_ptr<Source> source)
{
    auto recording = std::make_shared<Recording>(*source, true);
    for (SourceBatch batch; source->read(batch); m_context.canceller.check()) {
        recording->add(batch);
        m_context.progress(Progress::Reading, recording->rows()->count(), source->progress());
    }
    m_context.notice(source->notices());
    return recording;
}

Feed StepSource::open(const Session* busy, bool keepValues)
{
    std::unique_ptr<Source> source = lookedUp(openBase());
    if (busy != nullptr && ((m_review == nullptr && m_session == busy) || looksUpOn(busy)))
        return replayOf(drain(std::move(source)));
    auto recording = std::make_shared<Recording>(*source, keepValues);
    return {std::move(source), std::move(recording), false};
}

std::shared_ptr<Recording> StepSource::record()
{
    return drain(open(nullptr, false).source);
}

std::unique_ptr<Source> StepSource::openFirst(int rows)
{
    return lookedUp(std::make_unique<FirstRows>(openBase(rows), rows));
}

} // namespace mergedesk
