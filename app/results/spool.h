#pragma once

#include "values/batch.h"

#include <QTemporaryFile>

#include <mutex>

namespace mergedesk {

/// Rows kept in a private temporary file, to be read back by number. A small spool stays in memory.
/// Any thread may use it. Calls throw Error where the disk fails.
class Spool {
public:
    explicit Spool(std::size_t width) : m_width(width) {}

    std::size_t width() const { return m_width; }
    std::int64_t rows() const;
    void append(const Batch& batch);
    /// Adds the cells of row `index`, from 0, to `out`. Reading in order is quickest.
    void read(std::int64_t index, Batch& out) const;

private:
    struct Block {
        std::int64_t firstRow = 0;
        std::int64_t offset = 0;
    };

    void write(std::string_view bytes);
    void flush();
    void seek(std::int64_t index) const;

    std::size_t m_width;
    std::int64_t m_rows = 0;
    std::vector<Block> m_blocks;
    /// What follows the file's bytes. It starts with a block.
    std::string m_tail;
    std::int64_t m_fileSize = 0;

    mutable std::mutex m_mutex;
    mutable QTemporaryFile m_file;
    /// The block that was read last, and the place in it of the next row.
    mutable std::string m_block;
    mutable std::size_t m_at = 0;
    mutable std::int64_t m_nextRow = 0;
    mutable std::int64_t m_blockEnd = 0;
};

} // namespace mergedesk
