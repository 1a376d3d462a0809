#pragma once

#include "plan/bind/preview.h"
#include "plan/sql/action.h"
#include "values/converter.h"
#include "values/error.h"

#include <algorithm>
#include <optional>

namespace mergedesk {

/// A source field as the staging table holds it.
struct StagedField {
    /// Named after the field, with the type and collation of the column that it goes to.
    Column column;
    Conversion conversion;
    /// Rows are matched on it.
    bool key = false;
    /// It is matched with a NOT NULL column, so a NULL in it can match no row.
    bool required = false;
    /// As a key, it may be absent, since the server will number the row.
    bool generated = false;
    /// A NULL in it leaves its column alone.
    bool keepsOnNull = false;
    /// Its position, from 1, in bookkeeping::marks, which lists the fields that a row has. 0 where every row has it.
    int mark = 0;
};

/// A value that is written or compared.
struct Operand {
    QString sql;
    /// Index of the staged field that it is, or -1.
    int staged = -1;
    /// A predicate: the row does not give it, so the column is left alone. Empty where it always does.
    QString absent;
    /// Indexes of the staged fields that an expression reads.
    std::vector<int> reads;
    bool expression = false;
    bool readsTarget = false;
    bool readsClock = false;
    bool drawsSequence = false;
    bool neverNull = false;

    bool isConstant() const { return staged < 0 && !expression; }
    bool readsSource() const { return staged >= 0 || !reads.empty(); }
};

/// What the step does with one column of the target.
struct PlannedColumn {
    Column column;
    std::optional<Operand> insert;
    std::optional<Operand> update;
    std::vector<Operand> compared;
    std::optional<Operand> expected;
    /// What it is matched with by "=".
    std::optional<Operand> key;

    /// The column of the changes table that holds its value after the write. Empty where nothing needs that.
    QString endName;
    /// Classification computes the value in `endName`; otherwise it is a staged field's.
    bool derived = false;
    /// `endName` holds the value of a new row only. An updated row keeps the target's.
    bool keptByUpdate = false;
    /// The column of the missing table that holds its value, where one does.
    QString missingName;

    bool mapped() const { return insert || update || key; }
    bool hasExpression() const { return (insert && insert->expression) || (update && update->expression); }
};

/// One condition of the match between a source row and a target row.
struct MatchTerm {
    QString sql;
    /// Indexes of the target columns that it reads.
    std::vector<std::size_t> columns;
    /// What it reads of the source row, under the column's collation.
    std::vector<Operand> operands;
    bool equality = false;
    bool nullSafe = false;
};

/// What the staging table says to do with a row.
enum class RowState : std::int8_t {
    /// As Delete, for a row that an earlier one of the source would have inserted, so its target row need not be there.
    DeleteIfThere = -2,
    /// As Insert, for a row whose target row an earlier one of the source deletes.
    Reinsert,
    Merge,
    Insert,
    Update,
    Delete,
    /// Not to be written. It still counts as a duplicate of other rows, and keeps its target row from being missing.
    Inert,
    /// As Inert, but excluded from the search for duplicates.
    Excluded,
};

/// A merge step checked against its table, from which every statement is rendered.
struct MergePlan {
    std::shared_ptr<const Dialect> dialect;
    Step step;
    Table table;
    std::vector<Field> fields;
    QStringList notices;
    Diagnostics problems;

    std::vector<ColumnMapping> mapping;
    std::vector<StagedField> staged;
    /// An undo expects a value of every column. Those fields have a table of their own, to keep each narrow enough.
    std::vector<StagedField> expectedFields;
    /// One per column of the table.
    std::vector<PlannedColumn> columns;
    std::vector<MatchTerm> match;
    /// The target columns that the match reads. Rows that agree in them match the same source rows.
    std::vector<std::size_t> locator;
    /// A unique index rules out a second match.
    bool matchesOneRow = false;
    /// A unique index rules out a second match at least for a key without a NULL in it.
    bool keyIsUnique = false;
    /// A predicate: the source row's whole key is NULL, and so matches nothing. Empty where that is never so.
    QString keyIsNull;

    QString insertFilter;
    QString updateFilter;
    QString deleteScope;
    /// The assignments of a soft delete, which replace deleting a missing row.
    std::vector<Assignment> marks;
    /// A predicate: the target row has not been soft-deleted yet.
    QString unmarked;
    /// ORDER BY terms that put duplicates in order, the winner first.
    QStringList duplicateOrder;
    int flagField = -1;
    /// Indexes of the identity columns that are written. Only PostgreSQL allows several.
    std::vector<std::size_t> identities;
    bool usesMerge = false;
    /// The job allows cascades, and one could reach this table. Every source row is then staged, so that a cascade
    /// which takes its target row is noticed.
    bool fearsCascades = false;
    QString hints;
    /// The SQL of the job's own templates by name, with parameters filled in.
    QMap<QString, QString> templates;

    /// Ends the names of its temporary tables, to keep them apart from other plans'.
    QString suffix;
    /// Every source row, converted.
    TempTable stage;
    /// Each source row's `expectedFields`.
    TempTable expected;
    /// The rows to write, with the values that they will leave in the table.
    TempTable changes;
    /// The target rows to delete. Those that the source lacks have negative row numbers.
    TempTable missing;
    /// The keys of the target rows that the sieve did not find in the source.
    TempTable candidates;
    /// The numbers of failed and skipped rows, which are to be deleted from the changes and missing tables.
    TempTable rejected;
    /// The numbers of the rows to compare again, whose target rows may have changed since the diff.
    TempTable stale;
    /// Copies, for a server that cannot open a temporary table twice in one statement. Otherwise the same tables.
    TempTable changesAgain;
    TempTable missingAgain;

    bool inserts() const { return step.insert.enabled; }
    bool setsAnyColumn() const;
    bool updates() const { return step.update.enabled && setsAnyColumn(); }
    /// Some inserted rows leave their identity to the server while others bring their own.
    bool generates() const;
    bool insertsNullKeys() const { return step.nullKey == NullKey::Insert && !keyIsNull.isEmpty(); }
    bool deletes() const { return step.remove.enabled || step.operation; }
    /// Its deletes are not soft ones.
    bool removesRows() const { return deletes() && marks.empty(); }
    /// A flag, or a value that the target is expected to hold, can fail a row.
    bool actionsMayFail() const;
    /// Every row that is new or differs is inserted or updated.
    bool writesEveryChange() const
    {
        return inserts() && updates() && insertFilter.isEmpty() && updateFilter.isEmpty() && !actionsMayFail();
    }
    /// Source rows with one key are combined into what they would leave if they were applied in order.
    bool combinesRows() const;
    /// Every term of the match is "=".
    bool matchesByEquality() const { return std::ranges::all_of(match, &MatchTerm::equality); }
    QStringList locatorNames() const;
    bool inLocator(std::size_t column) const { return std::ranges::find(locator, column) != locator.end(); }
    /// The term is "=", and a new row is inserted with the very value that it is matched with.
    bool insertsKeyOf(const MatchTerm& term) const;
    /// Every new row matches its source row.
    bool findsInsertsByMatch() const;
    /// Other writers are kept out from before the diff until the commit.
    bool locksTable() const;
    /// No unique index would keep another session from inserting the key of some new row.
    bool mayRepeatNewKeys() const;
    /// Describes the match to the dialect, which shapes joins to suit it.
    JoinKey joinKey() const;
    /// A source row may match several target rows, and must then fail.
    bool mayMatchTooMany() const { return !(matchesOneRow && keyIsUnique) && !step.updateAllMatches; }
    /// One source row may stand for several target rows.
    bool hasCopies() const { return step.updateAllMatches && !matchesOneRow; }
    bool isSelf(const ForeignKey& key) const { return key.child == key.parent; }
    bool refersToItself() const;
    const PlannedColumn& column(const QString& name) const;
    /// The temporary tables that a run must create.
    std::vector<const TempTable*> tempTables() const;
};

/// What is wrong is in the plan's problems; only a plan without any can be rendered.
MergePlan planMerge(const Step& step, const PlanInput& input);

/// The columns that temporary tables have besides the user's.
namespace bookkeeping {
inline const QString row = u"mergedesk_row"_s;
inline const QString state = u"mergedesk_state"_s;
inline const QString marks = u"mergedesk_given"_s;
inline const QString action = u"mergedesk_action"_s;
inline const QString copy = u"mergedesk_copy"_s;

inline QString locator(std::size_t column)
{
    return "mergedesk_key_" + QString::number(column + 1);
}
} // namespace bookkeeping

} // namespace mergedesk
