#pragma once

#include "support/test_database.h"
#include "support/workspace.h"

namespace mergedesk::test {

/// Feeds a script to sqlite3, psql or mariadb, under that client's default settings.
CliResult runInClient(const Workspace& workspace, const TestDatabase& database, const QByteArray& script);
/// The first half of that, for a test that acts meanwhile.
void startClient(QProcess& process, const Workspace& workspace, const TestDatabase& database, const QByteArray& script);

} // namespace mergedesk::test
