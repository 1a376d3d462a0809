#include "sql/layout.h"
#include "sql/mysql/mysql_dialect.h"

#include <algorithm>

namespace mergedesk {
namespace {

constexpr std::int64_t longestInline = 1000;

/// The server allows a row 65,535 bytes, and InnoDB about 8,000 for its short columns. Temporary tables may hold each
/// of the target's columns twice.
bool overflowsRow(const TempTable& table)
{
    constexpr std::int64_t otherColumn = 24;
    std::int64_t inRow = 0;
    std::int64_t inPage = 0;
    for (const Column& column : table.columns) {
        const ColumnType& type = column.type;
        const bool sized = (type.sql.startsWith(u"var") || type.padded) && type.length <= longestInline;
        const std::int64_t bytes = sized ? 4 * type.length + 2 : otherColumn;
        inRow += bytes;
        inPage += bytes <= 1024 && (type.length < 64 || !column.collation.startsWith(u"utf8mb4")) ? bytes : otherColumn;
    }
    return inRow > 60000 || inPage > 7500;
}

class MySqlTempTables final : public MySqlPart<SqlTempTables> {
public:
    using MySqlPart::MySqlPart;

    QStringList beforeStaging() const override
    {
        // With binlog_format MIXED, MariaDB logs temporary tables. A non-deterministic function switches the session to
        // row logging, which skips them, for as long as it has a temporary table.
        if (!mySql.isMariaDb() || !mySql.session().logsMixed)
            return {};
        return {"CREATE TEMPORARY TABLE mergedesk_unlogged (n bigint unsigned PRIMARY KEY) SELECT UUID_SHORT() AS n"};
    }

    QStringList create(const TempTable& table) const override
    {
        // Every index is made now, since ALTER TABLE would commit. So would ANALYZE, which InnoDB does not need.
        // InnoDB rolls back a failed batch. A binary collation can be compared with any other without an error.
        QStringList parts = columnDefinitions(table);
        if (!table.rowColumn.isEmpty())
            parts << (table.rowsAreUnique ? "PRIMARY KEY (" : "KEY (") + dialect.quote(table.rowColumn) + u')';
        if (mySql.session().requiresPrimaryKey && (table.rowColumn.isEmpty() || !table.rowsAreUnique))
            parts << "`mergedesk_place` bigint AUTO_INCREMENT INVISIBLE PRIMARY KEY";
        if (const QString index = joinIndex(table); table.probed && !index.isEmpty())
            parts << "KEY (" + index + u')';
        return {"CREATE TEMPORARY TABLE " + table.name + " (" + layout::lines(parts, 1) +
                "\n) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin"};
    }

    QStringList drop(const TempTable& table) const override { return {"DROP TEMPORARY TABLE IF EXISTS " + table.name}; }

private:
    QString columnDefinition(const TempTable& table, const Column& column) const override
    {
        Column staged = column;
        // A row holds 65,535 bytes, which the target may have used up, and LOAD DATA has no format for BIT values.
        const auto mustMoveOut = [&] {
            return column.type.length > longestInline ||
                   (column.type.length > 8 && !table.joinColumns.contains(column.name) && overflowsRow(table));
        };
        if (column.type.sql.startsWith(u"bit"))
            staged.type.sql = "bigint unsigned";
        else if (column.type.sql.startsWith(u"year")) // A YEAR column would read the text 0 as 2000.
            staged.type.sql = "smallint";
        else if (mySql.session().has(u"ORACLE") && (column.type.kind == Kind::Date || column.type.sql == u"blob"))
            staged.type.sql = column.type.kind == Kind::Date ? "mariadb_schema.date" : "mediumblob";
        else if (dialect.types().typeName(column.type).startsWith(u"var") && mustMoveOut())
            staged.type.sql = column.type.kind == Kind::Binary ? "mediumblob" : "mediumtext";
        const bool isKey = table.rowsAreUnique && column.name == table.rowColumn;
        return SqlTempTables::columnDefinition(table, staged) + (isKey ? " NOT NULL" : " NULL");
    }

    QString joinIndex(const TempTable& table) const
    {
        // An index has at most 16 parts and 3,072 bytes, and a character takes up to four.
        const QStringList names = table.joinColumns.mid(0, 16);
        const qsizetype prefix = 700 / std::max<qsizetype>(names.size(), 3);
        QStringList parts;
        for (const Column& column : table.columns) {
            const ColumnType& type = column.type;
            const QString sql = dialect.types().typeName(type);
            const bool large = sql.endsWith(u"text") || sql.endsWith(u"blob") || type.length > prefix;
            const bool indexable = type.kind != Kind::Json && (type.kind != Kind::Binary || large || type.length >= 0);
            if (names.contains(column.name) && indexable)
                parts << dialect.quote(column.name) + (large ? u'(' + QString::number(prefix) + u')' : QString());
        }
        return parts.join(u", ");
    }
};

} // namespace

std::unique_ptr<SqlTempTables> mySqlTempTables(const MySqlDialect& dialect)
{
    return std::make_unique<MySqlTempTables>(dialect);
}

} // namespace mergedesk
