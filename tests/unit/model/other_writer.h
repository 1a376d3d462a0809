#pragma once

#include "unit/model/merge_model.h"

namespace model {

/// An insert, update or delete of one row of the target.
struct AppWrite {
    std::optional<Row> before;
    std::optional<Row> after;
};

/// What an application might do to the rows that a merge is about to write. The table's rules may refuse some of it.
std::vector<AppWrite> randomChanges(quint32 seed, const Case& given, const Result& merged);
void apply(const AppWrite& change, std::vector<Row>& table);

} // namespace model
