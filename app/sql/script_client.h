#pragma once

#include "sql/dialect.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace mergedesk {

/// Writes for a server's own command-line client, which reads a script by rules of its own before the server sees any
/// SQL. What is called text here is whole lines of a script. Calls throw InvalidError for what the client would
/// misread.
class ScriptClient {
public:
    explicit ScriptClient(const Dialect& dialect) : dialect(dialect) {}
    virtual ~ScriptClient() = default;

    /// How to run a script.
    virtual QString usage() const = 0;
    /// Text that makes the client stop at the first error, without a commit, and substitute nothing.
    virtual QString prologue() const = 0;
    virtual QString epilogue() const { return {}; }
    /// Text that stops a client which does not read the script as UTF-8, where the script cannot make it.
    virtual QString requireUtf8() const { return {}; }
    /// Text that gives the session the zone that the export's had, where the client has set one of its own.
    virtual QString restoreZone(const SessionZone& /*zone*/) const { return {}; }
    /// Text before and after the rows are loaded.
    virtual QString beforeData() const { return statements(dialect.transactions().begin(Access::Compare)); }
    virtual QString afterData() const { return statements(dialect.transactions().commit()); }
    /// Text before and after the transaction, and the most bytes that can be between the two, or 0.
    virtual QString beforeWork() const { return {}; }
    virtual QString afterWork() const { return {}; }
    virtual qint64 longestWork() const { return 0; }

    virtual QString statement(const QString& sql) const;
    QString statements(const QStringList& sqls) const;
    /// Text that raises an error with the message if the predicate holds.
    virtual QString stopIf(const QString& predicate, const QString& message) const = 0;
    /// Text that runs a write and inserts its row count into `tally`, a table of one column.
    virtual QString counted(const QString& sql, const QString& tally) const = 0;
    /// Whether counted() gives the number of rows that such a write matched.
    virtual bool countsExactly(const Table& /*table*/, bool /*updates*/) const { return true; }
    virtual QString lock(const Table& table) const { return statements(dialect.locks().lock(table)); }
    static QString comment(const QString& text);

    /// SQL for a value on its way into a temporary table.
    virtual QString value(const Value& value, const ColumnType& type) const
    {
        return dialect.types().literal(value, type);
    }
    /// Text that inserts up to 500 rows of such SQL.
    virtual QString insertRows(const TempTable& table, const std::vector<QStringList>& rows) const;
    /// A SELECT for a FROM clause, under the alias and with these names for its columns.
    virtual QString renamed(const QString& select, const QString& alias, const QStringList& columns) const;

    const Dialect& dialect;

protected:
    /// The statement without its semicolon, laid out and escaped so that the client passes all of it on.
    QString guarded(const QString& sql) const;
    /// A String has its one-letter prefix, if any.
    virtual QString printed(const Token& token) const = 0;
    /// Whether the client takes a line that starts with this lower-case word for a command of its own.
    virtual bool isCommand(const QString& /*word*/, bool /*startsStatement*/) const { return false; }
    [[noreturn]] void refuse(const QString& sql) const;
    QStringList columnsOf(const TempTable& table) const;

    static bool isControl(QChar letter) { return letter < u' ' || letter == u'\x7f'; }
    static bool hasControl(const QString& text) { return std::ranges::any_of(text, isControl); }
    /// A string that takes backslash escapes, with `escape` in place of each control character.
    static QString withEscapes(const QString& literal, const std::function<QString(QChar)>& escape);
    /// What stands between the first quote of a literal and the last, with its doubled quotes made single.
    static QString textOf(const QString& literal);

    /// Text as an expression: runs of plain characters in quotes, and the others as `coded` gives them.
    struct Pieces {
        std::function<bool(QChar)> isCoded;
        std::function<QString(const QString&)> plain;
        std::function<QString(const QString&)> coded;
        QString joiner;
        qsizetype longestPlain = std::numeric_limits<qsizetype>::max();
    };
    static QString inPieces(const QString& text, const Pieces& pieces);
};

} // namespace mergedesk
