#include "widgets/dialogs.h"

#include "widgets/parts.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QPointer>

namespace mergedesk {

namespace {

QMessageBox* messageBox(QWidget* parent, const QString& text, const QString& detail)
{
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(QApplication::applicationDisplayName());
    // Use one text, because QMessageBox cannot make its informative text plain.
    box->setTextFormat(Qt::PlainText);
    box->setText(text + "\n\n" + detail);
    return box;
}

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter, const PathChosen& chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog is gone before the answer opens another.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen, Qt::QueuedConnection);
    return dialog;
}

} // namespace

Dialog::Dialog(QWidget* parent, const QString& title, const QString& acceptText)
    : QDialog(parent), m_body(new QVBoxLayout), m_buttons(new QDialogButtonBox(QDialogButtonBox::Cancel, this)),
      m_accept(m_buttons->addButton(acceptText, QDialogButtonBox::AcceptRole))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(480);
    m_accept->setObjectName("accept");
    m_accept->setProperty("tone", "primary");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->setSpacing(14);
    m_body->setSpacing(10);
    layout->addLayout(m_body, 1);
    connect(m_buttons, &QDialogButtonBox::accepted, this, [this] {
        commitTyping();
        accept();
    });
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void Dialog::add(QWidget* widget, int stretch)
{
    m_body->addWidget(widget, stretch);
}

void Dialog::addButton(QPushButton* button)
{
    m_buttons->addButton(button, QDialogButtonBox::ResetRole);
}

QPushButton* Dialog::rejectButton() const
{
    return m_buttons->button(QDialogButtonBox::Cancel);
}

void Dialog::setVisible(bool visible)
{
    // The buttons were made first, but Tab must reach them last. Widgets join its chain as they join the window.
    if (visible && layout()->indexOf(m_buttons) < 0) {
        QWidget* focused = focusWidget();
        m_buttons->setParent(nullptr);
        layout()->addWidget(m_buttons);
        m_buttons->show();
        m_accept->setDefault(true);
        if (focused)
            focused->setFocus();
    }
    QDialog::setVisible(visible);
}

void Dialog::showEvent(QShowEvent* event)
{
    // Qt sizes wrapped text for a narrower dialog, which leaves gaps, so compute the height for the real width.
    if (!testAttribute(Qt::WA_Resized) && hasHeightForWidth())
        resize(width(), std::min(height(), heightForWidth(width())));
    QDialog::showEvent(event);
}

void askUser(QWidget* parent, const QString& question, const QString& detail, const std::vector<Choice>& choices)
{
    QMessageBox* box = messageBox(parent, question, detail);
    for (const Choice& choice : choices) {
        QPushButton* button = box->addButton(choice.text, QMessageBox::AcceptRole);
        QObject::connect(button, &QPushButton::clicked, parent, choice.chosen, Qt::QueuedConnection);
    }
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    box->open();
}

void tellUser(QWidget* parent, const QString& what, const QString& detail)
{
    messageBox(parent, what, detail)->open();
}

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathChosen& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, filter, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const PathChosen& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, {}, chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& proposal,
                      const PathChosen& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, filter, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto useEnding = [dialog](const QString& selected) {
        dialog->setDefaultSuffix(selected.section("*.", 1, 1).section(u')', 0, 0));
    };
    useEnding(filter);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useEnding);
    dialog->selectFile(proposal);
    dialog->open();
}

void commitTyping()
{
    if (const QPointer<QWidget> box = QApplication::focusWidget()) {
        box->clearFocus();
        if (box && box->isVisible())
            box->setFocus();
    }
}

} // namespace mergedesk
