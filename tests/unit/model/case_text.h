#pragma once

#include "support/servers.h"
#include "unit/model/other_writer.h"

// A model's case as a user would put it: SQL, a file and a job. The target is `item`, with columns c0, c1 and so on.
namespace mergedesk::test {

/// Makes the target, its parent and its child, in place of any before.
QStringList targetSetUp(const model::Case& given, const Server& server);
/// Makes the table `feed`, whose columns are wider than the target's. Its `seq` numbers the rows from 1.
QStringList sourceSetUp(const model::Case& given, const Server& server);
/// The same rows as the file `feed`.
QByteArray sourceFile(const model::Case& given);
/// The statement that makes the change.
QString changeText(const model::Case& given, const model::AppWrite& change, const Server& server);
/// Its connections are `db` and `other`.
QByteArray jobText(const model::Case& given);

/// As TestDatabase::rows() gives them.
QStringList rowTexts(const std::vector<model::Row>& table);

} // namespace mergedesk::test
