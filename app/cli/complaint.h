#pragma once

#include <CLI/CLI.hpp>
#include <QString>

namespace mergedesk {

/// What is wrong with the arguments, in the user's language and without any password among them.
QString complaintAbout(const CLI::ParseError& error, const CLI::App& program);

} // namespace mergedesk
