#pragma once

#include "sql/snowflake/snowflake_catalog.h"

namespace mergedesk {

/// Snowflake, which has no savepoints and enforces no key.
class SnowflakeDialect : public Dialect {
public:
    SnowflakeDialect();

    QString name() const override { return "Snowflake"; }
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
    QString qualified(const TableName& table) const override;
    QString collated(const QString& sql, const Column& column) const override;

private:
    /// Text in the form of its kind, as a value of the type. Empty where the server converts it by itself.
    QString parsed(const QString& sql, const ColumnType& type) const;

    Features m_features;
    SnowflakeCatalog m_catalog{*this};
};

} // namespace mergedesk
