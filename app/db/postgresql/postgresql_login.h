#pragma once

#include "db/connection_spec.h"

#include <libpq-fe.h>

#include <memory>

namespace mergedesk {

using PostgreSqlHandle = std::unique_ptr<PGconn, void (*)(PGconn*)>;

/// Logs in under the spec's rules for TLS, and sets nothing. Throws PasswordError or ServerError.
PostgreSqlHandle openPostgreSql(const ConnectionSpec& spec);

/// Whether a pooler stands between the client and the server. Throws InvalidError where it lends the server's session
/// to other clients between transactions.
bool checkPooling(PGconn* handle, const ConnectionSpec& spec);

} // namespace mergedesk
