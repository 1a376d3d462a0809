#pragma once

#include <QString>

#include <chrono>
#include <cstdio>
#include <optional>
#include <span>

// The operating system calls that neither Qt nor standard C++ offers. The branches for systems other than Unix are
// untested.
namespace mergedesk::platform {

bool isTerminal(std::FILE* stream);
/// Asks on the terminal, and does not show what is typed. Empty where nothing was.
QString askSecret(const QString& prompt);

/// The number of bytes read, which is 0 at the end and -1 after an error that errno names. No value where the pipe has
/// stayed silent for `patience`.
std::optional<qint64> readPipe(int pipe, std::span<char> bytes, std::chrono::milliseconds patience);
/// Makes a write to a closed pipe fail, where it would end the program.
void surviveClosedPipes();

/// Has the system notice within about a minute that a socket's peer is dead. Returns a second handle on the socket, for
/// the two functions below. Outside Unix all three do nothing.
int watchSocket(int socket);
/// Fails the reads and writes on every handle of that socket.
void cutSocket(int watched);
void releaseSocket(int watched);

/// A renamed file is safe from a power cut only once its folder is written too.
void syncFolder(const QString& folder);

/// The bundle of certificate authorities that this machine trusts.
QString systemAuthorities();

/// Has C libraries keep to English and the decimal point, since their messages and numbers are parsed.
void keepLibrariesNeutral();

} // namespace mergedesk::platform
