#pragma once

#include "db/connection.h"

#include <QPointer>
#include <QWidget>

#include <mutex>

namespace mergedesk {

/// Logs in on worker threads. It asks for a password where the keychain has none, and keeps it in memory only.
class Passwords {
public:
    explicit Passwords(QWidget* window) : m_window(window) {}

    /// Waits for the user's answer, so it must not be called on the GUI thread.
    std::unique_ptr<Connection> open(ConnectionSpec spec, double lockTimeout);
    void remember(const ConnectionSpec& spec, const std::optional<QString>& password);

private:
    std::optional<QString> recall(const ConnectionSpec& spec);
    std::optional<QString> prompt(const ConnectionSpec& spec, const QString& refusal) const;

    QPointer<QWidget> m_window;
    std::mutex m_mutex;
    /// Only one password dialog is shown at a time.
    std::mutex m_promptMutex;
    /// By URL, so that a password never goes to another server.
    QMap<QString, std::optional<QString>> m_typed;
};

} // namespace mergedesk
