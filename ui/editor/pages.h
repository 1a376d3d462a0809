#pragma once

#include "document/step_inspector.h"
#include "widgets/form.h"

// The pages of the step editor. Each edits whichever step is current, and follows the document by itself.
namespace mergedesk {

/// An empty form that is refreshed whenever the step, or what is known about it, changes.
Form* stepForm(StepInspector& inspector, Qt::Orientation orientation = Qt::Vertical);
/// A filled form as a page that scrolls.
QWidget* pageOf(Form* form);

/// A source's settings beside its first rows. `name` is "source" or "reference".
QWidget* sourcePage(StepInspector& inspector, const QString& name, SourceSpec Step::*source, const Sampler& sampler);
QWidget* matchingPage(StepInspector& inspector);
QWidget* actionsPage(StepInspector& inspector);
QWidget* comparisonPage(StepInspector& inspector);
QWidget* lookupsPage(StepInspector& inspector);
QWidget* statementsPage(StepInspector& inspector);
QWidget* optionsPage(StepInspector& inspector);

/// In the order of StepMode.
QStringList stepModeNames();
/// Placeholder text for an empty box, marked so that the example is not mistaken for its content.
QString exampleHint(const QString& sql);
QString sourceFileFilter();

} // namespace mergedesk
