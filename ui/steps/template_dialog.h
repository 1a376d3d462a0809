#pragma once

#include "document/step_inspector.h"
#include "widgets/dialogs.h"

namespace mergedesk {

class Form;
class ItemList;

/// Shows the built-in templates, edits the job's own, and says which of them the step runs.
class TemplateDialog : public Dialog {
    Q_OBJECT
public:
    TemplateDialog(QWidget* parent, StepInspector& inspector);

    void accept() override;

private:
    struct Entry {
        QString name;
        QString sql;
        bool builtIn = false;
        bool used = false;
        /// The template's name before editing, by which the steps still refer to it.
        QString formerName;
    };

    void addForm();
    void copyCurrent();
    void refresh();
    bool hasSoundNames() const;

    JobDocument& m_document;
    /// The templates that the step uses are in the order in which it runs them.
    std::vector<Entry> m_entries;
    ItemList* m_list;
    Form* m_form;
};

} // namespace mergedesk
