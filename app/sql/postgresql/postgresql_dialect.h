#pragma once

#include "sql/postgresql/postgresql_catalog.h"

namespace mergedesk {

/// PostgreSQL 13 and later.
class PostgreSqlDialect : public Dialect {
public:
    /// `backslashEscapes` says that the session has standard_conforming_strings off.
    explicit PostgreSqlDialect(int version, bool backslashEscapes = false);

    QString name() const override { return "PostgreSQL"; }
    const Features& features() const override { return m_features; }
    const Catalog& catalog() const override { return m_catalog; }
    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;

    QString qualified(const TableName& table) const override;
    QString literal(const Value& value, const ColumnType& type) const override;

    ColumnType parseType(const QString& declared) const override;
    QString typeName(const ColumnType& type) const override;
    QString declaredType(const ColumnType& type) const override;
    ColumnType looseType(const ColumnType& type) const override;
    QString misfit(const QString& sql, const ColumnType& type) const override;
    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override;
    QString unrestorable(const QString& sql, const Column& column) const override;
    QString selectable(const QString& sql, const ColumnType& type) const override;

    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override;
    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override;
    QStringList foldedKey(const QString& sql, const Column& column) const override;

    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override;
    QStringList preferLookups(bool prefer) const override;

    QString tempName(const QString& name, const QString& shape) const override;
    QStringList beforeStaging() const override;
    QStringList createTemp(const TempTable& table) const override;
    QStringList afterFilling(const TempTable& table) const override;
    QStringList indexRows(const TempTable& table) const override;
    QStringList dropTemp(const TempTable& table) const override;

    QStringList startSession(double lockTimeoutSeconds) const override;
    QStringList readOnlySession(bool readOnly) const override;
    QStringList begin(Access access) const override;
    QStringList lock(const Table& table) const override;
    QStringList takeTurn(const Table& table) const override;
    QString commitReceipt() const override;
    QString commitFate(const QString& receipt) const override;
    QStringList lockParents(const QString& select) const override;
    QStringList savepoint(const QString& name, bool readOnly) const override;

    QString update(const Write& write) const override;
    QString remove(const Write& write) const override;
    QStringList advanceIdentity(const Table& table, const Column& column) const override;

protected:
    QString insertOption(const Write& write) const override;

private:
    /// misfit() for the types that only the server can read.
    QString otherMisfit(const QString& sql, const ColumnType& type) const;

    Features m_features;
    PostgreSqlCatalog m_catalog{*this};
};

} // namespace mergedesk
