#pragma once

#include "sql/dialect.h"
#include "values/batch.h"

struct sqlite3_stmt;

// Between SQLite's storage classes and canonical text.
namespace mergedesk {

/// Adds the statement's current row. A value that breaks its declared type is returned as it is, or with `spoils` as
/// Cursor::spoilOddValues() describes.
void addSqliteRow(sqlite3_stmt* statement, const std::vector<Field>& fields, bool spoils, Batch& batch);

/// Binds rows to an INSERT with a placeholder for each of their cells.
class SqliteBinder {
public:
    SqliteBinder(sqlite3_stmt* insert, const TempTable& table);

    /// The batch must outlive the step. Throws ServerError for a value that SQLite would alter.
    void bind(const Batch& rows, std::size_t first, std::size_t count);

private:
    /// False where the value is to be bound as text.
    bool bindTyped(std::string_view text);
    bool bindInteger(std::string_view text);
    bool bindDecimal(std::string_view text);
    bool bindFloat(std::string_view text);
    bool bindBinary(std::string_view text);
    bool bindAny(std::string_view text);
    /// Throws, unless the table takes values as they were found: then the value is to be bound as text.
    bool wouldAlter(std::string_view text) const;
    [[noreturn]] void refuse(std::string_view text) const;

    sqlite3_stmt* m_insert;
    const std::vector<Column>& m_columns;
    /// The parameter that is being bound, and its column.
    int m_place = 0;
    std::size_t m_column = 0;
    std::vector<bool> m_convertsNumbers;
    std::string m_scratch;
};

} // namespace mergedesk
