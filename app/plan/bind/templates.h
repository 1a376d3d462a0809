#pragma once

#include "plan/sql/writes.h"

// Named SQL that a step runs in place of its usual updates and inserts.
namespace mergedesk {

/// The built-in templates that a server has.
QStringList builtInTemplates(const Dialect& dialect);
/// A built-in template as text to read or copy.
QString builtInTemplate(const QString& name, const Dialect& dialect);
/// The names that stand in a template as {{name}}.
QStringList templatePlaceholders();

/// Takes up the templates that the plan's step lists, and switches off the actions that they do not cover. Throws
/// InvalidError.
void planTemplates(MergePlan& plan, const PlanInput& input);
std::vector<WriteStatement> listedWrites(const MergePlan& plan);
QString fillTemplate(const QString& text, const MergePlan& plan, const Write& write);

} // namespace mergedesk
