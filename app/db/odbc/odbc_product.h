#pragma once

#include "db/connection.h"
#include "db/odbc/odbc_drivers.h"
#include "db/odbc/odbc_handle.h"

namespace mergedesk {

/// How a server and its drivers behave over ODBC, beyond what its dialect says.
class OdbcProduct {
public:
    /// How a long value is bound: by its size, by a size of 0, as a long type, or as one for a large column only.
    enum class LongValues : std::uint8_t { Sized, Max, Long, Lob };

    virtual ~OdbcProduct() = default;

    /// A sentence that says which driver to install.
    virtual QString driverAdvice() const = 0;
    /// Whether the driver's library is one of this product's, whose keywords for TLS are known.
    virtual bool knowsLibrary(const OdbcDriver& driver) const;
    /// Whether the driver is to be chosen only where no other is installed.
    virtual bool isFallback(const OdbcDriver& /*driver*/) const { return false; }
    virtual LongValues longValues(const OdbcDriver& /*driver*/) const { return LongValues::Sized; }

    /// The attributes for a URL of the product's own scheme, without the driver and the secret. Throws InvalidError
    /// for what the driver cannot do safely. A product whose URLs have another transport needs none.
    virtual QString urlAttributes(const ConnectionSpec& /*spec*/, const OdbcDriver& /*driver*/) const { return {}; }
    /// What to add to a user's own connection string, above all so that a `remote` server must prove its name. Every
    /// product is asked, since an unknown driver may be its own. Throws InvalidError where the driver cannot do that.
    virtual QString additions(const QString& /*given*/, const OdbcDriver& /*driver*/, bool /*remote*/) const
    {
        return {};
    }
    /// The attribute that carries a password or token, in each format that the driver may need.
    virtual QStringList secretAttributes(const QString& key, const QString& secret, const OdbcDriver& driver) const;
    /// Prepares the handle for connecting. Returns any bytes that the handle points to, which must outlive that call.
    virtual QByteArray prepareLogin(const OdbcHandle& /*connection*/, const ConnectionSpec& /*spec*/) const
    {
        return {};
    }
    virtual bool isWrongPassword(const OdbcDiagnostic& error) const = 0;
    virtual bool isUnknownDatabase(const OdbcDiagnostic& /*error*/) const { return false; }
    /// For an error that shares its SQLSTATE and number with others, so that only its text tells the cause.
    virtual std::optional<Cause> causeOfMessage(const QString& /*message*/) const { return {}; }

    /// Names its dialect.
    QString scheme;
    /// One of these stands in the server's name for itself, and in the names of its drivers.
    QStringList words;
    /// As major * 100 + minor, and as people know it.
    int oldestVersion = 0;
    QString oldestName;
    /// For every connection string.
    QString attributes;
    /// A regular expression for how the file names of its known drivers start, after "lib".
    QString libraries;
    /// By the URL's option `auth`: the keyword that carries the password or token, where one does.
    QMap<QString, QString> secretKeys{{"", "PWD"}};

    /// The native code of an error is the server's, and not one of the driver's own.
    bool hasErrorNumbers = true;
    /// A transaction needs the driver's autocommit switched off.
    bool manualCommit = false;
    /// Gives 1 while a transaction is usable. Empty where only a commit or a rollback ends it.
    QString transactionQuery;
    /// Fails in a transaction whose COMMIT would roll back and report success.
    QString beforeCommit;
    /// Follows a write in its batch and gives its row count, where triggers add counts of their own.
    QString rowCountQuery;

    /// The driver rewrites times, so each query is described first and its times are fetched as text.
    bool rewritesTimes = false;
    /// By ODBC type code, where the driver's own name for a result's type would mislead.
    QMap<int, QString> typeNames;
    /// What the driver calls a number that has no declared size.
    QString unsizedNumber;
    /// Text and bytes of more than 8,000 are declared with the length (max).
    bool hasMaxTypes = false;
};

std::vector<const OdbcProduct*> odbcProducts();
/// The product that a scheme, a driver's name or a server's name stands for; null where there is none.
const OdbcProduct* odbcProductCalled(const QString& name);

// For writing connection strings.

bool needsOdbcBraces(const QString& value);
/// KEY=value; with braces only where they are needed, since not every driver reads them alike. Empty for no value.
QString odbcAttribute(const QString& key, QString value);
/// What `ways` has for the spec's option `auth`; the empty key is the default. Throws InvalidError.
QString odbcAuthentication(const ConnectionSpec& spec, const QMap<QString, QString>& ways);
QString odbcHost(const ConnectionSpec& spec);

} // namespace mergedesk
