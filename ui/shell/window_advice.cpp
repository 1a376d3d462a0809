#include "shell/window_advice.h"

#include "values/error.h"

namespace mergedesk {

QString windowAdvice(Remedy remedy)
{
    switch (remedy) {
    case Remedy::RouteFailedRows:
        return Tr::tr("Fix them, or exclude them to write the valid rows.");
    case Remedy::UndoConflicts:
        return Tr::tr("Exclude them, or choose in History to overwrite them.");
    case Remedy::LockTimeout:
        return Tr::tr("Job settings > Wait for locks limits each wait, and Options > Retries tries again.");
    case Remedy::AutoCommit:
        return Tr::tr("Select Options > Commit after each statement on that step.");
    case Remedy::AllowNoRollback:
        return Tr::tr("Select Options > Accept a table that cannot roll back.");
    case Remedy::Method:
        return Tr::tr("Choose another under Options > Method.");
    case Remedy::NoContinueOnError:
        return Tr::tr("Clear Options > If this step fails, undo it alone and go on.");
    case Remedy::NoCommitSize:
        return Tr::tr("Clear Options > Automatic batch size and Commit every.");
    case Remedy::Key:
        return Tr::tr("Select the columns to match rows on under Key in the mapping.");
    case Remedy::KeyExpression:
        return Tr::tr("Give the key an SQL expression that produces the table's format.");
    case Remedy::NullKey:
        return Tr::tr("To accept a NULL key, change Matching > The whole key is NULL.");
    case Remedy::OrderBy:
        return Tr::tr("Set Matching > In the order of to fields that put the rows in order.");
    case Remedy::MultipleMatches:
        return Tr::tr("To update them all, change Matching > Several target rows match.");
    case Remedy::IdentityInsert:
        return Tr::tr("To keep them, change Options > Identity values.");
    case Remedy::NoColumnInsert:
        return Tr::tr("Clear Insert for it; the column may be listed a second time for new rows.");
    case Remedy::NoInsert:
        return Tr::tr("Map one, or clear Insert.");
    case Remedy::NoDelete:
        return Tr::tr("Fix the row, or clear Delete missing.");
    case Remedy::DeleteScope:
        return Tr::tr("Say which rows the slice covers under Actions > Only where.");
    case Remedy::DeleteMarks:
        return Tr::tr("Check the values under Actions > Mark them instead.");
    case Remedy::MaxPercent:
        return Tr::tr("Check the source, or raise Actions > Stop above.");
    case Remedy::Cascade:
        return Tr::tr("To allow that, select Actions > Let foreign keys delete or change further rows.");
    case Remedy::Connection:
        return Tr::tr("Choose a connection.");
    case Remedy::Source:
        return Tr::tr("Choose a file, a table or a query.");
    case Remedy::Target:
        return Tr::tr("Choose a table, or else Options > Table from field.");
    case Remedy::Statements:
        return Tr::tr("Add one.");
    case Remedy::CompareSettings:
    case Remedy::LookupSettings:
        return {}; // The text itself names the controls.
    case Remedy::LookupCondition:
        return Tr::tr("Add a line under Find the row where.");
    case Remedy::ParameterDefault:
        return Tr::tr("Give it a default under Job settings for that case.");
    case Remedy::HeaderRow:
        return Tr::tr("Set Source > Header row to choose another.");
    case Remedy::MapFields:
        return Tr::tr("Map its fields by hand. If it is no header, set Source > Header row to None and map column1, "
                      "column2 and so on.");
    case Remedy::TotalRow:
        return Tr::tr("Say what it is under Source > A closing total.");
    case Remedy::Sheet:
        return Tr::tr("Set Source > Sheet to choose another.");
    case Remedy::Path:
        return Tr::tr("Set Source > Records at to say where the records are.");
    case Remedy::Encoding:
        return Tr::tr("Set Source > Encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.");
    case Remedy::DecimalMark:
        return Tr::tr(R"(Set Source > Decimal mark to "." or ",".)");
    case Remedy::Trim:
        return Tr::tr("Select Source > Trim spaces around values to remove those spaces.");
    case Remedy::DateFormat:
        return Tr::tr("Set the date format in the column's settings.");
    case Remedy::TimeZone:
        return Tr::tr("Set Job settings > Time zone to the zone of its times.");
    case Remedy::CommitSize:
        return Tr::tr("Set Options > Commit every, or select Options > Automatic batch size.");
    case Remedy::Throttle:
        return Tr::tr("Check Options > Throttle connection and Throttle query.");
    case Remedy::None:
    case Remedy::KeySource:
        break;
    }
    return jobAdvice(remedy);
}

} // namespace mergedesk
