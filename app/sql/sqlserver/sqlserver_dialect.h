#pragma once

#include "sql/sqlserver/sqlserver_catalog.h"

namespace mergedesk {

/// SQL Server 2008 and later, and Azure SQL.
class SqlServerDialect : public Dialect {
public:
    SqlServerDialect();

    QString name() const override { return "SQL Server"; }
    const Features& features() const override { return m_features; }
    const Catalog& catalog() const override { return m_catalog; }
    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;

    QString literal(const Value& value, const ColumnType& type) const override;
    ColumnType parseType(const QString& declared) const override;
    QString typeName(const ColumnType& type) const override;
    ColumnType looseType(const ColumnType& type) const override;
    QString misfit(const QString& sql, const ColumnType& type) const override;
    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override;
    QString selectable(const QString& sql, const ColumnType& type) const override;
    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override;
    QStringList foldedKey(const QString& sql, const Column& column) const override;
    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override;
    QString rowNumber() const override;

    QString tempName(const QString& name, const QString& shape) const override;
    QStringList createTemp(const TempTable& table) const override;
    QStringList afterFilling(const TempTable& /*table*/) const override { return {}; }
    QStringList dropTemp(const TempTable& table) const override;
    QString loadStatement(const TempTable& table) const override;

    QStringList startSession(double lockTimeoutSeconds) const override;
    QStringList begin(Access access) const override;
    QStringList lock(const Table& table) const override;
    QString update(const Write& write) const override;
    QString remove(const Write& write) const override;

    QString quote(const QString& name) const override;
    QString qualified(const TableName& table) const override;
    QString textLiteral(const QString& text) const override;
    QString characterAt(const QString& sql, int position) const override;
    QString firstRows(const QString& select, int count) const override;
    NestedQuery nested(const QString& select) const override;
    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override;
    QString targetRead(const Table& table, bool locking) const override;
    QStringList takeTurn(const Table& table) const override;
    QStringList savepoint(const QString& name, bool readOnly) const override;
    QStringList releaseSavepoint(const QString& /*name*/) const override { return {}; }
    QStringList rollbackToSavepoint(const QString& name) const override;
    QStringList commit() const override { return {"COMMIT TRANSACTION"}; }
    QStringList rollback() const override { return {"IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION"}; }
    QString merge(const Write& write) const override;
    QString insert(const Write& write) const override;
    QStringList allowIdentity(const Table& table, bool allow) const override;

protected:
    QString writeTarget(const Write& write) const override;
    QString tempColumn(const TempTable& table, const Column& column) const override;

private:
    /// The FROM and WHERE clauses of an UPDATE or DELETE.
    QString joined(const Write& write) const;

    Features m_features;
    SqlServerCatalog m_catalog{*this};
};

} // namespace mergedesk
