#pragma once

#include "values/batch.h"
#include "values/column_type.h"

#include <memory>

class QSaveFile;

namespace mergedesk {

class TableFormat;

struct TableStyle {
    char separator = ',';
    /// The file is for people. CSV gets a byte-order mark, and an apostrophe before text that looks like a formula;
    /// a workbook cuts text that a cell cannot hold. Without this, a job that reads the file gets every value back.
    bool forSpreadsheet = true;
    /// Text that a reader would take for NULL, unless it has quotes.
    std::string null;
};

/// Streams a table to a .csv, .jsonl, .json or .xlsx file, by the path's ending. The file appears whole or not at all.
/// Numbers, booleans and JSON are written as such where the format has them and the field is typed or the cell is a
/// Literal. Everything else is text.
class TableWriter {
public:
    /// Throws InvalidError for another ending or a path that cannot be written.
    explicit TableWriter(const QString& path);
    ~TableWriter();

    bool writesDocuments() const { return m_ending.startsWith(u"json"); }
    bool writesCsv() const { return !writesDocuments() && m_ending != u"xlsx"; }

    /// Once, before the rows.
    void begin(const std::vector<Field>& fields, TableStyle style = {});
    /// A JSON document omits its absent cells. In a CSV file, a row has as many cells as the batch is wide.
    void add(const Batch& rows, std::size_t row);
    /// Puts the file in its place. Throws Error where it could not be written.
    void commit();

private:
    QString m_ending;
    std::unique_ptr<QSaveFile> m_file;
    std::unique_ptr<TableFormat> m_format;
};

} // namespace mergedesk
