#pragma once

#include "document/step_inspector.h"

#include <QWidget>

class QFrame;
class QLabel;
class QTabWidget;

namespace mergedesk {

class Banner;

/// Edits steps of one type: where the rows come from and go, and a tab for each group of settings.
class StepEditor : public QWidget {
    Q_OBJECT
public:
    /// For the type that the current step has.
    explicit StepEditor(StepInspector& inspector);

    StepType type() const { return m_type; }
    void takeFocus();

signals:
    void valuesAsked();

private:
    void addPages();
    QWidget* sourcePicker(const QString& name, const QString& label, SourceSpec Step::*source);
    QWidget* destination();
    void refresh();
    void showNews();

    StepInspector& m_inspector;
    StepType m_type;
    QFrame* m_header = nullptr;
    QWidget* m_source = nullptr;
    Banner* m_news;
    QTabWidget* m_tabs;
    QLabel* m_otherSteps;
    /// The tabs that show a source's rows, by its name.
    QMap<QString, QWidget*> m_sourcePages;
    QWidget* m_lookupsPage = nullptr;
};

} // namespace mergedesk
