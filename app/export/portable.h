#pragma once

#include "run/run.h"

// A job that runs on another machine: it needs no saved connection, and holds no password.
namespace mergedesk {

/// As the job writes them.
QStringList connectionUrls(const Job& job);

/// The parameters whose values put a password into a connection's URL. Throws InvalidError.
QStringList secretParameters(const Job& job, const Environment& environment);

/// For people: each connection with where it leads.
QStringList connectionLines(const Job& job, const Environment& environment);

/// Saves the job with this run's parameter values, and each connection as a URL. Its paths still lead to the same
/// files. Returns notices. Throws Error.
QStringList exportJob(const Job& job, const Environment& environment, const QString& path);

/// The same as a zip bundle, with its source files. Returns notices. Throws Error.
QStringList exportBundle(const Job& job, const Environment& environment, const QString& path);

} // namespace mergedesk
