#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mergedesk {

/// A value outside the data path. No value means NULL.
using Value = std::optional<QString>;

QString toQString(std::string_view utf8);

/// One value as UTF-8 text. It points into its batch.
struct Cell {
    /// A field that a document does not have is Absent, which is not the same as Null.
    /// Only a file's reader makes a Literal: a given value that the file does not store as text, such as a JSON number
    /// or a workbook's date, so that no local number or date format applies to it.
    enum State : std::uint8_t { Given, Null, Absent, Literal };

    std::string_view text;
    State state = Given;

    bool given() const { return state == Given || state == Literal; }
    Value value() const { return given() ? Value(toQString(text)) : std::nullopt; }
};

/// Rows of equal width in one byte buffer. Cells are added left to right, and a row ends when it is full.
class Batch {
public:
    /// Producers end a batch at about this size, which bounds a run's memory.
    static constexpr std::size_t fullBytes = std::size_t(2) << 20;

    explicit Batch(std::size_t width = 0) : m_width(width) {}

    std::size_t width() const { return m_width; }
    std::size_t rows() const { return m_width == 0 ? 0 : cells() / m_width; }
    std::size_t cells() const { return m_ends.size() - 1; }
    bool empty() const { return cells() == 0; }
    bool full() const { return m_bytes.size() + m_ends.size() * sizeof(std::uint32_t) >= fullBytes; }

    Cell at(std::size_t row, std::size_t column) const
    {
        const std::size_t index = row * m_width + column;
        const std::uint32_t begin = m_ends[index] >> stateBits;
        const std::uint32_t end = m_ends[index + 1];
        return {{m_bytes.data() + begin, (end >> stateBits) - begin}, Cell::State(end & ((1U << stateBits) - 1))};
    }

    /// The bytes of `count` cells from the column `first` on, which lie side by side.
    std::string_view bytes(std::size_t row, std::size_t first, std::size_t count) const
    {
        const std::size_t index = row * m_width + first;
        return {m_bytes.data() + (m_ends[index] >> stateBits), m_bytes.data() + (m_ends[index + count] >> stateBits)};
    }

    void add(std::string_view text) { add(Cell{text}); }
    void addNull() { endCell(Cell::Null); }
    void add(Cell cell)
    {
        m_bytes.append(cell.text);
        endCell(cell.state);
    }
    void addInteger(std::int64_t number);
    void addValue(const Value& value);
    /// Adds every cell of another batch's row, or `count` of them from the column `first` on.
    void addCells(const Batch& other, std::size_t row) { addCells(other, row, 0, other.m_width); }
    void addCells(const Batch& other, std::size_t row, std::size_t first, std::size_t count);
    /// Adds the pieces of `text` between separators, an empty one as `empty`, and returns their number.
    std::size_t addSplit(std::string_view text, char separator, Cell::State empty);

    /// To write a cell in place: append to the buffer, then call endCell().
    std::string& buffer() { return m_bytes; }
    void endCell(Cell::State state = Cell::Given)
    {
        if (m_bytes.size() >= maxBytes)
            refuseSize();
        m_ends.push_back(std::uint32_t(m_bytes.size()) << stateBits | state);
    }

    /// Keeps the first `rows` rows, and drops the rest with any unfinished row.
    void truncate(std::size_t rows)
    {
        m_ends.resize(rows * m_width + 1);
        m_bytes.resize(m_ends.back() >> stateBits);
    }
    /// Empties the batch and keeps its memory.
    void reset(std::size_t width)
    {
        m_width = width;
        truncate(0);
    }

    /// Rows `first` up to, but not including, `end`.
    Batch slice(std::size_t first, std::size_t end) const;
    /// A cell that holds a whole number; NULL is 0.
    std::int64_t integerAt(std::size_t row, std::size_t column) const;

private:
    static constexpr unsigned stateBits = 2;
    static constexpr std::size_t maxBytes = std::size_t(1) << (32 - stateBits);
    [[noreturn]] static void refuseSize();

    std::size_t m_width;
    std::string m_bytes;
    std::vector<std::uint32_t> m_ends{0};
};

} // namespace mergedesk
