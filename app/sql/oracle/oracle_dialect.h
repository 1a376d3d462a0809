#pragma once

#include "sql/oracle/oracle_catalog.h"

namespace mergedesk {

/// Oracle 12.2 and later.
class OracleDialect : public Dialect {
public:
    explicit OracleDialect(double lockTimeoutSeconds);

    QString name() const override { return "Oracle"; }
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

    QString aliased(const QString& from, const QString& alias) const override;
    QString textLiteral(const QString& text) const override;
    QString firstRows(const QString& select, int count) const override;
    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override;
    QStringList releaseSavepoint(const QString& /*name*/) const override { return {}; }
    QString merge(const Write& write) const override;
    QString insert(const Write& write) const override;
    QStringList advanceIdentity(const Table& table, const Column& column) const override;

protected:
    QString tempColumn(const TempTable& table, const Column& column) const override;

private:
    /// Text in the form of its kind, as a value of the type.
    QString fromText(const QString& sql, const ColumnType& type) const;
    /// A block that runs DDL and passes over these errors.
    static QString tolerating(const QString& ddl, const QString& codes);

    int m_lockSeconds;
    Features m_features;
    OracleCatalog m_catalog{*this};
};

} // namespace mergedesk
