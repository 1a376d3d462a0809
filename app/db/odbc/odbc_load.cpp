#include "db/odbc/odbc_load.h"

#include "db/connection.h"
#include "db/forms.h"
#include "db/odbc/odbc_fields.h"
#include "values/names.h"

#include <QScopeGuard>
#include <QStringDecoder>

#include <algorithm>

namespace mergedesk {
namespace {

/// One column's values for one execution.
class ParameterArray {
public:
    ParameterArray(const Column& column, const Dialect& dialect)
        : m_column(column), m_stored(dialect.types().parseType(dialect.types().typeName(column.type)))
    {
    }

    /// The most bytes that the cell can take, with a terminator.
    std::size_t room(const Cell& cell) const
    {
        return isBinary() ? cell.text.size() / 2 + 1 : (padding(cell).size() + cell.text.size()) * 2 + 2;
    }

    void reset(std::size_t width, std::size_t rows)
    {
        m_width = width;
        m_values.assign(width * rows, '\0');
        m_sizes.clear();
    }

    void add(const Cell& cell)
    {
        char* slot = m_values.data() + m_sizes.size() * m_width;
        if (!cell.given()) {
            m_sizes.push_back(SQL_NULL_DATA);
        } else if (isBinary()) {
            m_bytes.clear();
            if (!appendBytes(m_bytes, cell.text))
                refuse(cell);
            m_sizes.push_back(SQLLEN(m_bytes.copy(slot, m_bytes.size())));
        } else {
            if (wouldRound(cell.text))
                refuse(cell);
            auto* start = reinterpret_cast<QChar*>(slot);
            const QByteArrayView utf8(cell.text.data(), qsizetype(cell.text.size()));
            QChar* next = std::fill_n(start, padding(cell).size(), u'0');
            m_sizes.push_back((m_fromUtf8.appendToBuffer(next, utf8) - start) * SQLLEN(sizeof(QChar)));
        }
    }

    void bind(OdbcStatement& statement, std::size_t place, OdbcProduct::LongValues longValues)
    {
        using enum OdbcProduct::LongValues;
        // One size for all short values lets the server keep one plan.
        const std::size_t shortSize = longValues == Lob ? 1000 : 4000;
        const std::size_t units = isBinary() ? m_width : m_width / sizeof(QChar);
        const bool isLong = units > shortSize;
        const bool isLob =
            isLong && (longValues == Long || (longValues == Lob && m_stored.length == ColumnType::unlimited));
        // A driver may send a wide parameter in the national character set, in which 4,000 bytes may not hold the
        // value.
        const bool wide = longValues != Lob || m_stored.unit == ColumnType::Unit::Utf16Units;
        const int text = wide ? (isLob ? SQL_WLONGVARCHAR : SQL_WVARCHAR) : (isLob ? SQL_LONGVARCHAR : SQL_VARCHAR);
        const int bytes = isLob ? SQL_LONGVARBINARY : SQL_VARBINARY;
        const std::size_t size = isLong && longValues == Max ? 0 : std::max(units, shortSize);
        statement.check(SQLBindParameter(
            statement.get(), SQLUSMALLINT(place + 1), SQL_PARAM_INPUT, isBinary() ? SQL_C_BINARY : SQL_C_WCHAR,
            SQLSMALLINT(isBinary() ? bytes : text), size, 0, m_values.data(), SQLLEN(m_width), m_sizes.data()));
    }

private:
    bool isBinary() const { return m_column.type.kind == Kind::Binary; }

    /// An undo file's values are loaded unconverted, and may hold a year as FreeTDS wrote it.
    std::string_view padding(const Cell& cell) const { return m_column.type.isTime() ? yearPadding(cell.text) : ""; }

    /// A column whose type the dialect chose may keep fewer decimals than the converter let through.
    bool wouldRound(std::string_view text) const
    {
        const std::size_t point = m_stored.scale < 0 ? std::string_view::npos : text.find('.');
        if (point == std::string_view::npos)
            return false;
        const std::string_view digits = text.substr(point + 1, text.find_first_of("+-", point) - point - 1);
        return digits.find_first_not_of('0', m_stored.scale) != std::string_view::npos;
    }

    [[noreturn]] void refuse(const Cell& cell) const
    {
        throw ServerError(Tr::tr("%1: %2 would not be stored exactly in %3")
                              .arg(m_column.name, quotedValue(toQString(cell.text)), m_stored.sql),
                          Cause::Row, m_column.name);
    }

    const Column& m_column;
    ColumnType m_stored;
    std::size_t m_width = 0;
    std::vector<char> m_values;
    std::vector<SQLLEN> m_sizes;
    std::string m_bytes;
    QStringDecoder m_fromUtf8{QStringDecoder::Utf8,
                              QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom};
};

/// Sizes the arrays for as many rows from `first` on as fit in memory, and returns their end. Each value of an array
/// takes the room of its longest.
std::size_t sizeArrays(std::vector<ParameterArray>& arrays, const Batch& rows, std::size_t first)
{
    constexpr std::size_t mostBytes = std::size_t(32) << 20;
    std::vector<std::size_t> widths(arrays.size());
    std::size_t end = first;
    for (; end < rows.rows(); ++end) {
        std::size_t rowBytes = 0;
        for (std::size_t i = 0; i < arrays.size(); ++i)
            rowBytes += std::max(widths[i], arrays[i].room(rows.at(end, i)));
        if (end > first && rowBytes * (end - first + 1) > mostBytes)
            break;
        for (std::size_t i = 0; i < arrays.size(); ++i)
            widths[i] = std::max(widths[i], arrays[i].room(rows.at(end, i)));
    }
    for (std::size_t i = 0; i < arrays.size(); ++i)
        arrays[i].reset(widths[i], end - first);
    return end;
}

} // namespace

void loadOverOdbc(OdbcStatement& statement, const Dialect& dialect, OdbcProduct::LongValues longValues,
                  const TempTable& table, const Batch& rows)
{
    const QString insert = dialect.types().loadStatement(table);
    std::vector<ParameterArray> arrays;
    arrays.reserve(table.columns.size());
    for (const Column& column : table.columns)
        arrays.emplace_back(column, dialect);

    for (std::size_t first = 0, end = 0; first < rows.rows(); first = end) {
        end = sizeArrays(arrays, rows, first);
        std::vector<SQLUSMALLINT> states(end - first, SQL_PARAM_SUCCESS);
        const auto unbind = qScopeGuard([&] { statement.reset(); });
        for (std::size_t i = 0; i < arrays.size(); ++i) {
            for (std::size_t row = first; row < end; ++row)
                arrays[i].add(rows.at(row, i));
            arrays[i].bind(statement, i, longValues);
        }
        statement.setAttribute(SQL_ATTR_PARAMSET_SIZE, numberAttribute(states.size()));
        statement.setAttribute(SQL_ATTR_PARAM_STATUS_PTR, states.data());
        statement.startPrepared(insert);
        statement.drain();
        if (std::ranges::count(states, SQL_PARAM_ERROR) + std::ranges::count(states, SQL_PARAM_UNUSED) > 0)
            throw ServerError(Tr::tr("The server skipped some rows, and gave no reason."), Cause::Other);
    }
}

} // namespace mergedesk
