#pragma once

#include "plan/bind/merge_plan.h"
#include "plan/bind/user_sql.h"

namespace mergedesk {

/// Names for a temporary table's columns: near to what is asked for, short enough, and all different.
class ColumnNamer {
public:
    explicit ColumnNamer(const Dialect& dialect) : m_longest(dialect.features().longestName) {}
    QString name(const QString& wanted);

private:
    int m_longest;
    /// Starts with the names that a server may reserve for system columns.
    QSet<QString> m_taken{"tableoid", "xmin", "xmax", "cmin", "cmax", "ctid"};
};

/// Turns a step's fields, values and expressions into SQL, and stages each field that they read.
/// Calls throw InvalidError.
class Operands {
public:
    Operands(MergePlan& plan, const PlanInput& input);

    /// What the entry gives for the column.
    Operand of(const ColumnMapping& entry, const Column& column);
    /// A field in the column's type.
    Operand field(const QString& name, const Column& column, Fit fit = Fit::Exact, const QString& format = {});
    /// A field with the value that the column is expected to hold.
    Operand expected(const QString& name, const Column& column);
    /// A field as the job's SQL sees it.
    Operand named(const QString& name, const UserSql::Usage& usage = {});

    UserSql parse(const QString& sql) const;
    /// The SQL as one operand, over the temporary tables' columns.
    QString render(const UserSql& sql);

private:
    Conversion conversionTo(const Column& column, std::size_t field, Fit fit, const QString& format) const;
    StagedField stagedField(const Conversion& conversion, const Column& column);
    QString constant(const ColumnMapping& entry, const Column& column) const;
    Operand staged(std::size_t index) const;
    Operand expression(const QString& text, const Column& column, Fit fit);
    Column columnFor(const Field& field, const UserSql::Usage& usage) const;

    MergePlan& m_plan;
    const PlanInput& m_input;
    const Dialect& m_dialect;
    ColumnNamer m_namer;
    int m_marks = 0;
};

} // namespace mergedesk
