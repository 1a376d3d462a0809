#pragma once

#include "source/source.h"
#include "source/xlsx/cell_styles.h"
#include "source/xlsx/shared_strings.h"

#include <limits>

namespace mergedesk {

/// A block of cells. Rows count from 1 and columns from 0; both ends belong to it.
struct CellRange {
    std::int64_t firstRow = 1;
    std::int64_t lastRow = std::numeric_limits<std::int64_t>::max();
    std::size_t firstColumn = 0;
    std::optional<std::size_t> lastColumn;
};

/// Reads B3:F100, B3:F, B:F, 3:100 or B3, which runs to the sheet's end.
std::optional<CellRange> parseRange(const QString& text);

/// What the cells of every sheet refer to.
struct WorkbookTables {
    WorkbookTables(const InputFile& file, const Workbook& workbook)
        : strings(file, workbook.stringsPart), styles(file, workbook)
    {
    }

    SharedStrings strings;
    CellStyles styles;
};

struct SheetRow {
    std::int64_t number = 0;
    /// One to a row of the batch, from the range's first column to the last cell that the sheet has.
    Batch cells{1};
    /// Their `field` is an index into the cells.
    std::vector<Fault> faults;
};

/// The rows of a sheet that hold anything within a range.
class SheetRows {
public:
    SheetRows(const InputFile& file, const Sheet& sheet, std::shared_ptr<const WorkbookTables> tables, CellRange range);

    bool next(SheetRow& row);
    const WorkbookPart& part() const { return m_part; }
    /// The cells that the sheet says it uses, once a row is read. Not every program writes that.
    const std::optional<CellRange>& dimension() const { return m_dimension; }
    /// The first merged cells in the range, once every row is read; empty where there are none.
    const QString& merged() const { return m_merged; }

private:
    void readRow(SheetRow& row);
    void readCell(std::string_view type, std::size_t style, SheetRow& row);
    Cell::State addStored(std::string_view type, std::size_t style, std::string& out);
    void noteMerged(const QString& cells);

    WorkbookPart m_part;
    std::shared_ptr<const WorkbookTables> m_tables;
    CellRange m_range;
    std::int64_t m_number = 0;
    std::string m_stored;
    QString m_merged;
    std::optional<CellRange> m_dimension;
};

} // namespace mergedesk
