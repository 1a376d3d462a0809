#include "sql/layout.h"
#include "sql/sqlserver/sqlserver_dialect.h"

#include <QRegularExpression>

namespace mergedesk {
namespace {

/// The job's hints, written with or without their WITH (…).
QStringList tableHints(const QString& hints)
{
    static const QRegularExpression whole(R"(\A(?:WITH\s*)?\((.*)\)\z)",
                                          QRegularExpression::CaseInsensitiveOption |
                                              QRegularExpression::DotMatchesEverythingOption);
    return hints.isEmpty() ? QStringList() : QStringList(QString(hints).replace(whole, "\\1"));
}

QString withHints(const QStringList& hints)
{
    return hints.isEmpty() ? QString() : " WITH (" + hints.join(u", ") + u')';
}

class SqlServerWrites final : public SqlWrites {
public:
    using SqlWrites::SqlWrites;

    QString merge(const Write& write) const override
    {
        // Without HOLDLOCK, two sessions can both find a key missing and both insert it.
        Write locking = write;
        if (!write.hints.contains(u"HOLDLOCK", Qt::CaseInsensitive))
            locking.hints = (QStringList("HOLDLOCK") + tableHints(write.hints)).join(u", ");
        return SqlWrites::merge(locking) + u';';
    }

    QString update(const Write& write) const override
    {
        return "UPDATE target\nSET" + layout::lines(assignments(write), 1) + joined(write);
    }

    QString insert(const Write& write) const override
    {
        // NEXT VALUE FOR cannot stand beside ORDER BY.
        Write unordered = write;
        for (const Assignment& assignment : write.values) {
            if (assignment.value.contains(u"NEXT VALUE FOR", Qt::CaseInsensitive))
                unordered.order.clear();
        }
        if (write.returning.isEmpty())
            return SqlWrites::insert(unordered);
        return "INSERT INTO " + writeTarget(write) + insertRows(unordered);
    }

    /// With a trigger, OUTPUT cannot go to the client.
    bool returnsInserts(const Table& table) const override { return !table.hasTriggers && !table.isView; }

    QString remove(const Write& write) const override { return "DELETE target" + joined(write); }

    QStringList allowIdentity(const Table& table, bool allow) const override
    {
        return {"SET IDENTITY_INSERT " + dialect.qualified(table.name) + (allow ? " ON" : " OFF")};
    }

private:
    QString writeTarget(const Write& write) const override
    {
        return dialect.qualified(write.table->name) + withHints(tableHints(write.hints));
    }

    QString insertOption(const Write& write) const override
    {
        return write.returning.isEmpty() ? QString() : "OUTPUT inserted." + dialect.quote(write.returning);
    }

    /// The FROM and WHERE clauses of an UPDATE or DELETE.
    QString joined(const Write& write) const
    {
        return "\nFROM " + dialect.locks().targetRead(*write.table, false) + withHints(tableHints(write.hints)) +
               "\nJOIN " + dialect.aliased(write.source, "source") + layout::newLine(1) + "ON " +
               layout::allOf(write.match, 1) + layout::where(write.updateWhen);
    }
};

} // namespace

std::unique_ptr<SqlWrites> sqlServerWrites(const Dialect& dialect)
{
    return std::make_unique<SqlServerWrites>(dialect);
}

} // namespace mergedesk
