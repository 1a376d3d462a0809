#include "system/platform.h"

#include <QFile>

#include <cerrno>
#include <clocale>
#include <csignal>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#else
#include <conio.h>
#include <io.h>
#endif

namespace mergedesk::platform {

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0;
}

QString askSecret(const QString& prompt)
{
#ifdef Q_OS_UNIX
    return QString::fromLocal8Bit(getpass(prompt.toLocal8Bit().constData()));
#else
    _cputws(prompt.toStdWString().c_str());
    QString typed;
    for (char16_t key = _getwch(); key != u'\r'; key = _getwch())
        typed = key == u'\b' ? typed.left(typed.size() - 1) : typed + QChar(key);
    return typed;
#endif
}

std::optional<qint64> readPipe(int pipe, std::span<char> bytes, [[maybe_unused]] std::chrono::milliseconds patience)
{
#ifdef Q_OS_UNIX
    pollfd waiting{pipe, POLLIN, 0};
    if (::poll(&waiting, 1, int(patience.count())) <= 0)
        return std::nullopt;
#endif
    const qint64 size = ::read(pipe, bytes.data(), unsigned(bytes.size()));
    return size < 0 && (errno == EINTR || errno == EAGAIN) ? std::nullopt : std::optional(size);
}

void surviveClosedPipes()
{
#ifdef Q_OS_UNIX
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
}

int watchSocket([[maybe_unused]] int socket)
{
#ifdef Q_OS_UNIX
    const int watched = ::fcntl(socket, F_DUPFD_CLOEXEC, 0);
    const auto set = [watched](int level, int option, int value) {
        ::setsockopt(watched, level, option, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef TCP_KEEPIDLE
    set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set(IPPROTO_TCP, TCP_KEEPCNT, 4);
#endif
    return watched;
#else
    return -1;
#endif
}

void cutSocket([[maybe_unused]] int watched)
{
#ifdef Q_OS_UNIX
    ::shutdown(watched, SHUT_RDWR);
#endif
}

void releaseSocket([[maybe_unused]] int watched)
{
#ifdef Q_OS_UNIX
    ::close(watched);
#endif
}

void syncFolder([[maybe_unused]] const QString& folder)
{
#ifdef Q_OS_UNIX
    if (const int handle = ::open(QFile::encodeName(folder).constData(), O_RDONLY); handle >= 0) {
        ::fsync(handle);
        ::close(handle);
    }
#endif
}

QString systemAuthorities()
{
#ifdef Q_OS_LINUX
    return qEnvironmentVariable("SSL_CERT_FILE", "/etc/ssl/certs/ca-certificates.crt");
#else
    return qEnvironmentVariable("SSL_CERT_FILE", "/etc/ssl/cert.pem");
#endif
}

void keepLibrariesNeutral()
{
    static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
#ifdef Q_OS_UNIX
    static_cast<void>(std::setlocale(LC_MESSAGES, "C"));
#endif
}

} // namespace mergedesk::platform
