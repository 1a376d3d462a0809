#pragma once

#include "diff/latest_progress.h"
#include "profiles/profiles.h"
#include "run/run.h"

#include <QSet>

#include <thread>

namespace mergedesk {

/// The text with each control character but line feed and tab made visible, so that data cannot steer a terminal.
QString printable(const QString& text);

/// Each writes a line.
void printOut(const QString& text);
void printMessage(const QString& text);
void printNotices(const QStringList& notices);
void printJson(const QByteArray& json);
/// For programs: exactly these bytes, on standard output, unless that is a terminal. Throws Error where they cannot be
/// written.
void printBytes(const QByteArray& bytes);

/// Asks on the terminal; empty where there is none.
PasswordPrompt passwordPrompt();

/// While it lives, Ctrl-C, SIGTERM and SIGHUP cancel the work, and on a terminal a bar shows its progress. Should the
/// cancel take a second, another signal ends the program.
class Supervisor {
public:
    explicit Supervisor(Canceller& canceller);
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    void show(const Progress& progress);

private:
    void draw(const LatestProgress::Shown& shown, int tick);
    void clear();

    const bool m_onTerminal;
    std::mutex m_mutex;
    std::condition_variable_any m_stopped;
    LatestProgress m_progress;
    /// The waits that have had a line of their own.
    QSet<QString> m_told;
    bool m_drawn = false;
    std::jthread m_thread;
};

} // namespace mergedesk
