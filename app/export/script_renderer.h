#pragma once

#include "export/script_text.h"
#include "plan/program/program.h"

#include <map>

namespace mergedesk {

/// Prints the programs that diff/executor.h runs. A script has no variables, branches or loops, so it keeps its answers
/// in temporary tables, guards each statement with a predicate, and repeats a fixed number of times.
class ScriptRenderer {
public:
    explicit ScriptRenderer(ScriptText& script) : m_script(script) {}

    /// Has the script create the plan's temporary tables. Call it before any program for that plan.
    void addTable(const MergePlan& plan);
    /// Some of the plan's staged rows have failed or been skipped at the time of the export, and are not to be listed.
    void noteInertRows(const MergePlan& plan) { m_tables.at(&plan).hasInertRows = true; }
    /// Throws GuardError for a guard that is known to stop the merge.
    void print(const Program& program);
    /// Shows how many rows were written.
    void printCounts(const MergePlan& plan);

private:
    struct TableState {
        /// The rows that will not be written, each with its reason, or with NULL if it is only skipped.
        TempTable faults;
        bool hasInertRows = false;
        bool copiesAreFresh = false;
    };

    void print(const op::Heading& heading, const MergePlan& /*plan*/) { m_script.heading(heading.text); }
    void print(const op::Run& run, const MergePlan& /*plan*/) { m_script.run(run.statements); }
    void print(const op::Analyse& analyse, const MergePlan& /*plan*/) { m_script.analyse(*analyse.table); }
    void print(const op::Classify& classify, const MergePlan& plan);
    void print(const op::FindDeletes& find, const MergePlan& /*plan*/) { m_script.run(find.sql); }
    void print(const op::Record& /*record*/, const MergePlan& /*plan*/) {}
    void print(const op::KeepWrites& keep, const MergePlan& /*plan*/) { m_script.run(keep.sql({})); }
    void print(const op::Reject& reject, const MergePlan& plan);
    void print(const op::RejectSwaps& /*swaps*/, const MergePlan& /*plan*/) {}
    void print(const op::AbortIf& abort, const MergePlan& plan);
    void print(const op::Repeat& repeat, const MergePlan& plan);
    void print(const op::EndChecks& end, const MergePlan& plan);
    void print(const op::Write& write, const MergePlan& plan);
    void print(const op::Apply& apply, const MergePlan& plan);

    void printCounted(const op::Write& write, const MergePlan& plan);
    void printLevels(const op::Write& write, const MergePlan& plan, const TempTable& pending);
    void refreshCopies(const MergePlan& plan);
    /// A temporary table of numbers, emptied.
    TempTable scratch(const QString& name, const std::vector<Column>& moreColumns = {});
    void addTo(const TempTable& sum, const QString& select, bool negative);
    QString sumOf(const TempTable& numbers) const;
    RowChoice rowsIn(const TempTable& numbers) const;
    void stopIf(const QStringList& predicates, const QString& message);

    ScriptText& m_script;
    std::map<const MergePlan*, TableState> m_tables;
    /// Predicates that must hold for the operations being printed to have any effect.
    QStringList m_onlyIf;
    /// No more passes follow, so a row that is rejected now may leave others unchecked.
    bool m_lastPass = false;
};

} // namespace mergedesk
