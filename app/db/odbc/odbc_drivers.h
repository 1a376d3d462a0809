#pragma once

// What the driver manager has installed.

#include "db/connection_spec.h"

#include <vector>

namespace mergedesk {

class OdbcProduct;

struct OdbcDriver {
    /// As a connection string gives it: an entry of odbcinst.ini, or a file.
    QString name;
    /// The file that it loads, with symbolic links followed. Anyone can name an entry, so only this tells the driver.
    QString library;

    QString fileName() const;
    /// The product, where the library is one whose keywords for TLS are known. Otherwise null.
    const OdbcProduct* identified() const;
    /// That, or else what the names suggest.
    const OdbcProduct* product() const;
};

OdbcDriver odbcDriverCalled(const QString& name);
std::vector<OdbcDriver> installedOdbcDrivers();

/// The driver for a server's own URL: its option `driver`, else the best of `installed`. Throws InvalidError, saying
/// what to install, where there is none.
OdbcDriver chooseOdbcDriver(const ConnectionSpec& spec, std::vector<OdbcDriver> installed);

/// The driver that a connection string names, itself or through its data source. Empty where that is not known.
OdbcDriver driverOfOdbcString(const QString& text);
/// A keyword's value in a connection string, or else in its data source. Empty where neither has it.
QString odbcSetting(const QString& text, const QString& key);

/// The scheme of the dialect that a connection speaks, found without connecting. Throws InvalidError for an ODBC
/// driver whose name does not tell.
QString dialectScheme(const ConnectionSpec& spec);

} // namespace mergedesk
