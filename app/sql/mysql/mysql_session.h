#pragma once

#include <QStringList>

namespace mergedesk {

/// The settings that a server has given a session, and that its SQL must suit. The defaults suit most servers.
struct MySqlSession {
    /// What MergeDesk adds to sql_mode, so that the server refuses a value instead of altering it.
    static constexpr auto strictModes = "STRICT_ALL_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION";

    /// The parts of sql_mode.
    QStringList modes;
    bool inUtc = false;
    /// It writes a binary log, with binlog_format STATEMENT or MIXED.
    bool logsStatements = false;
    bool logsMixed = false;
    bool requiresPrimaryKey = true;

    bool has(QStringView mode) const { return modes.contains(mode); }
    bool refusesZeroDates() const { return has(u"NO_ZERO_DATE") || has(u"NO_ZERO_IN_DATE"); }
};

} // namespace mergedesk
