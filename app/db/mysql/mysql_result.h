#pragma once

#include "sql/dialect.h"

#include <mysql.h>

namespace mergedesk {

/// Brings a prepared statement's rows into canonical text.
class MySqlResult {
public:
    MySqlResult(MYSQL_STMT* statement, const Dialect& dialect);
    MySqlResult(const MySqlResult&) = delete;
    MySqlResult& operator=(const MySqlResult&) = delete;

    const std::vector<Field>& fields() const { return m_fields; }
    /// Adds the next row and returns 0. Otherwise MYSQL_NO_DATA, or 1 for an error.
    int fetch(Batch& batch);

private:
    /// Where the connector puts a column's value.
    struct Slot {
        bool isBits = false;
        std::string text = std::string(128, '\0');
        double real = 0;
        float single = 0;
        unsigned long size = 0;
        my_bool isNull = 0;
    };

    /// Makes room for the values that did not fit, and fetches them again.
    bool fetchLongValues();
    void append(std::string& out, std::size_t column) const;

    MYSQL_STMT* m_statement;
    std::vector<Field> m_fields;
    std::vector<Slot> m_slots;
    std::vector<MYSQL_BIND> m_binds;
};

} // namespace mergedesk
