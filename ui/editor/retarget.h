#pragma once

#include "connections/table_picker.h"

namespace mergedesk {

/// Where the step being edited writes. A change of connection keeps the table's name. Where other steps write to the
/// same connection or schema, setting it first asks whether they move too.
Binding<Place> targetPlace(QWidget* parent, JobDocument& document);

} // namespace mergedesk
