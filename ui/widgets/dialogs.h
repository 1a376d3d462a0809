#pragma once

#include <QDialog>
#include <QPushButton>

#include <functional>

class QDialogButtonBox;
class QVBoxLayout;

// No dialog here waits in an event loop of its own: each opens, returns, and calls back.
namespace mergedesk {

/// A modal dialog with a body, Cancel and one button that accepts. It deletes itself when it closes.
class Dialog : public QDialog {
    Q_OBJECT
public:
    Dialog(QWidget* parent, const QString& title, const QString& acceptText);

    void add(QWidget* widget, int stretch = 0);
    /// Puts a button at the far side from Cancel.
    void addButton(QPushButton* button);
    QPushButton* acceptButton() const { return m_accept; }
    QPushButton* rejectButton() const;
    void setVisible(bool visible) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* m_body;
    QDialogButtonBox* m_buttons;
    QPushButton* m_accept;
};

struct Choice {
    QString text;
    std::function<void()> chosen;
};

/// Offers the choices and Cancel.
void askUser(QWidget* parent, const QString& question, const QString& detail, const std::vector<Choice>& choices);
void tellUser(QWidget* parent, const QString& what, const QString& detail);

using PathChosen = std::function<void(const QString& path)>;
void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathChosen& chosen);
void chooseFolder(QWidget* parent, const QString& title, const PathChosen& chosen);
/// A name without an ending gets that of the filter chosen.
void chooseFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& proposal,
                      const PathChosen& chosen);

/// Makes the focused editor commit its text.
void commitTyping();

} // namespace mergedesk
