#pragma once

#include "sql/table.h"
#include "values/batch.h"

#include <functional>

namespace mergedesk {

/// Runs a SELECT and returns all its rows.
using Query = std::function<Batch(const QString& sql)>;

struct TableEntry {
    QString name;
    bool isView = false;
    std::int64_t estimatedRows = -1;
    /// The tables in its schema that it inherits from or is a partition of.
    QStringList ancestors;
    bool isPartition = false;
    /// The server fills it from other tables, such as a full-text index.
    bool isDerived = false;
};

/// Writes the queries for a server's catalog and parses their results. The caller's `Query` runs them.
class Catalog {
public:
    virtual ~Catalog() = default;

    /// Empty where a connection reaches one database only.
    virtual QStringList databases(const Query& query) const = 0;
    /// Without the server's own. Empty where the server has no schemas.
    virtual QStringList schemas(const Query& query, const QString& database) const = 0;
    virtual std::vector<TableEntry> tables(const Query& query, const QString& database,
                                           const QString& schema) const = 0;
    /// Finds the exact name, or else the name in another letter case. Throws InvalidError, naming it, where there is
    /// none.
    virtual Table table(const Query& query, const TableName& name) const = 0;
    /// The zone that the server has given this session.
    virtual SessionZone sessionZone(const Query& /*query*/) const { return {}; }
};

} // namespace mergedesk
