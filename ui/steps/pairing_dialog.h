#pragma once

#include "connections/table_picker.h"
#include "services/table_pairs.h"
#include "widgets/dialogs.h"

class QStandardItemModel;

namespace mergedesk {

class Banner;

/// Pairs a schema's tables, or a folder's files, with another schema's tables by name, and adds a merge for each pair.
class PairingDialog : public Dialog {
    Q_OBJECT
public:
    PairingDialog(QWidget* parent, JobDocument& document);

    /// Closes once the targets' definitions are read and the steps are added.
    void accept() override;

signals:
    /// Emitted after closing, if a step needs a new table. That step is then the current one.
    void tablesMissing();

private:
    void refresh();
    void showPairs(const Answer<TablePairs>& answer);
    void count();
    /// The selected steps whose tables are new, or with `isNew` false, those whose tables exist.
    std::vector<Step> chosenSteps(bool isNew) const;

    JobDocument& m_document;
    Place m_from;
    Place m_into;
    QString m_folder;
    /// The grid lists its steps, and then its new steps.
    TablePairs m_found;
    bool m_delete = false;
    TablePicker* m_source;
    TablePicker* m_target;
    QPushButton* m_folderButton;
    QStandardItemModel* m_pairs;
    Banner* m_news;
    Worker m_lister;
    Request m_listing;
    Request m_reading;
};

} // namespace mergedesk
