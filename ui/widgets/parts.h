#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>

// The small pieces that panels are built from. Qt takes text that looks like HTML for HTML, so everything that can hold
// a user's words goes through these.
namespace mergedesk {

/// `tone` is one of the style sheet's: muted, heading, title, error, production, badge.
QLabel* plainLabel(const QString& text = {}, const char* tone = nullptr);
/// A label that wraps, and whose text can be copied.
QLabel* paragraph(const QString& text = {}, const char* tone = nullptr);
/// A tooltip that shows the text as it is.
QString plainTip(const QString& text);
/// For a tab, menu or button, where & would mark a shortcut.
QString plainCaption(QString text);
/// By its name in the icon theme, or its path among the resources.
QIcon iconCalled(const QString& name);

QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& clicked);
/// An icon alone; `text` is its tooltip and accessible name.
QToolButton* iconButton(const QString& name, const char* icon, const QString& text,
                        const std::function<void()>& clicked = {});

/// Widgets one above the other, edge to edge.
QVBoxLayout* stackIn(QWidget* parent, const QList<QWidget*>& widgets);
/// Widgets side by side; a null one is a stretch.
QHBoxLayout* rowIn(QWidget* parent, const QList<QWidget*>& widgets);
/// A row of widgets, styled as a panel's heading.
QFrame* barOf(const QList<QWidget*>& widgets);
QWidget* scrolling(QWidget* content);

} // namespace mergedesk
