#pragma once

#include "results/table_writer.h"

#include <QIODevice>

namespace mergedesk {

/// Writes a table in one file format. TableWriter checks the device for errors.
class TableFormat {
public:
    virtual ~TableFormat() = default;

    virtual void add(const Batch& rows, std::size_t row) = 0;
    virtual void finish() {}
};

std::unique_ptr<TableFormat> csvFormat(QIODevice& device, const std::vector<Field>& fields, TableStyle style);
/// One document a line, inside an array or not.
std::unique_ptr<TableFormat> jsonFormat(QIODevice& device, const std::vector<Field>& fields, bool array);
/// Text that a cell cannot hold is cut where `cutLongText` allows it, and is otherwise an Error.
std::unique_ptr<TableFormat> xlsxFormat(QIODevice& device, const std::vector<Field>& fields, bool cutLongText);

/// The fields' names as one row.
Batch headerRow(const std::vector<Field>& fields);

} // namespace mergedesk
