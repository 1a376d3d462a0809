#pragma once

#include "values/batch.h"
#include "values/column_type.h"

namespace mergedesk {

/// Writes rows as one-line JSON objects. It omits absent cells, and fields whose name is null.
class JsonObject {
public:
    explicit JsonObject(const std::vector<Field>& fields);

    void append(const Batch& rows, std::size_t row, std::string& out) const;

private:
    struct Member {
        /// With its quotes and colon.
        std::string key;
        Kind kind = Kind::Text;
        bool isNumber = false;
    };
    std::vector<Member> m_members;
};

/// A source's fields, less the names of those that a path picked out of its documents.
std::vector<Field> withoutPaths(std::vector<Field> fields);

} // namespace mergedesk
