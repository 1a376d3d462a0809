#pragma once

#include "db/odbc/odbc_product.h"
#include "db/server_descriptor.h"

// For the descriptors of servers that are reached over ODBC.
namespace mergedesk {

std::unique_ptr<Connection> connectOverOdbc(const ConnectionSpec& spec, double lockTimeoutSeconds);
ServerDescriptor::Option odbcDriverOption();

} // namespace mergedesk
