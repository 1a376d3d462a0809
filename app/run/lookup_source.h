#pragma once

#include "db/session.h"
#include "plan/checks/checks.h"
#include "source/source.h"

namespace mergedesk {

/// A lookup checked against its table and the fields that come before it.
struct PlannedLookup {
    Lookup lookup;
    Session* session = nullptr;
    Table table;
    /// For each condition, the column, and how its field becomes a value of it.
    std::vector<Column> on;
    std::vector<Conversion> keys;
    /// The columns to fetch, and the fields that they become.
    std::vector<Column> fetched;
    std::vector<Field> added;
    /// The merges on that session that a dry run has not written, whose rows count all the same.
    const Peers* unwritten = nullptr;
};

/// No field that it adds may have one of the `taken` names. Throws InvalidError.
PlannedLookup planLookup(const Lookup& lookup, Session& session, const std::vector<Field>& fields,
                         const QStringList& taken);

/// The source with the lookup's fields added.
std::unique_ptr<Source> withLookup(std::unique_ptr<Source> source, PlannedLookup lookup, const QString& timeZone);

} // namespace mergedesk
