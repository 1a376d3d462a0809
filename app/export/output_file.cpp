#include "export/output_file.h"

#include "values/error.h"
#include "values/file_error.h"

namespace mergedesk {

OutputFile::OutputFile(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::WriteOnly))
        throw InvalidError(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(path, m_file.errorString()));
}

void OutputFile::write(const QByteArray& bytes)
{
    require(m_file.write(bytes) == bytes.size());
}

void OutputFile::commit()
{
    require(m_file.flush() && m_file.commit()); // commit() alone overlooks a failure to write the last bytes.
}

void OutputFile::require(bool done) const
{
    if (!done)
        throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(m_file.fileName(), writeError(m_file)));
}

} // namespace mergedesk
