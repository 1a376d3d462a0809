#include "results/spool.h"

#include "values/error.h"
#include "values/file_error.h"

#include <QDir>

#include <algorithm>
#include <cstring>

// A row is its length in bytes, a 32-bit length and state for each cell, then the cells' bytes.
namespace mergedesk {
namespace {

constexpr std::int64_t blockBytes = 32 << 10;
constexpr std::size_t tailBytes = 1 << 20;
constexpr std::size_t wordBytes = sizeof(std::uint32_t);

void putWord(char* at, std::size_t value)
{
    const auto word = std::uint32_t(value);
    std::memcpy(at, &word, wordBytes);
}

std::uint32_t wordAt(const char* at)
{
    std::uint32_t word = 0;
    std::memcpy(&word, at, wordBytes);
    return word;
}

[[noreturn]] void spoolFailed(const QFile& file)
{
    throw Error(ErrorCode::FileError,
                Tr::tr("Cannot keep rows in the temporary folder %1: %2").arg(QDir::tempPath(), writeError(file)));
}

} // namespace

std::int64_t Spool::rows() const
{
    const std::scoped_lock lock(m_mutex);
    return m_rows;
}

void Spool::append(const Batch& batch)
{
    const std::scoped_lock lock(m_mutex);
    for (std::size_t row = 0, rows = batch.rows(); row < rows; ++row) {
        if (m_blocks.empty() || m_fileSize + std::ssize(m_tail) - m_blocks.back().offset >= blockBytes) {
            if (m_tail.size() >= tailBytes)
                flush();
            m_blocks.push_back({m_rows, m_fileSize + std::ssize(m_tail)});
        }
        // A batch keeps a row's cells side by side.
        const std::string_view last = batch.at(row, m_width - 1).text;
        const std::string_view bytes(batch.at(row, 0).text.data(), last.data() + last.size());
        const std::size_t start = m_tail.size();
        const std::size_t headBytes = (m_width + 1) * wordBytes;
        m_tail.resize(start + headBytes);
        putWord(&m_tail[start], headBytes + bytes.size());
        for (std::size_t column = 0; column < m_width; ++column) {
            const Cell cell = batch.at(row, column);
            putWord(&m_tail[start + (column + 1) * wordBytes], cell.text.size() << 2 | cell.state);
        }
        if (bytes.size() < tailBytes) {
            m_tail.append(bytes);
        } else { // A huge row ends its block and is written directly, since a copy would keep that much memory.
            flush();
            write(bytes);
        }
        ++m_rows;
    }
}

void Spool::write(std::string_view bytes)
{
    if (!(m_file.isOpen() || m_file.open()) || !m_file.seek(m_fileSize) ||
        m_file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !m_file.flush())
        spoolFailed(m_file);
    m_fileSize += std::ssize(bytes);
}

void Spool::flush()
{
    write(m_tail);
    m_tail.clear();
}

void Spool::seek(std::int64_t index) const
{
    if (index < m_nextRow || index >= m_blockEnd) {
        const auto next = std::ranges::upper_bound(m_blocks, index, {}, &Block::firstRow);
        const Block block = *std::prev(next);
        const Block end = next == m_blocks.end() ? Block{m_rows, m_fileSize + std::ssize(m_tail)} : *next;
        m_blockEnd = 0;
        m_block.resize(end.offset - block.offset);
        if (block.offset >= m_fileSize)
            m_tail.copy(m_block.data(), m_block.size(), block.offset - m_fileSize);
        else if (!m_file.seek(block.offset) || m_file.read(m_block.data(), std::ssize(m_block)) != std::ssize(m_block))
            spoolFailed(m_file);
        m_at = 0;
        m_nextRow = block.firstRow;
        m_blockEnd = end.firstRow;
    }
    for (; m_nextRow < index; ++m_nextRow)
        m_at += wordAt(&m_block[m_at]);
}

void Spool::read(std::int64_t index, Batch& out) const
{
    const std::scoped_lock lock(m_mutex);
    Q_ASSERT(index >= 0 && index < m_rows);
    seek(index);
    const char* head = &m_block[m_at];
    const char* bytes = head + (m_width + 1) * wordBytes;
    for (std::size_t column = 0; column < m_width; ++column) {
        const std::uint32_t word = wordAt(head + (column + 1) * wordBytes);
        out.add(Cell{{bytes, word >> 2}, Cell::State(word & 3)});
        bytes += word >> 2;
    }
    if (m_block.size() > tailBytes && index + 1 == m_blockEnd) {
        m_block.clear();
        m_block.shrink_to_fit();
        m_blockEnd = 0;
    }
}

} // namespace mergedesk
