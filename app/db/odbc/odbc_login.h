#pragma once

#include "db/odbc/odbc_product.h"

namespace mergedesk {

/// The product that a URL names, or that a connection string's driver suggests. Null where that is not known.
const OdbcProduct* expectedOdbcProduct(const ConnectionSpec& spec, const OdbcDriver& driver);

/// The connection string without its secret. Throws InvalidError for what the driver cannot do safely.
QString odbcConnectionString(const ConnectionSpec& spec, const OdbcDriver& driver);

/// The attribute that carries the spec's password or token: none, or each format that the driver may need.
QStringList odbcSecrets(const ConnectionSpec& spec, const OdbcDriver& driver);

/// Connects, and returns what the server says it is. Throws PasswordError, ServerError or InvalidError.
const OdbcProduct& logInOverOdbc(const OdbcHandle& connection, const ConnectionSpec& spec);

/// What SQLGetInfo says.
QString odbcInfo(const OdbcHandle& connection, SQLUSMALLINT what);

} // namespace mergedesk
