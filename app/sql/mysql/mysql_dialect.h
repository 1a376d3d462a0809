#pragma once

#include "sql/dialect.h"
#include "sql/mysql/mysql_session.h"

namespace mergedesk {

/// MySQL 8.0.23 and later, and MariaDB 10.6 and later.
class MySqlDialect : public Dialect {
public:
    /// How takeTurn() starts. On a timeout the statement returns 0, and raises no error.
    static constexpr QStringView lockQuery = u"SELECT GET_LOCK(";

    explicit MySqlDialect(bool mariaDb, MySqlSession session = {});

    bool isMariaDb() const { return m_mariaDb; }
    const MySqlSession& session() const { return m_session; }
    /// Makes the session accept rows exactly as they are sent, invalid dates included. endLoading() restores its
    /// settings.
    static QString startLoading(bool backslashEscapes, bool inUtc);
    static QString endLoading();
    /// copying() for a SELECT, which needs it only for the sake of timestamps.
    QString copyingRead(const QString& select) const
    {
        return m_mariaDb || !select.contains(u"UNIX_TIMESTAMP(") || m_session.inUtc ? select : types().copying(select);
    }
    /// Whether the table's rows would be misread or refused without startLoading().
    bool misreadsRows(const TempTable& table) const;
    /// Whether it is a zoned type that a temporary table holds as a DATETIME, in the session's local time.
    static bool isHeldAsLocalTime(const ColumnType& type);
    /// MySQL compares and converts a TIMESTAMP by way of local time, which is ambiguous when the clocks go back.
    bool confusesInstants(const ColumnType& type) const;

    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;
    QString quote(const QString& name) const override;
    QString textLiteral(const QString& text) const override;

private:
    bool m_mariaDb;
    MySqlSession m_session;
};

/// A part whose SQL depends on the product or on the session's settings.
template <typename Part>
class MySqlPart : public Part {
public:
    explicit MySqlPart(const MySqlDialect& owner) : Part(owner), mySql(owner) {}

protected:
    const MySqlDialect& mySql;
};

std::unique_ptr<SqlTypes> mySqlTypes(const MySqlDialect& dialect);
std::unique_ptr<SqlComparison> mySqlComparison(const MySqlDialect& dialect);
std::unique_ptr<SqlQueries> mySqlQueries(const MySqlDialect& dialect);
std::unique_ptr<SqlJoins> mySqlJoins(const MySqlDialect& dialect);
std::unique_ptr<SqlTempTables> mySqlTempTables(const MySqlDialect& dialect);
std::unique_ptr<SqlTransactions> mySqlTransactions(const MySqlDialect& dialect);
std::unique_ptr<SqlLocks> mySqlLocks(const MySqlDialect& dialect);
std::unique_ptr<SqlWrites> mySqlWrites(const MySqlDialect& dialect);

} // namespace mergedesk
