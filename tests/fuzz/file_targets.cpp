#include "fuzz/parts.h"
#include "fuzz/targets.h"
#include "results/table_writer.h"
#include "source/source.h"
#include "source/type_guess.h"
#include "values/json_text.h"

namespace mergedesk::fuzz {
namespace {

/// The rows that have no fault, each after a cell that keeps it from being blank.
Batch goodRows(Source& source)
{
    const std::size_t width = source.fields().size();
    Batch good(width + 1);
    for (SourceBatch batch; source.read(batch);) {
        const std::size_t rows = batch.rows.rows();
        promise(batch.rows.width() == width && batch.rows.cells() == rows * width, "Each row has each field");
        promise(batch.lines.size() == rows, "Each row has a line");
        promise(std::ranges::is_sorted(batch.faults, {}, &Fault::row), "Faults are in order");
        for (const Fault& fault : batch.faults)
            promise(fault.row < rows && fault.field < int(width) && fault.diagnostic &&
                        !fault.diagnostic.text.isEmpty(),
                    "A fault has its place");
        for (std::size_t row = 0; row < rows; ++row) {
            if (std::ranges::count(batch.faults, row, &Fault::row) > 0)
                continue;
            good.add("row");
            good.addCells(batch.rows, row);
        }
    }
    return good;
}

void checkSame(const Batch& one, const Batch& other, const char* what)
{
    promise(one.rows() == other.rows() && (one.empty() || one.width() == other.width()), what, "The sizes differ.");
    for (std::size_t row = 0; row < one.rows(); ++row) {
        for (std::size_t column = 0; column < one.width(); ++column) {
            const Cell cell = one.at(row, column);
            const Cell copy = other.at(row, column);
            promise(isUtf8(cell.text), "A value is valid text");
            if (cell.given() != copy.given() || cell.text != copy.text)
                promise(false, what, toQString(cell.text) + " became " + toQString(copy.text));
        }
    }
}

/// As failed rows and an undo's are.
void checkWrittenBack(const Batch& rows, const QString& name)
{
    std::vector<Field> fields;
    for (std::size_t column = 1; column < rows.width(); ++column)
        fields.push_back({"f" + QString::number(column)});
    fields.insert(fields.begin(), {"row"});
    TableWriter writer(scratchFolder().filePath(name));
    writer.begin(fields, {',', false});
    for (std::size_t row = 0; row < rows.rows(); ++row)
        writer.add(rows, row);
    writer.commit();

    const std::unique_ptr<Source> source = openFile({name}, scratchFolder(), {.names = {"row"}});
    Batch read(rows.width());
    for (SourceBatch batch; source->read(batch);) {
        promise(batch.faults.empty(), "Rows that were written have no fault");
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            // A field that no document has is not among the source's.
            for (const Field& field : fields) {
                const auto found = std::ranges::find(source->fields(), field.name, &Field::name);
                read.add(found == source->fields().end() ? Cell{{}, Cell::Absent}
                                                         : batch.rows.at(row, found - source->fields().begin()));
            }
        }
    }
    checkSame(rows, read, "Rows that are written read back the same");
}

/// `settings` has a line for each, such as "sheet=2".
void checkFile(const QString& ending, const QByteArray& bytes, const QByteArray& settings)
{
    QMap<QString, QString> given;
    for (const QString& line : QString::fromUtf8(settings).split('\n'))
        given[line.section('=', 0, 0)] = line.section('=', 1);
    SourceSpec spec{scratchFile("in." + ending, bytes),
                    {.encoding = given.value("encoding"),
                     .separator = given.value("separator"),
                     .trim = given.contains("trim"),
                     .sheet = given.value("sheet"),
                     .range = given.value("range"),
                     .path = given.value("path")}};
    if (given.contains("headerRow"))
        spec.settings.headerRow = given.value("headerRow").toInt();
    FileHints hints;
    for (const QString& hint : given.value("hints").split(',', Qt::SkipEmptyParts))
        (isPath(hint) ? hints.paths : hints.names) << hint;

    const auto source = accepted([&] { return openFile(spec, scratchFolder(), hints); });
    const auto rows = source ? accepted([&] { return goodRows(**source); }) : std::nullopt;
    if (!rows)
        return;
    accepted([&] { return (*source)->fieldFormats(); });
    checkSame(*rows, goodRows(*(*source)->reopen()), "A second reader gives the same rows");
    accepted([&] { return guessTypes(*(*source)->reopen(), [] {}); });
    // The writer adds a column, for which a sheet may have no room.
    if (rows->width() < 1000 && !rows->empty())
        checkWrittenBack(*rows, "out." + ending);
}

/// The file, and then its settings as a part of that name.
void checkTextFile(const QString& ending, const QByteArray& input)
{
    const Parts parts = partsOf(input);
    checkFile(ending, parts.value({}), parts.value("settings"));
}

} // namespace

void csvTarget(const QByteArray& input)
{
    checkTextFile("csv", input);
}

void jsonTarget(const QByteArray& input)
{
    checkTextFile(input.contains("\n--- lines") ? "jsonl" : "json", input);
}

/// The first sheet's rows, and then parts that replace those of a plain workbook.
void xlsxTarget(const QByteArray& input)
{
    const Parts given = partsOf(input);
    Parts parts{{"_rels/.rels", "<r><Relationship Type='officeDocument' Target='book.xml'/></r>"},
                {"_rels/book.xml.rels", "<r><Relationship Id='1' Type='worksheet' Target='one'/>"
                                        "<Relationship Id='2' Type='worksheet' Target='two'/>"
                                        "<Relationship Type='sharedStrings' Target='strings'/>"
                                        "<Relationship Type='styles' Target='styles'/></r>"},
                {"book.xml", "<workbook><sheet name='One' id='1'/></workbook>"},
                {"one", "<worksheet>" + given.value({}) + "</worksheet>"}};
    parts.insert(given);
    checkFile("xlsx", zipOf(parts), given.value("settings"));
}

} // namespace mergedesk::fuzz
