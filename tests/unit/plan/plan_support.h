#pragma once

#include "db/connection.h"
#include "plan/bind/merge_plan.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace mergedesk {

/// The path of a file beside the plan's tests.
QString planTestFile(const QString& name);
QJsonDocument planTestJson(const QString& name);

/// A table of tables.json, as a catalog might describe it.
Table sampleTable(const QString& scheme, const QString& name);

/// Plans a step that merges into a sample table. Its source is a file, unless `settings` names a sample table. The
/// file has `fields`, or else the table's columns.
MergePlan samplePlan(const QString& scheme, const QString& table, QJsonObject settings = {},
                     const QStringList& fields = {});

/// Plans the step that undoes a merge.
MergePlan sampleUndoPlan(const MergePlan& merge);

} // namespace mergedesk
