#include "profiles/profiles.h"

#include "profiles/connection_list.h"
#include "profiles/keychain.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

/// The user, the server and the way to it. A job that names another of these, or weaker TLS, finds no password.
QString keychainKey(ConnectionSpec spec)
{
    if (!spec.isConnectionString())
        spec.database.clear();
    for (const char* option : {"connectTimeout", "warehouse", "role", "schema"})
        spec.options.remove(option);
    return spec.url();
}

bool keychainHolds(const ConnectionList& list, const QString& key)
{
    return std::ranges::any_of(
        list, [&](const SavedConnection& saved) { return saved.inKeychain && keychainKey(saved.spec) == key; });
}

/// Ignores the user and the authentication method.
QString databaseAddress(const ConnectionSpec& spec)
{
    if (spec.isFile())
        return QFileInfo::exists(spec.database) ? QFileInfo(spec.database).canonicalFilePath() : spec.database;
    ConnectionSpec address = spec;
    address.user.clear();
    address.options.removeIf([](const auto& option) { return option.key() != u"instance"; });
    if (spec.isLoopback())
        address.host.clear();
    return address.url();
}

/// Throws where the list may not be changed.
using ListCheck = std::function<void(const ConnectionList&)>;

/// Takes the connections with these names off the list and adds `added`. Passwords that none needs any more go too.
void replaceConnections(const QStringList& names, std::optional<SavedConnection> added, const ListCheck& check)
{
    QStringList unused;
    editConnectionList([&](ConnectionList& list) {
        check(list);
        if (added && !added->spec.password)
            added->inKeychain = keychainHolds(list, keychainKey(added->spec));
        std::erase_if(list, [&](const SavedConnection& saved) {
            const bool goes = names.contains(saved.spec.name);
            if (goes && saved.inKeychain)
                unused << keychainKey(saved.spec);
            return goes;
        });
        if (added)
            list.push_back(*added);
        unused.removeIf([&](const QString& key) { return keychainHolds(list, key); });
    });
    for (const QString& key : unused)
        keychain::remove(key);
}

bool storeConnection(const ConnectionSpec& spec, const QString& formerName, const ListCheck& check)
{
    if (spec.name.trimmed().isEmpty())
        throw InvalidError(Tr::tr("A connection needs a name."));
    // A URL that cannot be parsed again would make the whole list unreadable.
    SavedConnection saved{ConnectionSpec::parse(spec.url())};
    saved.spec.name = spec.name;
    saved.spec.production = spec.production;
    saved.spec.readOnly = spec.readOnly;
    saved.spec.password = spec.password;
    check(readConnectionList()); // A refused edit must not replace the password either.

    const QString password = spec.password.value_or(QString());
    const bool stored = !password.isEmpty() && keychain::write(keychainKey(saved.spec), password);
    saved.inKeychain = stored;
    replaceConnections({spec.name, formerName}, saved, check);
    return stored || password.isEmpty();
}

std::optional<QString> storedPassword(const ConnectionSpec& spec)
{
    const QByteArray variable = passwordVariable(spec.name).toLatin1();
    if (qEnvironmentVariableIsSet(variable.constData()))
        return qEnvironmentVariable(variable.constData());
    const QString key = keychainKey(spec);
    return keychainHolds(readConnectionList(), key) ? keychain::read(key) : std::nullopt;
}

} // namespace

std::vector<ConnectionSpec> savedConnections()
{
    std::vector<ConnectionSpec> specs;
    for (const SavedConnection& saved : readConnectionList())
        specs.push_back(saved.spec);
    return specs;
}

bool saveConnection(const ConnectionSpec& spec)
{
    return storeConnection(spec, {}, [](const ConnectionList&) {});
}

bool saveConnection(const ConnectionSpec& spec, const std::optional<ConnectionSpec>& former)
{
    const QString formerName = former ? former->name : QString();
    return storeConnection(spec, formerName, [&](const ConnectionList& list) {
        for (const SavedConnection& saved : list) {
            if (saved.spec.name == spec.name && spec.name != formerName)
                throw InvalidError(Tr::tr("There is already a connection called %1.").arg(quotedValue(spec.name)));
            if (former && saved.spec.name == formerName && saved.spec != *former)
                throw InvalidError(Tr::tr("Another program has changed the connection %1 meanwhile, so nothing was "
                                          "saved. Edit it again to see that change.")
                                       .arg(quotedValue(formerName)));
        }
    });
}

void removeConnection(const QString& name)
{
    replaceConnections({locateConnection(name, {}, {}).name}, std::nullopt, [](const ConnectionList&) {});
}

ConnectionSpec locateConnection(const QString& name, const QString& url, const QDir& folder)
{
    return locateConnection(name, url, folder, savedConnections());
}

ConnectionSpec locateConnection(const QString& name, const QString& url, const QDir& folder,
                                const std::vector<ConnectionSpec>& saved)
{
    if (url.isEmpty()) {
        const auto found = std::ranges::find(saved, name, &ConnectionSpec::name);
        if (found != saved.end())
            return *found;
        if (name.contains(u"://") || name.contains(u'=')) // It may hold a password.
            throw InvalidError(Tr::tr("A URL stands where the name of a connection belongs."));
        throw InvalidError(Tr::tr("There is no connection called %1.").arg(quotedValue(name)) +
                           didYouMean(namesOf(saved), name));
    }
    ConnectionSpec spec = ConnectionSpec::parse(url, folder);
    spec.name = name;
    bool marked = false;
    bool writable = false;
    for (const ConnectionSpec& known : saved) {
        if (databaseAddress(known) != databaseAddress(spec))
            continue;
        spec.production |= known.production;
        marked |= known.readOnly;
        // One database is often saved twice: for a user who only reads, and for one who writes.
        writable |= !known.readOnly && known.url() == spec.url();
        spec.readOnly |= known.readOnly && known.name == name;
    }
    spec.readOnly |= marked && !writable;
    return spec;
}

std::optional<ConnectionSpec> conflictingConnection(const ConnectionSpec& spec,
                                                    const std::vector<ConnectionSpec>& saved)
{
    const auto found = std::ranges::find(saved, spec.name, &ConnectionSpec::name);
    if (found == saved.end())
        return std::nullopt;
    const bool same = spec.isFile() ? databaseAddress(*found) == databaseAddress(spec) : found->url() == spec.url();
    return same ? std::nullopt : std::optional(*found);
}

QString passwordVariable(const QString& name)
{
    static const QRegularExpression other("[^A-Z0-9]");
    return "MERGEDESK_PASSWORD_" + name.toUpper().replace(other, "_");
}

std::unique_ptr<Connection> logIn(const ConnectionSpec& spec, double lockTimeout, const PasswordPrompt& prompt)
{
    ConnectionSpec attempt = spec;
    if (!attempt.password && !spec.isFile())
        attempt.password = storedPassword(spec);
    for (;;) {
        try {
            return openConnection(attempt, lockTimeout);
        } catch (const PasswordError& refusal) {
            if (!prompt)
                throw;
            attempt.password = prompt(spec, refusal.message());
            if (!attempt.password)
                throw;
        }
    }
}

} // namespace mergedesk
