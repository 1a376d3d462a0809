#pragma once

#include "sql/mysql/mysql_catalog.h"
#include "sql/mysql/mysql_session.h"

namespace mergedesk {

/// MySQL 8.0.23 and later, and MariaDB 10.6 and later.
class MySqlDialect : public Dialect {
public:
    /// How lock() starts. The statement answers 0 where it waited in vain, and raises no error.
    static constexpr QStringView lockQuery = u"SELECT GET_LOCK(";

    explicit MySqlDialect(bool mariaDb, MySqlSession session = {});

    const MySqlSession& session() const { return m_session; }
    /// Has the session take rows as they are sent, with any date. endLoading() restores its settings.
    static QString startLoading(bool backslashEscapes, bool inUtc);
    static QString endLoading();
    /// copying() for a SELECT, which needs it only for the sake of timestamps.
    QString copyingRead(const QString& select) const
    {
        return m_mariaDb || !select.contains(u"UNIX_TIMESTAMP(") || m_session.inUtc ? select : copying(select);
    }
    /// Whether the table's rows would be misread or refused without startLoading().
    bool misreadsRows(const TempTable& table) const;
    /// Whether it is a zoned type that a temporary table holds as a DATETIME, in the session's local time.
    static bool isHeldAsLocalTime(const ColumnType& type);

    QString name() const override { return m_mariaDb ? "MariaDB" : "MySQL"; }
    const Features& features() const override { return m_features; }
    const Catalog& catalog() const override { return m_catalog; }
    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;

    QString quote(const QString& name) const override;
    QString textLiteral(const QString& text) const override;
    QString literal(const Value& value, const ColumnType& type) const override;

    ColumnType parseType(const QString& declared) const override;
    QString typeName(const ColumnType& type) const override;
    QString declaredType(const ColumnType& type) const override;
    ColumnType looseType(const ColumnType& type) const override;
    QString misfit(const QString& sql, const ColumnType& type) const override;
    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override;
    QString unrestorable(const QString& sql, const Column& column) const override;
    QString selectable(const QString& sql, const ColumnType& type) const override;
    QString assignable(const QString& sql, const ColumnType& type) const override;
    QString movesInJoin(const QString& sql, const ColumnType& type) const override;
    QString copying(const QString& statement) const override;

    QStringList groupingKey(const QString& sql, const Column& column) const override;
    QStringList foldedKey(const QString& sql, const Column& column) const override;
    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override;
    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override;
    QString collated(const QString& sql, const Column& column) const override;

    QString firstRows(const QString& select, int count) const override;
    QString rowNumber() const override;
    QString lockingSuffix() const override;

    QString tempName(const QString& name, const QString& shape) const override;
    QStringList beforeStaging() const override;
    QStringList createTemp(const TempTable& table) const override;
    QStringList afterFilling(const TempTable& table) const override;
    QStringList dropTemp(const TempTable& table) const override;

    QStringList startSession(double lockTimeoutSeconds) const override;
    QStringList readOnlySession(bool readOnly) const override;
    QStringList begin(Access access) const override;
    QStringList lock(const Table& table) const override;
    QStringList lockNote(const Table& table, bool batched) const override;
    QStringList takeTurn(const Table& table) const override { return lock(table); }
    QStringList commit() const override;
    QStringList rollback() const override;

    QString update(const Write& write) const override;
    QString insert(const Write& write) const override;
    QString remove(const Write& write) const override;
    QStringList allowIdentity(const Table& table, bool allow) const override;
    QStringList advanceIdentity(const Table& table, const Column& column) const override;

protected:
    QString tempColumn(const TempTable& table, const Column& column) const override;

private:
    QString joinIndex(const TempTable& table) const;
    bool readsAssignedColumn(const Write& write) const;
    /// MySQL compares and converts a TIMESTAMP by way of local time, and so confuses the two hours that share one.
    bool confusesInstants(const ColumnType& type) const;

    bool m_mariaDb;
    MySqlSession m_session;
    Features m_features;
    MySqlCatalog m_catalog{*this, m_mariaDb};
};

} // namespace mergedesk
