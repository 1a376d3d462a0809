#pragma once

#include "sql/script_client.h"

#include <QTemporaryFile>

namespace mergedesk {

/// A script in the making. Its temporary tables and its data come before the transaction, whenever they are added, so
/// that nothing is locked while they load.
class ScriptText {
public:
    explicit ScriptText(const Dialect& dialect);

    const ScriptClient& client() const { return *m_client; }

    /// Has the script create a table, unless it does already.
    void create(const TempTable& table);
    /// A temporary table with a row's number and `moreColumns`.
    TempTable numbers(const QString& name, const std::vector<Column>& moreColumns = {});
    void load(const TempTable& table, const Batch& rows);

    // These add to the transaction.

    void add(const QString& text) { write(m_work, text); }
    void heading(const QString& text) { add(u'\n' + ScriptClient::comment(text)); }
    void run(const QString& sql) { add(m_client->statement(sql)); }
    void run(const QStringList& sqls) { add(m_client->statements(sqls)); }
    void stopIf(const QString& predicate, const QString& message) { add(m_client->stopIf(predicate, message)); }
    void fill(const TempTable& table, const QString& select);
    void clear(const TempTable& table) { run(QString("DELETE FROM " + table.name)); }
    /// Readies a filled table for joins, unless that is done.
    void analyse(const TempTable& table);

    /// Puts the parts together. The transaction must have been committed.
    void finish(const QStringList& notices, double lockTimeout, const SessionZone& zone,
                const std::function<void(const QByteArray&)>& out);

private:
    void write(QTemporaryFile& part, const QString& text);

    std::unique_ptr<ScriptClient> m_client;
    std::vector<TempTable> m_tables;
    QStringList m_analysed;
    QTemporaryFile m_data;
    QTemporaryFile m_work;
    bool m_ascii = true;
};

} // namespace mergedesk
