#pragma once

#include "db/odbc/odbc_product.h"
#include "db/odbc/odbc_statement.h"

namespace mergedesk {

/// The columns of the statement's current result.
std::vector<Field> odbcFields(OdbcStatement& statement, const Dialect& dialect, const OdbcProduct& product);

/// The zeros that a date lacks before its year. FreeTDS writes the year 1 as "1", which a server reads as 2001.
std::string_view yearPadding(std::string_view text);

/// Appends a driver's text for a value, converted to canonical text. Nothing is rounded.
void appendInForm(std::string& out, std::string_view text, const ColumnType& type);

} // namespace mergedesk
