#pragma once

#include "run/run.h"

// A job that leans on nothing of this machine but its files, and holds no password.
namespace mergedesk {

/// As the job writes them.
QStringList connectionUrls(const Job& job);

/// The parameters whose values put a password into a connection's URL. Throws InvalidError.
QStringList secretParameters(const Job& job, const Environment& environment);

/// For people: each connection with where it leads.
QStringList connectionLines(const Job& job, const Environment& environment);

/// The job with this run's parameter values and with each connection as a URL and its marks. Throws InvalidError.
Job selfContained(const Job& job, const Environment& environment, QStringList& notices);

/// Saves selfContained() as a job file, whose paths still lead to the same files. Returns notices. Throws Error.
QStringList exportJob(const Job& job, const Environment& environment, const QString& path);

/// Saves selfContained() and its source files as a zip bundle. Returns notices. Throws Error.
QStringList exportBundle(const Job& job, const Environment& environment, const QString& path);

} // namespace mergedesk
