#pragma once

#include "plan/bind/preview.h"

namespace mergedesk {

/// A merge step, and what is known of its two ends.
struct TargetDraft {
    Step step;
    const Dialect* dialect = nullptr;
    /// None where the table is to be created.
    std::optional<Table> existing;
    /// With the types that their columns are to get.
    std::vector<Field> fields;
    /// Both are set where the source is a table.
    std::optional<Table> source;
    const Dialect* sourceDialect = nullptr;
    /// Otherwise it gets no statements, and is only there for the others' foreign keys to refer to.
    bool wanted = true;
};

/// The statements that make each target fit its step. A new table takes over the rules of a source table.
QStringList targetDdl(const std::vector<TargetDraft>& drafts, QStringList& notices);

/// For a table with no key: every column that any server can match on. Empty for a table that has one.
QStringList wholeRowKey(const Table& table);

/// A script's statements, split at the semicolons between them.
QStringList splitStatements(const QString& script, const Dialect& dialect);

} // namespace mergedesk
