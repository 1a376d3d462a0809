#pragma once

#include "plan/sql/sql_text.h"

// The statements that change the target. The preview shows these very texts.
namespace mergedesk {

struct WriteStatement {
    enum Kind : std::uint8_t { Delete, Merge, Update, Insert, Generate, Template };
    Kind kind = Merge;
    /// For a Template.
    QString name;
    /// For an Update: as Write::fromTarget.
    bool fromTarget = false;
    /// For an Insert or a Generate: as Write::returning.
    QString returning;

    /// The actions of the rows of the changes table that it writes.
    RowActions actions() const;
};

/// The updates and inserts, in their order. Deletes go before them.
std::vector<WriteStatement> writesOf(const MergePlan& plan);

/// The parts from which a dialect or a template makes the statement.
Write writeParts(const MergePlan& plan, WriteStatement::Kind kind, const RowChoice& rows = {});
QString writeSql(const MergePlan& plan, const WriteStatement& statement, const RowChoice& rows = {});

/// An INSTEAD OF trigger reports the rows that it was given, whatever it did with them. This counts those that the
/// statement did not leave as it should. Empty where there is no such trigger, or no way to tell.
QString countDivertedSql(const MergePlan& plan, const WriteStatement& statement, const RowChoice& rows = {});

/// Counts the rows that the statement is to write.
QString countDueSql(const MergePlan& plan, const WriteStatement& statement);

/// Counts the rows whose update must start from the target. Empty where none can.
QString countMovingSql(const MergePlan& plan, const RowChoice& rows);

/// Switches explicit identity values on before a statement that may write them, or off after it.
QStringList allowIdentitySql(const MergePlan& plan, WriteStatement::Kind kind, bool allow);
/// The columns with a sequence that rows with these actions give values of their own.
std::vector<Column> sequencesPassed(const MergePlan& plan, const RowActions& actions);
/// Moves those sequences past the values.
QStringList advanceSequencesSql(const MergePlan& plan, const RowActions& actions);

/// Why the server would refuse the statement whatever its rows. Empty where it would not.
QString refusalOf(const MergePlan& plan, WriteStatement::Kind kind);

/// Every statement that touches the target, as a script.
QString previewSql(const MergePlan& plan);

/// The statement with a closing semicolon.
QString terminated(const QString& statement);

} // namespace mergedesk
