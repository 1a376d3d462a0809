#pragma once

#include "plan/bind/sql_statement.h"
#include "results/json_object.h"
#include "run/step_run.h"

namespace mergedesk {

/// Runs the job's own statements, once or once per source row.
class ExecuteStep final : public SimpleStep {
public:
    using SimpleStep::SimpleStep;

    Session* writesTo() const override { return m_session; }
    void run() override;

    /// Where set, a dry run gives it each statement that the real run would execute, and whether that one commits.
    std::function<void(const QString& sql, bool commits)> transcribe;

private:
    /// A source row's statements, with its values in them.
    struct BoundRow {
        std::int64_t number = 0;
        std::size_t place = 0;
        QStringList sql;
    };

    void plan() override;
    bool skipsStatements() const { return context.options.dryRun && !transcribe; }
    void runOnce();
    void runPerRow();
    std::optional<BoundRow> bind(const Batch& rows, std::size_t place, std::int64_t number);
    /// Runs the rows' statements, all or none, and returns each statement's count for each row.
    std::optional<Diagnostic> tryRows(std::span<const BoundRow> rows, std::vector<std::int64_t>& counts);
    void runRows(std::span<const BoundRow> rows, const Batch& source);
    std::int64_t execute(std::size_t statement, const QString& text);
    /// Runs a statement that may end the transaction from inside a procedure, and finds out whether it did.
    std::int64_t call(const QString& text);
    bool commitsItself(std::size_t statement) const;
    void writeOutput(std::size_t statement, std::int64_t rows, const Batch* source, std::size_t place);

    ReplayMemory& m_memory = context.memories[index];
    Session* m_session = nullptr;
    std::vector<SqlStatement> m_statements;
    /// For each statement, the index of each field that it reads, or -1 for one that no document has.
    std::vector<std::vector<int>> m_fields;
    std::optional<JsonObject> m_original;
};

} // namespace mergedesk
