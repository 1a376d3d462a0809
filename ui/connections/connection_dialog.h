#pragma once

#include "connections/connections.h"
#include "db/server_descriptor.h"
#include "widgets/dialogs.h"

class QLineEdit;
class QTabWidget;

namespace mergedesk {

class Banner;
class Form;

/// Adds or edits a saved connection.
class ConnectionDialog : public Dialog {
    Q_OBJECT
public:
    /// `saved` says that the list has the connection already.
    ConnectionDialog(QWidget* parent, Connections& connections,
                     ConnectionSpec spec = {.scheme = serverDescriptors().front().scheme}, bool saved = false);

    /// Closes once the connection is saved.
    void accept() override;

private:
    Form* serverForm();
    Form* securityForm();
    void addOptions(Form& form, bool common);
    void buildPages();
    void refresh();
    void takeUrl(const QString& url);
    void test();
    /// The form's connection as it would be read back. Throws InvalidError.
    ConnectionSpec checkedSpec() const;

    Connections& m_connections;
    ConnectionSpec m_spec;
    std::optional<ConnectionSpec> m_former;
    /// The scheme that the pages were built for.
    QString m_builtFor;
    Form* m_heading;
    QLineEdit* m_url;
    qsizetype m_urlLength = 0;
    QTabWidget* m_pages;
    Banner* m_result;
    Worker m_tester;
    Request m_test;
};

} // namespace mergedesk
