#include "db/sqlite/sqlite_values.h"

#include "db/connection.h"
#include "db/forms.h"
#include "sql/sqlite/sqlite_dialect.h"
#include "values/names.h"

#include <array>
#include <charconv>
#include <cmath>
#include <sqlite3.h>

namespace mergedesk {
namespace {

/// A byte that valid UTF-8 never has.
constexpr char spoiler = '\xff';

template <typename Number>
bool readsAs(std::string_view text, Number& number)
{
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

/// Every digit that the REAL has, without an exponent.
void appendFixed(std::string& out, double number)
{
    std::array<char, 400> text; // NOLINT(cppcoreguidelines-pro-type-member-init): filled as far as it is read
    out.append(text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::fixed).ptr);
}

/// Gives the number that starts at `start` at least `scale` decimals.
void padDecimals(std::string& out, std::size_t start, int scale)
{
    if (scale <= 0)
        return;
    std::size_t point = out.find('.', start);
    if (point == std::string::npos) {
        point = out.size();
        out += '.';
    }
    out.resize(std::max(out.size(), point + 1 + scale), '0');
}

void appendSqliteNumber(std::string& out, sqlite3_value* value, bool isInteger, const ColumnType& type)
{
    const std::size_t start = out.size();
    if (isInteger) {
        const std::int64_t number = sqlite3_value_int64(value);
        std::array<char, 24> digits{};
        if (type.kind == Kind::Boolean && (number == 0 || number == 1))
            out += number == 1 ? "true" : "false";
        else
            out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    } else if (const double number = sqlite3_value_double(value); type.kind == Kind::Decimal && std::isfinite(number)) {
        appendFixed(out, number);
    } else {
        appendFloat(out, number);
        return;
    }
    if (type.kind == Kind::Decimal)
        padDecimals(out, start, type.scale);
}

bool isOdd(int storage, Kind kind)
{
    if (storage == SQLITE_BLOB)
        return kind != Kind::Binary;
    return storage == SQLITE_TEXT && (kind == Kind::Binary || kind == Kind::Boolean || kind == Kind::Float);
}

} // namespace

void addSqliteRow(sqlite3_stmt* statement, const std::vector<Field>& fields, bool spoils, Batch& batch)
{
    for (std::size_t i = 0; i < fields.size(); ++i) {
        sqlite3_value* value = sqlite3_column_value(statement, int(i));
        const int storage = sqlite3_value_type(value);
        if (storage == SQLITE_TEXT || (storage == SQLITE_BLOB && fields[i].type.kind == Kind::Text)) {
            const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
            batch.buffer().append(text, sqlite3_value_bytes(value));
        } else if (storage == SQLITE_BLOB) {
            const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
            appendBinary(batch.buffer(), {bytes, std::size_t(sqlite3_value_bytes(value))});
        } else if (storage != SQLITE_NULL) {
            appendSqliteNumber(batch.buffer(), value, storage == SQLITE_INTEGER, fields[i].type);
        }
        if (spoils && isOdd(storage, fields[i].type.kind))
            batch.buffer() += spoiler;
        batch.endCell(storage == SQLITE_NULL ? Cell::Null : Cell::Given);
    }
}

SqliteBinder::SqliteBinder(sqlite3_stmt* insert, const TempTable& table) : m_insert(insert), m_columns(table.columns)
{
    for (const Column& column : m_columns)
        m_convertsNumbers.push_back(SqliteDialect::convertsNumbers(column.type));
}

void SqliteBinder::bind(const Batch& rows, std::size_t first, std::size_t count)
{
    m_place = 1;
    for (std::size_t row = first; row < first + count; ++row) {
        for (m_column = 0; m_column < rows.width(); ++m_column, ++m_place) {
            const Cell cell = rows.at(row, m_column);
            const bool spoilt = m_columns[m_column].verbatim && cell.text.ends_with(spoiler) &&
                                isOdd(SQLITE_TEXT, m_columns[m_column].type.kind);
            const int bytes = int(cell.text.size()) - int(spoilt);
            if (!cell.given())
                sqlite3_bind_null(m_insert, m_place);
            else if ((spoilt || !bindTyped(cell.text)) &&
                     sqlite3_bind_text(m_insert, m_place, cell.text.data(), bytes, SQLITE_STATIC) != SQLITE_OK)
                refuse(cell.text);
        }
    }
}

bool SqliteBinder::bindTyped(std::string_view text)
{
    const Column& column = m_columns[m_column];
    if (column.verbatim && column.type.kind != Kind::Text && column.type.kind != Kind::Json && bindBinary(text))
        return true;
    switch (column.type.kind) {
    case Kind::Integer:
    case Kind::Decimal:
        return bindDecimal(text);
    case Kind::Float:
        return bindFloat(text);
    case Kind::Boolean:
        return (text == "true" || text == "false") && bindInteger(text == "true" ? "1" : "0");
    case Kind::Binary:
        return bindBinary(text);
    case Kind::Json:
        return m_convertsNumbers[m_column] && bindAny(text);
    case Kind::Any:
        return bindBinary(text) || bindAny(text);
    default: // A time may be stored as a Julian day, whose last digit SQLite would not always read back from text.
        return column.verbatim && column.type.isTime() && m_convertsNumbers[m_column] && bindAny(text);
    }
}

bool SqliteBinder::bindInteger(std::string_view text)
{
    std::int64_t number = 0;
    return readsAs(text, number) && sqlite3_bind_int64(m_insert, m_place, number) == SQLITE_OK;
}

bool SqliteBinder::bindDecimal(std::string_view text)
{
    const std::string_view digits = withoutTrailingZeros(text);
    if (bindInteger(digits))
        return true;
    double number = 0;
    m_scratch.clear();
    const bool read = readsAs(digits, number) && std::isfinite(number);
    // A REAL keeps any fifteen digits.
    const bool kept = read && digits.size() <= 15 && digits.find_first_not_of("-.0123456789") == std::string_view::npos;
    if (read && !kept)
        appendFixed(m_scratch, number);
    if (!kept && (m_scratch != digits || digits.empty()))
        return wouldAlter(text);
    return sqlite3_bind_double(m_insert, m_place, number) == SQLITE_OK;
}

bool SqliteBinder::bindFloat(std::string_view text)
{
    double number = 0;
    if (!readsAs(text, number) || std::isnan(number))
        return wouldAlter(text);
    return sqlite3_bind_double(m_insert, m_place, number) == SQLITE_OK;
}

bool SqliteBinder::bindBinary(std::string_view text)
{
    m_scratch.clear();
    return appendBytes(m_scratch, text) &&
           sqlite3_bind_blob(m_insert, m_place, m_scratch.data(), int(m_scratch.size()), SQLITE_TRANSIENT) == SQLITE_OK;
}

bool SqliteBinder::bindAny(std::string_view text)
{
    const bool converts = m_convertsNumbers[m_column];
    std::string_view digits = text;
    if (converts) {
        // SQLite would look past these, and then drop them.
        digits.remove_prefix(std::min(digits.find_first_not_of(" \t\n\r+"), digits.size()));
        digits = digits.substr(0, digits.find_last_not_of(" \t\n\r") + 1);
    }
    double real = 0;
    if (!readsAs(digits, real) || !std::isfinite(real))
        return false;

    // It is stored as a number only if that reads back as the same text.
    std::int64_t integer = 0;
    if (readsAs(text, integer) && std::to_string(integer) == text)
        return bindInteger(text);
    m_scratch.clear();
    appendFloat(m_scratch, real);
    if (m_scratch == text)
        return bindFloat(text);
    if (!converts)
        return false;
    // The column will make a number of it in any case: 1.50 may become 1.5, but 007 must not become 7.
    m_scratch.clear();
    appendFixed(m_scratch, real);
    if (m_scratch != withoutTrailingZeros(text))
        return wouldAlter(text);
    return bindFloat(text);
}

bool SqliteBinder::wouldAlter(std::string_view text) const
{
    if (!m_columns[m_column].verbatim)
        refuse(text);
    return false;
}

void SqliteBinder::refuse(std::string_view text) const
{
    const Column& column = m_columns[m_column];
    throw ServerError(Tr::tr("SQLite would not store %1 exactly in a column of type %2.")
                          .arg(quotedValue(toQString(text)), SqliteDialect().types().typeName(column.type)),
                      Cause::Row, column.name, {}, ErrorCode::PrecisionLoss);
}

} // namespace mergedesk
