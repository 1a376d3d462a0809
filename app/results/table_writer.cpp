#include "results/table_writer.h"

#include "results/table_format.h"
#include "values/error.h"
#include "values/file_error.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace mergedesk {
namespace {

QString cannotWrite(const QSaveFile& file)
{
    return Tr::tr("Cannot write %1: %2").arg(QDir::toNativeSeparators(file.fileName()), writeError(file));
}

} // namespace

TableWriter::TableWriter(const QString& path)
    : m_ending(QFileInfo(path).suffix().toLower()), m_file(std::make_unique<QSaveFile>(path))
{
    if (!QStringList{"csv", "tsv", "txt", "jsonl", "ndjson", "json", "xlsx"}.contains(m_ending))
        throw InvalidError(Tr::tr("Cannot write %1: its name must end in .csv, .jsonl, .json or .xlsx.").arg(path));
    if (m_ending == u"ndjson")
        m_ending = QStringLiteral("jsonl");
    if (!m_file->open(QIODevice::WriteOnly))
        throw InvalidError(cannotWrite(*m_file));
}

TableWriter::~TableWriter() = default;

void TableWriter::begin(const std::vector<Field>& fields, TableStyle style)
{
    if (m_ending == u"tsv")
        style.separator = '\t';
    if (writesDocuments())
        m_format = jsonFormat(*m_file, fields, m_ending == u"json");
    else if (writesCsv())
        m_format = csvFormat(*m_file, fields, style);
    else
        m_format = xlsxFormat(*m_file, fields, style.forSpreadsheet);
}

void TableWriter::add(const Batch& rows, std::size_t row)
{
    m_format->add(rows, row);
}

void TableWriter::commit()
{
    m_format->finish();
    if (!m_file->flush() || !m_file->commit())
        throw Error(ErrorCode::FileError, cannotWrite(*m_file));
}

Batch headerRow(const std::vector<Field>& fields)
{
    Batch names(fields.size());
    for (const Field& field : fields)
        names.addValue(field.name);
    return names;
}

} // namespace mergedesk
