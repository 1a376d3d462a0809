#include "cli/terminal.h"

#include "db/session.h"
#include "system/platform.h"

#include <csignal>
#include <cstdio>
#include <iostream>

namespace mergedesk {
namespace {

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/)
{
    interrupted = true;
}

constexpr std::string_view clearLine = "\r\x1b[K";
constexpr std::chrono::milliseconds tickTime(25);
constexpr int ticksInSecond = 40;

/// A control character, or one that makes the text after it run the other way.
bool steers(QChar letter)
{
    const char16_t code = letter.unicode();
    return (letter.category() == QChar::Other_Control && letter != u'\n' && letter != u'\t') ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

void onInterrupt(void (*handler)(int))
{
    for (const int signal : {SIGINT, SIGTERM})
        static_cast<void>(std::signal(signal, handler));
#ifdef SIGHUP
    if (std::signal(SIGHUP, handler) == SIG_IGN) // Under nohup.
        static_cast<void>(std::signal(SIGHUP, SIG_IGN));
#endif
}

} // namespace

QString printable(const QString& text)
{
    QString shown = text;
    for (QChar& letter : shown) {
        if (steers(letter))
            letter = letter.unicode() < u' ' ? QChar(u'␀' + letter.unicode()) : QChar(QChar::ReplacementCharacter);
    }
    return shown;
}

void printOut(const QString& text)
{
    std::cout << printable(text).toStdString() << '\n' << std::flush;
}

void printMessage(const QString& text)
{
    std::cerr << printable(text).toStdString() << '\n';
}

void printNotices(const QStringList& notices)
{
    for (const QString& notice : notices) {
        qCWarning(runLog).noquote() << notice;
        printMessage(Tr::tr("Notice: %1").arg(notice));
    }
}

void printJson(const QByteArray& json)
{
    QString escaped;
    for (const QChar letter : QString::fromUtf8(json).trimmed())
        escaped +=
            steers(letter) ? "\\u" + QString::number(letter.unicode(), 16).rightJustified(4, u'0') : QString(letter);
    printOut(escaped);
}

void printBytes(const QByteArray& bytes)
{
    const QByteArray shown = platform::isTerminal(stdout) ? printable(QString::fromUtf8(bytes)).toUtf8() : bytes;
    if (!std::cout.write(shown.data(), shown.size()).flush())
        throw Error(ErrorCode::FileError, Tr::tr("Cannot write to standard output."));
}

PasswordPrompt passwordPrompt()
{
    if (!platform::isTerminal(stdin) || !platform::isTerminal(stderr))
        return {};
    return [](const ConnectionSpec& spec, const QString& refusal) -> std::optional<QString> {
        printMessage(refusal);
        QString typed = platform::askSecret(printable(Tr::tr("Password for %1: ").arg(spec.url())));
        if (typed.isEmpty() || interrupted)
            return std::nullopt;
        return typed;
    };
}

Supervisor::Supervisor(Canceller& canceller)
{
    onInterrupt(noteInterrupt);
#ifdef SIGXFSZ
    // A file that grows past its limit is then an error like any other.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    m_thread = std::jthread([this, &canceller](const std::stop_token& stop) {
        const bool onTerminal = platform::isTerminal(stderr) && qgetenv("TERM") != "dumb";
        int cancelledTicks = 0;
        std::unique_lock lock(m_mutex);
        for (int tick = 0; !m_stopped.wait_for(lock, stop, tickTime, [&] { return stop.stop_requested(); }); ++tick) {
            if (interrupted)
                canceller.cancel();
            if (interrupted && ++cancelledTicks == ticksInSecond)
                onInterrupt(SIG_DFL);
            if (++m_idleTicks == ticksInSecond && !onTerminal && m_progress.phase == Progress::Locking)
                printMessage(Tr::tr("Waiting for a lock that another session holds."));
            // While connecting, the user may be typing a password.
            if (onTerminal && tick % 4 == 3 && m_progress.phase != Progress::Connecting)
                draw(tick / 4);
        }
    });
}

Supervisor::~Supervisor()
{
    m_thread = {};
    if (m_drawn)
        std::cerr << clearLine;
    onInterrupt(SIG_DFL);
}

void Supervisor::show(const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    m_progress = progress;
    m_idleTicks = 0;
    if (progress.phase == Progress::Connecting && std::exchange(m_drawn, false))
        std::cerr << clearLine;
}

void Supervisor::draw(int tick)
{
    constexpr int width = 24;
    QString bar(width, u' ');
    if (m_progress.fraction < 0) {
        bar.replace(std::abs(tick % (2 * (width - 3)) - (width - 3)), 3, u"==="_s);
    } else {
        const int filled = int(std::min(m_progress.fraction, 1.0) * width);
        bar.replace(0, filled, QString(filled, u'='));
    }
    QString text = interrupted ? Tr::tr("Cancelling") : m_progress.text();
    // A server does not tell its client when a statement waits for a row.
    if (const QString seconds = QString::number(m_idleTicks / ticksInSecond);
        m_idleTicks >= ticksInSecond && !interrupted)
        text = m_progress.phase == Progress::Locking
                   ? Tr::tr("Waiting for a lock (%1 s)").arg(seconds)
                   : Tr::tr("%1, or waiting for a lock (%2 s)").arg(Progress{m_progress.phase}.text(), seconds);
    std::cerr << clearLine << QString(u'[' + bar + "] " + text).toStdString() << std::flush;
    m_drawn = true;
}

} // namespace mergedesk
