#pragma once

#include "plan/bind/user_sql.h"

namespace mergedesk {

/// One statement of an execute step.
class SqlStatement {
public:
    /// Throws InvalidError for a query, and for a statement that starts or ends a transaction.
    SqlStatement(const QString& text, const Dialect& dialect, const Parameters& parameters);

    /// It creates, changes or drops something, which ends the transaction on some servers.
    bool isDdl() const { return m_ddl; }
    /// It may run other statements, as CALL does.
    bool isCall() const { return m_call; }
    /// The $fields that it reads.
    QStringList fields() const;
    /// With its $fields as they are written.
    QString text() const { return m_sql.text(); }
    /// With the SQL for the n-th of fields() in its place.
    QString bound(const std::function<QString(qsizetype)>& valueOf) const;

private:
    UserSql m_sql;
    bool m_ddl = false;
    bool m_call = false;
};

/// Whether a step has a statement that may create or change a table. It needs no dialect.
bool mayChangeTables(const Step& step);

} // namespace mergedesk
