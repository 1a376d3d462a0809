#include "services/create_target.h"

#include "plan/bind/mapping.h"
#include "plan/ddl/target_ddl.h"
#include "plan/sql/writes.h"
#include "run/step_source.h"
#include "source/type_guess.h"
#include "values/names.h"

namespace mergedesk {
namespace {

TargetDraft draftTarget(RunContext& context, const Step& step)
{
    Session& session = context.session(step.target.connection);
    const TableName& name = step.target.table;
    TargetDraft draft{.step = step, .dialect = &session.dialect()};
    if (namesOf(session.connection().tables(name.database, name.schema)).contains(name.name, Qt::CaseInsensitive))
        draft.existing = session.connection().table(name);
    return draft;
}

/// Widens a type from another kind of server where the target's nearest would refuse the source's own values.
void widenForeignType(Field& field, const TargetDraft& draft, const TypeLimits& limits, bool hasTimeZone,
                      QStringList& notices)
{
    ColumnType& type = field.type;
    // Such a server's text may be longer than its column declares.
    if (type.kind == Kind::Text && draft.sourceDialect != nullptr && !draft.sourceDialect->features().enforcesTypes)
        type.length = ColumnType::unlimited;
    if (type.kind == Kind::TimestampTz && !hasTimeZone && limits.stored(type).kind == Kind::Timestamp) {
        type = ColumnType();
        type.length = 40;
        if (draft.wanted && (!draft.existing || findColumn(namesOf(draft.existing->columns), field.name) < 0))
            notices << withAdvice(Tr::tr("%1 becomes text, since %2 has no type for all times with a zone. With a time "
                                         "zone it would be a column of local times.")
                                      .arg(field.name, draft.dialect->name()),
                                  Remedy::TimeZone);
    }
}

void draftSource(RunContext& context, TargetDraft& draft, QStringList& notices)
{
    const Step& step = draft.step;
    StepSource source(context, step.source, step, namesOf(draft.existing.value_or(Table()).columns));
    if (!step.source.isFile())
        draft.sourceDialect = &context.session(step.source.connection).dialect();
    if (source.table() != nullptr)
        draft.source = *source.table();
    draft.fields = source.fields();
    const bool typed = std::ranges::all_of(
        draft.fields, [](const Field& field) { return field.typed && field.type.kind != Kind::Any; });
    const Dialect& dialect = *draft.dialect;
    const TypeLimits limits{
        [&](const ColumnType& type) { return dialect.types().parseType(dialect.types().typeName(type)); },
        dialect.features().enforcesTypes};
    const auto checkCancelled = [&] { context.canceller.check(); };
    const std::vector<ColumnType> guesses =
        typed ? std::vector<ColumnType>() : guessTypes(*source.open(nullptr, false).source, checkCancelled, limits);
    const bool sameDialect = draft.sourceDialect != nullptr && draft.sourceDialect->name() == dialect.name();
    for (std::size_t i = 0; i < draft.fields.size(); ++i) {
        Field& field = draft.fields[i];
        if (!typed)
            field.type = guesses[i];
        if (sameDialect && i < source.ownFields())
            continue;
        field.type.sql.clear();
        if (field.typed)
            widenForeignType(field, draft, limits, !context.job.timeZone.isEmpty(), notices);
    }
}

} // namespace

JobSql proposeTargets(const Job& job, std::optional<std::size_t> step, const Environment& environment,
                      Canceller& canceller)
{
    RunContext context(job, environment, canceller);
    JobSql result;
    std::vector<TargetDraft> drafts;
    for (std::size_t index = 0; index < job.steps.size(); ++index) {
        const Step& each = job.steps[index];
        const bool named = each.type == StepType::Merge && !each.target.table.name.isEmpty();
        if (index == step && !named)
            throw InvalidError(Tr::tr("Name the target table first."));
        const bool joins =
            named && each.mode != StepMode::Disabled &&
            (!step || (each.source.isSet() && each.target.connection == job.steps.at(*step).target.connection));
        if (index != step && !joins)
            continue;
        TargetDraft& draft = drafts.emplace_back(draftTarget(context, resolved(each, context.parameters)));
        draft.wanted = !step || index == step || !draft.existing;
        if (draft.wanted || !each.source.table.name.isEmpty())
            draftSource(context, draft, result.notices);
    }
    for (const QString& statement : targetDdl(drafts, result.notices))
        result.sql += terminated(statement) + u'\n';
    return result;
}

Report createTarget(const Job& job, std::size_t step, const QString& sql, const Environment& environment,
                    Canceller& canceller)
{
    Step create;
    create.type = StepType::Execute;
    create.connection = job.steps.at(step).target.connection;
    try {
        RunContext context(job, environment, canceller);
        create.statements =
            splitStatements(sql, context.session(substitute(create.connection, context.parameters)).dialect());
    } catch (const Error& error) {
        return refusedReport(error);
    }
    Job creation = job;
    creation.steps = {create};
    return runJob(creation, environment, {}, canceller);
}

} // namespace mergedesk
