#include "source/xlsx/shared_strings.h"

#include "values/error.h"
#include "values/file_error.h"

#include <QtEndian>

namespace mergedesk {

SharedStrings::SharedStrings(const InputFile& file, const QString& path)
{
    require(m_store.open());
    qint64 end = 0;
    std::string text;
    for (WorkbookPart part(file, path); part.nextElement();) {
        if (!part.is("si"))
            continue;
        if (m_count++ % textsPerBlock == 0)
            m_blocks.push_back(end);
        text.assign(sizeof(quint32), 0);
        part.appendRichText(text);
        qToUnaligned(quint32(text.size() - sizeof(quint32)), text.data());
        require(m_store.write(text.data(), qint64(text.size())) == qint64(text.size()));
        end += qint64(text.size());
    }
    m_blocks.push_back(end);
    require(m_store.flush());
}

void SharedStrings::require(bool done) const
{
    if (!done)
        throw Error(ErrorCode::FileError,
                    Tr::tr("Cannot keep the workbook's texts in a temporary file: %1").arg(writeError(m_store)));
}

bool SharedStrings::append(std::size_t index, std::string& out) const
{
    if (index >= m_count)
        return false;
    const std::scoped_lock lock(m_mutex);
    const std::size_t number = index / textsPerBlock;
    auto block = m_cache.find(number);
    if (block == m_cache.end()) {
        if (m_cached > cacheBytes) {
            m_cache.clear();
            m_cached = 0;
        }
        const qint64 size = m_blocks[number + 1] - m_blocks[number];
        require(m_store.seek(m_blocks[number]));
        QByteArray bytes = m_store.read(size);
        require(bytes.size() == size);
        block = m_cache.emplace(number, std::move(bytes)).first;
        m_cached += size;
    }
    const char* text = block->second.constData();
    for (std::size_t skipped = 0; skipped < index % textsPerBlock; ++skipped)
        text += sizeof(quint32) + qFromUnaligned<quint32>(text);
    out.append(text + sizeof(quint32), qFromUnaligned<quint32>(text));
    return true;
}

} // namespace mergedesk
