#include "results/failed_export.h"

#include "values/error.h"
#include "values/failed_rows.h"
#include "values/json_text.h"
#include "values/json_variant.h"

namespace mergedesk {
namespace {

/// A CSV row's own cells, which may be fewer or more than its source's fields.
void addCsvCell(Cell cell, std::size_t fields, Batch& cells)
{
    if (isBrokenLine(cell)) {
        // Written with the wrong number of cells, so that the row fails again unless it is fixed.
        for (std::size_t copy = 0; copy < (fields == 1 ? 2 : 1); ++copy)
            cells.add(brokenLineText(cell));
    } else if (cell.state == Cell::Literal) {
        for (const QVariant& value : variantFromJson(cell.text).toList())
            cells.addValue(value.isNull() ? Value() : value.toString());
    } else if (cell.state != Cell::Absent) {
        cells.add(cell);
    }
}

/// Adds the fields that no failed document has, which the job may still map.
QMap<QString, FieldFormat> withUnseenFields(QMap<QString, FieldFormat> fieldFormats, const StepResults& results,
                                            std::vector<std::size_t> unseen)
{
    results.forEach({Outcome::Failed}, [&](const ResultRow& row) {
        if (!row.original.empty() && !isBrokenLine(row.original.at(0, 0)))
            std::erase_if(unseen, [&](std::size_t field) { return row.original.at(0, field).state != Cell::Absent; });
    });
    for (const std::size_t field : unseen)
        fieldFormats.insert(results.fields()[field].name, fieldFormats.value(results.fields()[field].name));
    return fieldFormats;
}

} // namespace

FailedExport::FailedExport(const QString& path, const QString& sourceFormat, const QString& null)
    : m_writer(path), m_null(null.toStdString())
{
    const QStringView written = m_writer.writesDocuments() ? u"json" : m_writer.writesCsv() ? u"csv" : u"xlsx";
    if (!sourceFormat.isEmpty() && !sourceFormat.startsWith(written))
        throw InvalidError(Tr::tr("Failed rows keep their source's format, so the name of %1 must end in .%2.")
                               .arg(path, sourceFormat));
}

void FailedExport::write(const StepResults& results, const SourceLayout& layout)
{
    std::vector<Field> fields{{toQString(reasonField), {}}, {toQString(formatsField), {}}};
    std::vector<std::size_t> kept;
    for (std::size_t index = 0; index < results.fields().size(); ++index) {
        // Paths and lookups add their fields again.
        const Field& field = results.fields()[index];
        if (layout.format.isEmpty() || !(field.typed || (layout.hasDocuments() && isPath(field.name)))) {
            kept.push_back(index);
            fields.push_back(field);
        }
    }
    m_writer.begin(
        fields, {layout.separator.isEmpty() ? ',' : layout.separator.front().toLatin1(), m_writer.writesCsv(), m_null});
    const QString fieldFormats =
        formatsText(layout.hasDocuments() ? withUnseenFields(layout.fieldFormats, results, kept) : layout.fieldFormats);
    const Value known = fieldFormats.isEmpty() ? Value() : fieldFormats;
    results.forEach({Outcome::Failed}, [&](const ResultRow& row) {
        if (!row.original.empty())
            addRow(row, kept, known);
    });
    if (m_writer.writesDocuments() && results.count({Outcome::Failed}) == 0) {
        ResultRow none;
        none.diagnostics.push_back({.text = Tr::tr("No row failed.")});
        addRow(none, kept, known);
    }
    m_writer.commit();
}

void FailedExport::addRow(const ResultRow& row, const std::vector<std::size_t>& kept, const Value& fieldFormats)
{
    constexpr Cell absent{{}, Cell::Absent};
    // A document that could not be parsed has nowhere to put its reason, which goes on a line before it.
    const bool apart = m_writer.writesDocuments() && (row.original.empty() || isBrokenLine(row.original.at(0, 0)));
    Batch cells(1);
    cells.addValue(row.line == 0 ? row.reason() : Tr::tr("Line %1: %2").arg(QString::number(row.line), row.reason()));
    if (fieldFormats)
        cells.addValue(fieldFormats);
    else
        cells.add(Cell{{}, m_writer.writesDocuments() ? Cell::Absent : Cell::Null});
    for (const std::size_t field : kept) {
        if (m_writer.writesCsv())
            addCsvCell(row.original.at(0, field), kept.size(), cells);
        else
            cells.add(apart ? absent : row.original.at(0, field));
    }
    Batch line(cells.cells());
    for (std::size_t cell = 0; cell < cells.cells(); ++cell)
        line.add(cells.at(cell, 0));
    m_writer.add(line, 0);
    if (apart && !row.original.empty())
        m_writer.add(row.original, 0);
}

} // namespace mergedesk
