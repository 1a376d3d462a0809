#include "db/mysql/mysql_load.h"

#include "db/connection.h"
#include "db/forms.h"

#include <QRegularExpression>

#include <errmsg.h>

namespace mergedesk {
namespace {

/// The text that the server reads for a value; for bytes, their hexadecimal digits.
std::string_view mySqlText(std::string_view text, Kind kind)
{
    if (kind == Kind::Boolean && (text == "true" || text == "false"))
        return text == "true" ? "1" : "0";
    if (kind == Kind::Binary && text.starts_with("\\x"))
        text.remove_prefix(2);
    if (kind == Kind::TimestampTz && text.ends_with("+00:00"))
        text.remove_suffix(6);
    return text;
}

void appendMySqlString(std::string& out, std::string_view text)
{
    out += '\'';
    for (const char letter : text) {
        if (letter == '\'' || letter == '\\')
            out += '\\';
        out += letter;
    }
    out += '\'';
}

[[noreturn]] void refuseLargeRow(const TempTable& table, const Batch& rows, std::size_t row, std::size_t bytes,
                                 std::size_t maxAllowedPacket)
{
    std::size_t largest = 0;
    for (std::size_t column = 1; column < rows.width(); ++column) {
        if (rows.at(row, column).text.size() > rows.at(row, largest).text.size())
            largest = column;
    }
    const QString& name = table.columns[largest].name;
    throw ServerError(Tr::tr("%1: the row takes %2 bytes to send, and the server's max_allowed_packet is %3. With "
                             "local_infile off, binary values take twice their size.")
                          .arg(name, QString::number(bytes), QString::number(maxAllowedPacket)),
                      Cause::Row, name);
}

} // namespace

void serveUploads(MYSQL* handle, std::string_view& upload)
{
    const auto open = [](void** file, const char* /*name*/, void* data) {
        *file = data;
        return int(static_cast<std::string_view*>(data)->data() == nullptr);
    };
    const auto read = [](void* file, char* buffer, unsigned size) {
        auto& rest = *static_cast<std::string_view*>(file);
        const std::size_t count = rest.copy(buffer, size);
        rest.remove_prefix(count);
        return int(count);
    };
    const auto explain = [](void* /*file*/, char* message, unsigned size) {
        qstrncpy(message, "MergeDesk sends no local file to a server", size);
        return CR_UNKNOWN_ERROR;
    };
    mysql_set_local_infile_handler(
        handle, open, read, [](void* /*file*/) {}, explain, &upload);
}

QString loadDataSql(const TempTable& table, const Dialect& dialect)
{
    QStringList places;
    QStringList decoded;
    for (const Column& column : table.columns) {
        const QString variable = "@mergedesk_" + QString::number(places.size());
        places << (column.type.kind == Kind::Binary ? variable : dialect.quote(column.name));
        if (column.type.kind == Kind::Binary)
            decoded << dialect.quote(column.name) + " = UNHEX(" + variable + u')';
    }
    return "LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + table.name + " CHARACTER SET utf8mb4 (" + places.join(u", ") +
           u')' + (decoded.isEmpty() ? QString() : " SET " + decoded.join(u", "));
}

std::string loadDataFile(const TempTable& table, const Batch& rows)
{
    std::string file;
    file.reserve(2 * Batch::fullBytes);
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        appendTabbedRow(file, rows, row, [&](std::string_view text, std::size_t column) {
            return mySqlText(text, table.columns[column].type.kind);
        });
    }
    return file;
}

std::size_t writeInsert(std::string& sql, const TempTable& table, const Batch& rows, std::size_t first,
                        std::size_t maxAllowedPacket)
{
    constexpr std::size_t packetOverhead = 16;
    constexpr std::size_t statementBytes = std::size_t(512) << 10;
    sql = "INSERT INTO " + table.name.toStdString() + " VALUES ";
    std::size_t row = first;
    for (; row < rows.rows() && sql.size() < statementBytes; ++row) {
        const std::size_t before = sql.size();
        sql += row == first ? "(" : ",(";
        for (std::size_t column = 0; column < rows.width(); ++column) {
            const Cell cell = rows.at(row, column);
            const Kind kind = table.columns[column].type.kind;
            if (!cell.given())
                sql += "NULL";
            else
                appendMySqlString(kind == Kind::Binary ? sql += 'X' : sql, mySqlText(cell.text, kind));
            sql += column + 1 < rows.width() ? ',' : ')';
        }
        if (const std::size_t bytes = sql.size() + packetOverhead; bytes > maxAllowedPacket) {
            if (row == first)
                refuseLargeRow(table, rows, row, bytes, maxAllowedPacket);
            sql.resize(before);
            break;
        }
    }
    return row - first;
}

QString mySqlColumnIn(const QString& message)
{
    static const QRegularExpression named(R"((?:for column|\AColumn|\AField) (?:'(.+?)'|`.*`\.`(.+?)`)(?: |\.?\z))");
    const QRegularExpressionMatch match = named.match(message);
    return match.captured(1) + match.captured(2);
}

} // namespace mergedesk
