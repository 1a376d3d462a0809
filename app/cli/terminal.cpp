#include "cli/terminal.h"

#include "db/session.h"
#include "system/platform.h"

#include <QRegularExpression>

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
constexpr std::string_view wrapOff = "\x1b[?7l";
constexpr std::string_view wrapOn = "\x1b[?7h";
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

Supervisor::Supervisor(Canceller& canceller) : m_onTerminal(platform::isTerminal(stderr) && qgetenv("TERM") != "dumb")
{
    onInterrupt(noteInterrupt);
#ifdef SIGXFSZ
    // A file that grows past its limit is then an error like any other.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    m_thread = std::jthread([this, &canceller](const std::stop_token& stop) {
        int cancelledTicks = 0;
        bool waited = false;
        std::unique_lock lock(m_mutex);
        for (int tick = 0; !m_stopped.wait_for(lock, stop, tickTime, [&] { return stop.stop_requested(); }); ++tick) {
            if (interrupted)
                canceller.cancel();
            if (interrupted && ++cancelledTicks == ticksInSecond)
                onInterrupt(SIG_DFL);
            const LatestProgress::Shown shown = m_progress.shown();
            const bool waits = shown.progress.phase == Progress::Locking && shown.silence > 0;
            if (!std::exchange(waited, waits) && waits && !m_onTerminal && shown.progress.blocker.isEmpty())
                printMessage(Tr::tr("Waiting for a lock that another session holds."));
            // While connecting, the user may be typing a password.
            if (m_onTerminal && tick % 4 == 3 && shown.progress.phase != Progress::Connecting)
                draw(shown, tick / 4);
        }
    });
}

Supervisor::~Supervisor()
{
    m_thread = {};
    clear();
    onInterrupt(SIG_DFL);
}

void Supervisor::show(const Progress& progress)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.note(progress);
    if (progress.phase == Progress::Connecting)
        clear();
    if (progress.blocker.isEmpty() && progress.throttle.isEmpty())
        return;
    // The bar has no room for a statement or a server's message. A throttle's first reading stands for its later ones.
    static const QRegularExpression number(uR"(\d[\d.,\s]*)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const bool blocked = !progress.blocker.isEmpty();
    const QString line =
        blocked ? Tr::tr("Waiting for a lock: %1").arg(progress.blocker.simplified()) : progress.text();
    if (const QString wait = blocked ? line : QString(line).remove(number); !m_told.contains(wait)) {
        m_told << wait;
        clear();
        printMessage(line);
    }
}

void Supervisor::clear()
{
    if (std::exchange(m_drawn, false))
        std::cerr << clearLine;
}

void Supervisor::draw(const LatestProgress::Shown& shown, int tick)
{
    constexpr int width = 24;
    const Progress& progress = shown.progress;
    QString bar(width, u' ');
    if (progress.fraction < 0) {
        bar.replace(std::abs(tick % (2 * (width - 3)) - (width - 3)), 3, u"==="_s);
    } else {
        const int filled = int(std::min(progress.fraction, 1.0) * width);
        bar.replace(0, filled, QString(filled, u'='));
    }
    QString text = interrupted ? Tr::tr("Cancelling") : progress.text();
    // A server does not tell its client when a statement waits for a row.
    if (const QString seconds = QString::number(shown.silence);
        shown.silence > 0 && !interrupted && progress.phase != Progress::Throttled)
        text = progress.phase == Progress::Locking
                   ? Tr::tr("Waiting for a lock (%1 s)").arg(seconds)
                   : Tr::tr("%1, or waiting for a lock (%2 s)").arg(Progress{progress.phase}.text(), seconds);
    // A line that wrapped could not be redrawn.
    std::cerr << clearLine << wrapOff << printable(u'[' + bar + "] " + text).toStdString() << wrapOn << std::flush;
    m_drawn = true;
}

} // namespace mergedesk
