#pragma once

#include <QList>
#include <QString>

#include <optional>
#include <string_view>

// What becomes of a source row. Every strategy, the run and the script take the answer from here.

namespace mergedesk {

struct MergePlan;
struct PlannedColumn;

enum class RowAction : std::uint8_t {
    Insert,
    /// An insert that leaves its identity to the server.
    Generate,
    Update,
    Delete,
    Same,
    /// It differs from its target row, but a filter or a switch holds it back.
    Skip,
    /// It is new, but a filter or a switch holds it back.
    Pass,
    /// It is flagged as new, and is not.
    Exists,
    /// It is flagged as changed or deleted, and has no target row.
    Absent,
    /// Its target row does not hold what it expects.
    Conflict,
    /// The server has staged it, and one of its values may not fit.
    Doubtful,
};

using RowActions = QList<RowAction>;

/// The actions of the rows that stay in the changes table. Rows to delete move to the missing table.
inline const RowActions insertsAndUpdates{RowAction::Insert, RowAction::Generate, RowAction::Update};

/// As the changes table holds it.
std::string_view actionWord(RowAction action);
/// Throws InternalError for any other text.
RowAction actionOfWord(std::string_view text);
/// As SQL.
QString word(RowAction action);
/// As a bracketed list.
QString words(const RowActions& actions);

/// SQL for the action of the row called `source`. `unmatched` is a predicate: it has no row called `target`.
QString actionSql(const MergePlan& plan, const QString& unmatched);

/// The action of a row that has its whole key and is known to be new, or else known to differ from its target row.
/// Nothing where only the server can tell.
std::optional<RowAction> predictAction(const MergePlan& plan, bool isNew);

/// A predicate: the target's column does not hold the value that is expected of it.
QString conflictSql(const MergePlan& plan, const PlannedColumn& planned);

} // namespace mergedesk
