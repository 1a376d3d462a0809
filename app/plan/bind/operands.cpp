#include "plan/bind/operands.h"

#include "plan/bind/mapping.h"
#include "plan/sql/sql_text.h"
#include "sql/types.h"
#include "values/dates/date_format.h"
#include "values/names.h"

#include <QRegularExpression>

namespace mergedesk {

QString ColumnNamer::name(const QString& wanted)
{
    // A file's header can hold anything, and some servers refuse even a quoted name with quotes or odd characters.
    static const QRegularExpression unsafe(uR"([^\p{L}\p{N} _]+|[^\x{0}-\x{FFFF}]|^mergedesk)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    QString stem = QString(wanted).replace(unsafe, u"_"_s).left(m_longest).trimmed();
    while (stem.toUtf8().size() > m_longest - 5)
        stem = stem.chopped(1).trimmed();
    QString name = stem.isEmpty() ? stem = u"field"_s : stem;
    // A server may see no difference between names that differ in their accents only.
    static const QRegularExpression accents(uR"(\p{M})"_s);
    const auto folded = [&] { return name.normalized(QString::NormalizationForm_D).remove(accents).toCaseFolded(); };
    for (int number = 2; m_taken.contains(folded()); ++number)
        name = stem + u'_' + QString::number(number);
    m_taken << folded();
    return name;
}

Operands::Operands(MergePlan& plan, const PlanInput& input)
    : m_plan(plan), m_input(input), m_dialect(*plan.dialect), m_namer(m_dialect)
{
}

Operand Operands::of(const ColumnMapping& entry, const Column& column)
{
    Operand operand;
    if (entry.value) {
        operand.sql = constant(entry, column);
        operand.neverNull = operand.sql != m_dialect.types().literal(std::nullopt, column.type);
    } else if (!entry.expression.isEmpty()) {
        operand = expression(entry.expression, column, entry.fit);
    } else {
        operand = field(entry.source, column, entry.fit, entry.format);
    }
    if (entry.keepOnNull && !operand.neverNull && !operand.drawsSequence)
        operand.absent = operand.sql + " IS NULL";
    if (entry.keepOnNull && operand.staged >= 0)
        m_plan.staged[operand.staged].keepsOnNull = true;
    return operand;
}

QString Operands::constant(const ColumnMapping& entry, const Column& column) const
{
    const SessionZone& zone = m_plan.table.zone;
    const Value value =
        entry.value->type == Constant::Null
            ? Value()
            : convertConstant(entry.value->text, {0, column.name, column.type, entry.fit, entry.format, zone},
                              m_input.job.timeZone);
    if (Moment moment; value && column.type.kind == Kind::TimestampTz && m_dialect.features().localTimestamps &&
                       readIsoMoment(value->toStdString(), moment) && Zone(zone).repeats(moment))
        throw InvalidError(Tr::tr("%1: %2 falls in the hour that the clocks repeat in %3, which SQL for %4 cannot "
                                  "state. Give it as a field of the source.")
                               .arg(column.name, quotedValue(entry.value->text), zone.name, m_dialect.name()));
    return m_dialect.types().literal(value, column.type);
}

Operand Operands::expression(const QString& text, const Column& column, Fit fit)
{
    const UserSql sql = parse(text);
    Operand operand{.sql = fit == Fit::Exact ? render(sql) : m_dialect.types().fitted(render(sql), column.type, fit),
                    .expression = true,
                    .readsTarget = sql.readsTarget(),
                    .readsClock = sql.readsClock(),
                    .drawsSequence = sql.drawsSequence()};
    QStringList lacking;
    for (const UserSql::Reference& reference : sql.references()) {
        if (reference.target)
            continue;
        const Operand field = named(reference.name, sql.usageOf(reference));
        operand.reads.push_back(field.staged);
        lacking << field.absent;
    }
    // If the expression is NULL because the record lacks a field, it counts as absent too.
    if (!nonEmpty(lacking).isEmpty() && !operand.drawsSequence)
        operand.absent = anyGiven(lacking) + " AND " + operand.sql + " IS NULL";
    return operand;
}

Conversion Operands::conversionTo(const Column& column, std::size_t field, Fit fit, const QString& format) const
{
    // Where declared types are not enforced and both columns have the same one, even a value that breaks it is copied.
    const Field& source = m_plan.fields[field];
    const bool alike = source.typed && source.type.advisory && fit == Fit::Exact && format.isEmpty() &&
                       mergedesk::named(source.type, column.type.sql) == column.type;
    if (m_plan.step.verbatim || alike)
        return {int(field), column.name, ColumnType::of(source.type.kind == Kind::Binary ? Kind::Any : Kind::Text), fit,
                format};
    return {int(field), column.name, column.type, fit, format, m_plan.table.zone};
}

StagedField Operands::stagedField(const Conversion& conversion, const Column& column)
{
    // Only the server can parse a Kind::Other value, and it may silently truncate one, so it is staged whole and
    // checked.
    const ColumnType type = column.type.kind == Kind::Other ? m_dialect.types().looseType(column.type) : column.type;
    return {{.name = m_namer.name(m_plan.fields[conversion.field].name),
             .type = type,
             .collation = column.collation,
             .verbatim = m_plan.step.verbatim || conversion.type != column.type},
            conversion};
}

Operand Operands::field(const QString& name, const Column& column, Fit fit, const QString& format)
{
    const std::size_t index = requireField(m_plan.fields, name);
    const Conversion conversion = conversionTo(column, index, fit, format);
    for (std::size_t i = 0; i < m_plan.staged.size(); ++i) {
        if (m_plan.staged[i].conversion == conversion)
            return staged(i);
    }
    m_plan.staged.push_back(stagedField(conversion, column));
    m_plan.staged.back().mark = m_plan.fields[index].optional ? ++m_marks : 0;
    return staged(m_plan.staged.size() - 1);
}

Operand Operands::expected(const QString& name, const Column& column)
{
    const std::size_t index = requireField(m_plan.fields, name);
    if (!m_plan.step.verbatim || m_plan.fields[index].optional)
        return field(name, column);
    m_plan.expectedFields.push_back(stagedField(conversionTo(column, index, Fit::Exact, {}), column));
    return {"expected." + m_dialect.quote(m_plan.expectedFields.back().column.name)};
}

Operand Operands::staged(std::size_t index) const
{
    const StagedField& field = m_plan.staged[index];
    const SqlText sql(m_plan);
    Operand operand{sql.source(field.column.name), int(index)};
    if (field.mark > 0)
        operand.absent = m_dialect.queries().characterAt(sql.source(bookkeeping::marks), field.mark) + " = '0'";
    return operand;
}

Operand Operands::named(const QString& name, const UserSql::Usage& usage)
{
    QString fieldName = name;
    if (findName(namesOf(m_plan.fields), name) < 0) { // It may go by the name of the column that it is mapped to.
        for (const ColumnMapping& entry : m_plan.mapping) {
            if (!entry.source.isEmpty() && looseName(entry.target) == looseName(name))
                fieldName = entry.source;
        }
    }
    const Field& source = m_plan.fields[requireField(m_plan.fields, fieldName)];
    const Column wanted = columnFor(source, usage);
    for (const ColumnMapping& entry : m_plan.mapping) {
        const Column& column = *m_plan.table.column(entry.target);
        // As text, "9" would be more than 10.
        const bool misleads = usage.numeric && column.type.kind == Kind::Text && wanted.type.kind != Kind::Text;
        if (entry.source == source.name && !misleads)
            return field(source.name, column, entry.fit, entry.format);
    }
    return field(source.name, wanted);
}

/// A file says nothing of its fields' types, so one that goes to no column takes its type from how the SQL uses it.
Column Operands::columnFor(const Field& field, const UserSql::Usage& usage) const
{
    Column column{field.name};
    const bool sameServer = m_plan.step.source.connection == m_plan.step.target.connection;
    if (field.typed && field.type.kind != Kind::Any && (sameServer || field.type.kind != Kind::Other)) {
        column.type = sameServer ? field.type : ColumnType::of(field.type.kind);
        return column;
    }
    const int like = findName(namesOf(m_plan.table.columns), usage.column.isEmpty() ? field.name : usage.column);
    if (usage.operand && like >= 0) {
        const Column& model = m_plan.table.columns[like];
        const bool addsDays = usage.numeric && !usage.column.isEmpty() && model.type.isTime();
        if (!addsDays && (model.type.kind != Kind::Text || !usage.numeric)) {
            const bool loosens =
                model.type.isNumber() || (model.type.kind == Kind::Text && model.type.labels.isEmpty());
            column.type = loosens ? m_dialect.types().looseType(model.type) : model.type;
            column.collation = model.collation;
            return column;
        }
        column.type = ColumnType::of(addsDays ? Kind::Integer : Kind::Decimal);
    } else if (usage.numeric) {
        column.type = ColumnType::of(Kind::Decimal);
    }
    return column;
}

UserSql Operands::parse(const QString& sql) const
{
    return {sql, m_dialect, m_input.parameters};
}

QString Operands::render(const UserSql& sql)
{
    return sql.operand([&](const UserSql::Reference& reference) -> QString {
        if (!reference.target)
            return named(reference.name, sql.usageOf(reference)).sql;
        return "target." + m_dialect.quote(m_plan.table.columns[requireColumn(m_plan.table, reference.name)].name);
    });
}

} // namespace mergedesk
