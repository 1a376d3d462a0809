#pragma once

#include "source/json/json_path.h"
#include "values/batch.h"

#include <memory>

namespace mergedesk {

/// The members of one JSON object, or the elements of one array. A string is its text. Numbers, true, false and
/// nested values are Literal, the last without the spaces between their parts.
class JsonMembers {
public:
    JsonMembers();
    ~JsonMembers();

    /// False where the text is not a valid object or array.
    bool split(std::string_view text);
    std::size_t size() const { return m_members.rows(); }
    std::string_view key(std::size_t index) const { return m_members.at(index, 0).text; }
    Cell value(std::size_t index) const { return m_members.at(index, 1); }

    /// What the steps lead to: Absent where there is nothing, and NULL below a null. Valid until the next call.
    Cell find(const std::vector<PathStep>& steps, std::size_t first = 0);

private:
    struct Parser;

    bool parse(std::string_view text);
    std::optional<std::size_t> indexOf(const PathStep& step) const;

    std::unique_ptr<Parser> m_parser;
    Batch m_members{2};
    bool m_array = false;
    std::unique_ptr<JsonMembers> m_inner;
};

} // namespace mergedesk
