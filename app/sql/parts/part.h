#pragma once

#include "sql/table.h"

namespace mergedesk {

class Dialect;

/// One concern of a dialect. Each part's defaults write the usual SQL, and a server overrides what it does differently.
/// Arguments named as SQL are operands that need no more brackets.
class DialectPart {
public:
    explicit DialectPart(const Dialect& owner) : dialect(owner) {}
    virtual ~DialectPart() = default;

protected:
    const Dialect& dialect;
};

} // namespace mergedesk
