#pragma once

#include "source/input_file.h"

#include <vector>

namespace mergedesk {

struct Sheet {
    QString name;
    QString part;
    bool hidden = false;
};

/// A workbook's table of contents.
struct Workbook {
    /// Without chart sheets. There is at least one.
    std::vector<Sheet> sheets;
    /// Empty where it has none.
    QString stringsPart;
    QString stylesPart;
    /// Dates count from 1904, not from 1900.
    bool from1904 = false;
};

Workbook readWorkbook(const InputFile& file);

} // namespace mergedesk
