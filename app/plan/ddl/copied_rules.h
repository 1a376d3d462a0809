#pragma once

#include "plan/ddl/target_ddl.h"

namespace mergedesk {

/// A draft's table as it will be.
struct DraftedTable {
    const TargetDraft* draft = nullptr;
    Table table;
    /// The columns to index for the merge.
    QStringList key;
};

/// What a new table takes over from its source table, in the target's SQL.
struct CopiedRules {
    /// By column: its type and all that follows.
    QMap<QString, QString> columns;
    QStringList constraints;
    QStringList indexes;
    /// As they stand in CREATE TABLE, or after ADD.
    QStringList foreignKeys;
    /// For people: the rules that cannot be carried over.
    QStringList lost;
};

/// A foreign key is copied where its parent is the source of one of `all`.
CopiedRules copyRules(const DraftedTable& target, const std::vector<DraftedTable>& all);

/// Some servers cannot index text of any length.
ColumnType indexableType(ColumnType type);
QString indexName(const Table& table, const QStringList& columns, const QString& ending, const Dialect& dialect);
/// ("a", "b")
QString columnList(const QStringList& names, const Dialect& dialect);

} // namespace mergedesk
