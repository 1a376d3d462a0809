#include "db/mysql/mysql_result.h"

#include "db/forms.h"

#include <QHash>

#include <algorithm>

namespace mergedesk {
namespace {

QString declarationOf(const MYSQL_FIELD& field)
{
    static const QHash<int, QString> plain{{MYSQL_TYPE_TINY, "tinyint"},    {MYSQL_TYPE_SHORT, "smallint"},
                                           {MYSQL_TYPE_INT24, "mediumint"}, {MYSQL_TYPE_LONG, "int"},
                                           {MYSQL_TYPE_LONGLONG, "bigint"}, {MYSQL_TYPE_FLOAT, "float"},
                                           {MYSQL_TYPE_DOUBLE, "double"}};
    static const QHash<int, QString> others{{MYSQL_TYPE_YEAR, "year"},
                                            {MYSQL_TYPE_DATE, "date"},
                                            {MYSQL_TYPE_JSON, "json"},
                                            {MYSQL_TYPE_GEOMETRY, "geometry"},
                                            {MYSQL_TYPE_NULL, "longtext"}};
    static const QHash<int, QString> times{
        {MYSQL_TYPE_TIME, "time"}, {MYSQL_TYPE_DATETIME, "datetime"}, {MYSQL_TYPE_TIMESTAMP, "timestamp"}};
    constexpr unsigned binaryCharacterSet = 63;
    const auto sized = [](const QString& name, unsigned long size) {
        return name + u'(' + QString::number(size) + u')';
    };
    const bool isUnsigned = (field.flags & UNSIGNED_FLAG) != 0;
    const QString sign = isUnsigned ? " unsigned" : "";

    if (plain.contains(field.type))
        return plain[field.type] + sign;
    if (others.contains(field.type))
        return others[field.type];
    if (times.contains(field.type))
        return field.decimals == 0 ? times[field.type] : sized(times[field.type], std::min(field.decimals, 6U));
    if (field.type == MYSQL_TYPE_BIT)
        return sized("bit", field.length);
    if (field.type == MYSQL_TYPE_NEWDECIMAL) // The length counts the point and the sign.
        return "decimal(" + QString::number(field.length - int(field.decimals > 0) - int(!isUnsigned)) + u',' +
               QString::number(field.decimals) + u')' + sign;

    const bool binary = field.charsetnr == binaryCharacterSet;
    if ((field.type != MYSQL_TYPE_STRING && field.type != MYSQL_TYPE_VAR_STRING) || field.length == 0 ||
        (field.flags & (ENUM_FLAG | SET_FLAG)) != 0)
        return binary ? "longblob" : "longtext";
    const QString varying = field.type == MYSQL_TYPE_VAR_STRING ? "var" : "";
    return binary ? sized(varying + "binary", field.length) : sized(varying + "char", (field.length + 3) / 4);
}

} // namespace

MySqlResult::MySqlResult(MYSQL_STMT* statement, const Dialect& dialect)
    : m_statement(statement), m_slots(mysql_stmt_field_count(statement)), m_binds(m_slots.size())
{
    const MYSQL_FIELD* described = mariadb_stmt_fetch_fields(statement);
    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        const MYSQL_FIELD& field = described[i];
        m_fields.push_back({QString::fromUtf8(field.name), dialect.types().parseType(declarationOf(field)), true});
        Slot& slot = m_slots[i];
        MYSQL_BIND& bind = m_binds[i];
        slot.isBits = field.type == MYSQL_TYPE_BIT;
        bind.is_null = &slot.isNull;
        bind.length = &slot.size;
        if (m_fields[i].type.kind == Kind::Float) {
            bind.buffer_type = field.type;
            bind.buffer = field.type == MYSQL_TYPE_FLOAT ? static_cast<void*>(&slot.single) : &slot.real;
        } else {
            bind.buffer_type = MYSQL_TYPE_STRING;
            bind.buffer = slot.text.data();
            bind.buffer_length = slot.text.size();
        }
    }
    mysql_stmt_bind_result(statement, m_binds.data());
}

int MySqlResult::fetch(Batch& batch)
{
    const int status = mysql_stmt_fetch(m_statement);
    if (status == 1 || status == MYSQL_NO_DATA)
        return status;
    const bool grows = std::ranges::any_of(m_slots, [](const Slot& slot) { return slot.size > slot.text.size(); });
    if (grows && !fetchLongValues())
        return 1;
    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        if (m_slots[i].isNull == 0)
            append(batch.buffer(), i);
        batch.endCell(m_slots[i].isNull == 0 ? Cell::Given : Cell::Null);
    }
    // Only now, since some releases of the client library zero the row's lengths on binding.
    return grows ? mysql_stmt_bind_result(m_statement, m_binds.data()) : 0;
}

bool MySqlResult::fetchLongValues()
{
    for (std::size_t i = 0; i < m_slots.size(); ++i) {
        Slot& slot = m_slots[i];
        if (slot.isNull != 0 || slot.size <= slot.text.size())
            continue;
        slot.text.resize(slot.size);
        m_binds[i].buffer = slot.text.data();
        m_binds[i].buffer_length = slot.size;
        if (mysql_stmt_fetch_column(m_statement, &m_binds[i], unsigned(i), 0) != 0)
            return false;
    }
    return true;
}

void MySqlResult::append(std::string& out, std::size_t column) const
{
    const Slot& slot = m_slots[column];
    const ColumnType& type = m_fields[column].type;
    std::string_view text(slot.text.data(), slot.size);
    if (slot.isBits) {
        std::uint64_t bits = 0;
        for (const unsigned char byte : text)
            bits = bits << 8 | byte;
        out += type.kind == Kind::Boolean ? (bits != 0 ? "true" : "false") : std::to_string(bits);
    } else if (type.kind == Kind::Float) {
        type.precision == 24 ? appendFloat(out, slot.single) : appendFloat(out, slot.real);
    } else if (type.kind == Kind::Binary) {
        appendBinary(out, text);
    } else if (type.isTime()) {
        out += withoutTrailingZeros(text);
        out += type.kind == Kind::TimestampTz ? "+00:00" : "";
    } else if (type.padded) { // PAD_CHAR_TO_FULL_LENGTH
        out += text.substr(0, text.find_last_not_of(' ') + 1);
    } else {
        while (type.isNumber() && text.size() > 1 && text[0] == '0' && text[1] != '.')
            text.remove_prefix(1); // ZEROFILL
        out += text;
    }
}

} // namespace mergedesk
