#pragma once

#include "sql/sqlite/sqlite_catalog.h"

namespace mergedesk {

/// SQLite 3.40 and later. It enforces little, so the types say what their declarations promise.
class SqliteDialect : public Dialect {
public:
    SqliteDialect();

    QString name() const override { return "SQLite"; }
    const Features& features() const override { return m_features; }
    const Catalog& catalog() const override { return m_catalog; }
    Cause causeOf(const QString& sqlState, int nativeCode) const override;
    std::unique_ptr<ScriptClient> scriptClient() const override;

    QString qualified(const TableName& table) const override;
    QString textLiteral(const QString& text) const override;
    QString literal(const Value& value, const ColumnType& type) const override;

    ColumnType parseType(const QString& declared) const override;
    QString typeName(const ColumnType& type) const override;
    ColumnType looseType(const ColumnType& type) const override;
    QString misfit(const QString& sql, const ColumnType& type) const override;
    QString fitted(const QString& sql, const ColumnType& type, Fit fit) const override;
    QString unrestorable(const QString& sql, const Column& column) const override;

    QString meaning(const QString& sql, const ColumnType& type) const override;
    QString unmatchable(const QString& sql, const ColumnType& type) const override;
    QString keyEquals(const QString& targetSql, const QString& sourceSql, const Column& column,
                      bool nullSafe) const override;
    QString differs(const QString& targetSql, const QString& sourceSql, const Column& column) const override;

    QString tempName(const QString& name, const QString& shape) const override;
    QStringList createTemp(const TempTable& table) const override;
    QString rowsTable(const QStringList& columns, const std::vector<QStringList>& rows) const override;
    QStringList afterFilling(const TempTable& table) const override;
    QStringList indexRows(const TempTable& table) const override;
    QStringList dropTemp(const TempTable& table) const override;

    QStringList startSession(double lockTimeoutSeconds) const override;
    QStringList begin(Access access) const override;
    QStringList lock(const Table& table) const override;
    QStringList lockNote(const Table& table, bool batched) const override;

    QString update(const Write& write) const override;
    QString insert(const Write& write) const override;
    QString remove(const Write& write) const override;

    /// Whether a column of the type turns text that looks like a number into that number.
    static bool convertsNumbers(const ColumnType& type);

protected:
    QString tempColumn(const TempTable& table, const Column& column) const override;

private:
    QString tempIndex(const TempTable& table, const QString& suffix, const QStringList& columns) const;

    Features m_features;
    SqliteCatalog m_catalog{*this};
};

} // namespace mergedesk
