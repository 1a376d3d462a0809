#pragma once

#include <QFrame>

namespace mergedesk {

/// What the window shows while no job is open.
class WelcomePage : public QFrame {
    Q_OBJECT
public:
    WelcomePage();

    /// With `firstTime`, the demo is offered first.
    void offer(const QStringList& recentJobs, bool firstTime);

signals:
    void newAsked();
    void openAsked();
    void demoAsked();
    void recentAsked(const QString& path);

private:
    QWidget* m_recent = nullptr;
    QWidget* m_column;
    QWidget* m_demo;
    QWidget* m_new;
};

} // namespace mergedesk
