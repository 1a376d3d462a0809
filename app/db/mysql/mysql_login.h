#pragma once

#include "db/connection_spec.h"

#include <memory>
#include <mysql.h>

namespace mergedesk {

using MySqlHandle = std::unique_ptr<MYSQL, void (*)(MYSQL*)>;

/// Logs in under the spec's rules for TLS. Throws PasswordError or ServerError.
MySqlHandle openMySql(const ConnectionSpec& spec);

} // namespace mergedesk
