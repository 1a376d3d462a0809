#pragma once

#include "db/qt_database.h"
#include "history/history.h"
#include "values/error_code.h"

#include <QDir>
#include <QSet>
#include <QSqlQuery>

namespace mergedesk {

/// The SQLite database that lists the history's runs. A run's id is the name of its folder.
/// Use it on the thread that made it. Calls throw Error, and a write that fails changes nothing.
class HistoryIndex {
public:
    /// Opens the index in the history's `folder`, creating or upgrading it. Refuses a newer format.
    explicit HistoryIndex(const QString& folder);

    /// The latest first.
    std::vector<PastRun> runs();
    /// The ids of the runs that have a status.
    QSet<QString> endedRuns();
    /// Adds or replaces the runs' rows, in one transaction.
    void store(const std::vector<PastRun>& runs);
    void remove(const std::vector<PastRun>& runs);

private:
    QString path() const { return m_folder.filePath(QStringLiteral("index.sqlite")); }
    [[noreturn]] void fail(const QString& reason, ErrorCode code = ErrorCode::FileError) const;
    QSqlQuery execute(const QString& sql, const QVariantList& values = {});
    int checkedFormat();
    void upgrade();

    QDir m_folder;
    QtDatabase m_database;
};

/// A run from its values by column name. The keys of format 1's run.json have the same names.
PastRun runFromColumns(const QString& folder, const QVariantMap& columns);

} // namespace mergedesk
