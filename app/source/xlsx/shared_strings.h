#pragma once

#include "source/xlsx/workbook_part.h"

#include <QTemporaryFile>

#include <mutex>
#include <unordered_map>

namespace mergedesk {

/// A workbook's table of texts. It grows with the rows, so it is kept on disk. Any thread may ask.
class SharedStrings {
public:
    SharedStrings(const InputFile& file, const QString& path);

    /// False where there is no such text.
    bool append(std::size_t index, std::string& out) const;

private:
    static constexpr std::size_t textsPerBlock = 64;
    static constexpr std::size_t cacheBytes = std::size_t(4) << 20;

    void require(bool done) const;

    std::size_t m_count = 0;
    /// Where each block starts, and where the last ends. In a block, each text follows its size.
    std::vector<qint64> m_blocks;
    mutable std::mutex m_mutex;
    mutable QTemporaryFile m_store;
    mutable std::unordered_map<std::size_t, QByteArray> m_cache;
    mutable std::size_t m_cached = 0;
};

} // namespace mergedesk
