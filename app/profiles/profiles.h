#pragma once

#include "db/connection.h"

#include <functional>
#include <vector>

// Saved connections and their passwords. These calls wait on files and the keychain, so keep them off the GUI thread.
// They throw Error.
namespace mergedesk {

/// Sorted by name, without passwords.
std::vector<ConnectionSpec> savedConnections();
/// Adds a connection, or replaces the one of its name. A password goes to the keychain. Returns false if there is one
/// and no keychain took it: the connection is saved without it.
bool saveConnection(const ConnectionSpec& spec);
/// As saveConnection(), but it replaces only `former`, if given, and only while the list still has that unchanged.
bool saveConnection(const ConnectionSpec& spec, const std::optional<ConnectionSpec>& former);
/// Also removes its password from the keychain.
void removeConnection(const QString& name);

/// Where a name leads: to `url` if there is one, else to the saved connection. A URL that reaches a saved connection's
/// database takes on its production and read-only marks. Throws InvalidError for an unknown name.
ConnectionSpec locateConnection(const QString& name, const QString& url, const QDir& folder);
/// Like the above, with saved connections that have already been read.
ConnectionSpec locateConnection(const QString& name, const QString& url, const QDir& folder,
                                const std::vector<ConnectionSpec>& saved);

/// The saved connection that has the name of `spec` but another URL, if there is one.
std::optional<ConnectionSpec> conflictingConnection(const ConnectionSpec& spec,
                                                    const std::vector<ConnectionSpec>& saved);

/// The environment variable that can hold the password of the connection with this name.
QString passwordVariable(const QString& name);

/// Asks the user. `refusal` is the server's answer to the last try. No value means that they gave up.
using PasswordPrompt = std::function<std::optional<QString>(const ConnectionSpec& spec, const QString& refusal)>;

/// Opens a connection with the first password that there is: the spec's own, MERGEDESK_PASSWORD_<NAME>, the keychain's
/// for that very server and user, the driver's own file. If the server wants another, `prompt` is asked, where given.
std::unique_ptr<Connection> logIn(const ConnectionSpec& spec, double lockTimeout, const PasswordPrompt& prompt = {});

} // namespace mergedesk
