#pragma once

#include "sql/parts/part.h"

namespace mergedesk {

/// Shapes joins and groups so that the server's optimiser runs them in linear time.
class SqlJoins : public DialectPart {
public:
    using DialectPart::DialectPart;

    /// Makes later joins look up each row by index, where the optimiser would rather scan a cached table; or ends that.
    /// It lasts no longer than the transaction.
    virtual QStringList preferLookups(bool /*prefer*/) const { return {}; }
};

} // namespace mergedesk
