#pragma once

#include "db/connection_spec.h"
#include "db/odbc/odbc_drivers.h"
#include "db/odbc/odbc_handle.h"

namespace mergedesk {

/// The connection string for a sqlserver, oracle, snowflake or odbc spec, without its secret. Throws InvalidError for
/// what the driver cannot do safely.
QString odbcConnectionString(const ConnectionSpec& spec, const OdbcDriver& driver);

/// The attribute that carries the spec's password or token: none, or each spelling that the driver may need.
QStringList odbcSecrets(const ConnectionSpec& spec, const OdbcDriver& driver);

/// Connects, and returns what the server says it is. Throws PasswordError, ServerError or InvalidError.
const OdbcProduct& logInOverOdbc(const OdbcHandle& connection, const ConnectionSpec& spec);

/// What SQLGetInfo says.
QString odbcInfo(const OdbcHandle& connection, SQLUSMALLINT what);

} // namespace mergedesk
