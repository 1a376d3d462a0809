#include "values/remedy.h"

#include "values/error.h"

#include <atomic>

namespace mergedesk {
namespace {

std::atomic<Adviser> frontAdviser = jobAdvice;

} // namespace

QString jobAdvice(Remedy remedy)
{
    switch (remedy) {
    case Remedy::None:
        break;
    case Remedy::RouteFailedRows:
        return Tr::tr(R"(Fix them, or set "onError" to "route" to write the valid rows.)");
    case Remedy::UndoConflicts:
        return Tr::tr("An undo can skip conflicts, or overwrite them.");
    case Remedy::LockTimeout:
        return Tr::tr(R"("lockTimeout" limits each wait for a lock, and "retries" tries again.)");
    case Remedy::AutoCommit:
        return Tr::tr(R"(Set "autoCommit" on that step.)");
    case Remedy::AllowNoRollback:
        return Tr::tr(R"(Set "allowNoRollback" on the target to accept that.)");
    case Remedy::Method:
        return Tr::tr(R"(Set "method" to "statements", or remove it.)");
    case Remedy::NoContinueOnError:
        return Tr::tr(R"(Remove "continueOnError".)");
    case Remedy::NoCommitSize:
        return Tr::tr(R"(Remove "commitSize".)");
    case Remedy::Key:
        return Tr::tr(R"(Name the columns to match rows on in "key".)");
    case Remedy::KeySource:
        return Tr::tr("Map a field onto it, or choose another key.");
    case Remedy::KeyExpression:
        return Tr::tr(R"(Give the key an "expression" that produces the table's format.)");
    case Remedy::NullKey:
        return Tr::tr(R"(To accept a NULL key, set "nullKey" to "insert" or "match".)");
    case Remedy::OrderBy:
        return Tr::tr(R"(Set "orderBy" to fields that put the rows in order.)");
    case Remedy::MultipleMatches:
        return Tr::tr(R"(Set "multipleMatches" to "all" to update them all.)");
    case Remedy::IdentityInsert:
        return Tr::tr(R"(Set "identityInsert" to keep them.)");
    case Remedy::NoColumnInsert:
        return Tr::tr(R"(Set "insert" to false for it; the column may be listed a second time for new rows.)");
    case Remedy::NoInsert:
        return Tr::tr(R"(Map one, or switch "insert" off.)");
    case Remedy::NoDelete:
        return Tr::tr(R"(Fix the row, or switch "delete" off.)");
    case Remedy::DeleteScope:
        return Tr::tr(R"(Give "delete" its own "where" to say which rows the slice covers.)");
    case Remedy::DeleteMarks:
        return Tr::tr(R"(Check the values in "set".)");
    case Remedy::MaxPercent:
        return Tr::tr(R"(Check the source, or raise "maxPercent".)");
    case Remedy::Cascade:
        return Tr::tr(R"(Set "cascade" to true in "delete" to allow that.)");
    case Remedy::Connection:
        return Tr::tr(R"(Name one in "connection".)");
    case Remedy::Source:
        return Tr::tr(R"(Give exactly one of "file", "table" and "query".)");
    case Remedy::Target:
        return Tr::tr(R"(Give exactly one of "table" and "tableFrom".)");
    case Remedy::Statements:
        return Tr::tr(R"(List them in "statements".)");
    case Remedy::CompareSettings:
        return Tr::tr(R"(Set "key" and "output".)");
    case Remedy::LookupSettings:
        return Tr::tr(R"(Set "lookups" and "output".)");
    case Remedy::LookupCondition:
        return Tr::tr(R"(Add one to "on".)");
    case Remedy::ParameterDefault:
        return Tr::tr(R"(Give it a "default" for that case.)");
    case Remedy::HeaderRow:
        return Tr::tr("Set headerRow to choose another.");
    case Remedy::MapFields:
        return Tr::tr(
            "Map its fields by hand. If it is no header, set headerRow to 0 and map column1, column2 and so on.");
    case Remedy::TotalRow:
        return Tr::tr(R"(Set totalRow to "skip" to exclude it, or to "keep" if it is data.)");
    case Remedy::Sheet:
        return Tr::tr("Set sheet to choose another.");
    case Remedy::Path:
        return Tr::tr("Set the source's path to say where the records are.");
    case Remedy::Encoding:
        return Tr::tr("Set the source's encoding to the one that it was saved in, such as windows-1252 or UTF-16LE.");
    case Remedy::DecimalMark:
        return Tr::tr(R"(Set the source's decimal to "." or ",".)");
    case Remedy::Trim:
        return Tr::tr("Set the source's trim to remove those spaces.");
    case Remedy::DateFormat:
        return Tr::tr("Set the column's format.");
    case Remedy::TimeZone:
        return Tr::tr("Set the job's timeZone to the zone of its times.");
    case Remedy::CommitSize:
        return Tr::tr(R"(Set "commitSize" to "auto" or to a number of rows.)");
    case Remedy::Throttle:
        return Tr::tr(R"(Check "connection" and "query" in "throttle".)");
    }
    return {};
}

void useAdviser(Adviser adviser)
{
    frontAdviser = adviser;
}

QString withAdvice(const QString& text, Remedy remedy)
{
    return remedy == Remedy::None ? text : joinSentences({text, frontAdviser.load()(remedy)});
}

QString joinSentences(const QStringList& texts)
{
    QString joined;
    for (const QString& text : texts) {
        if (!joined.isEmpty() && !text.isEmpty())
            joined += joined.endsWith(u'.') || joined.endsWith(u'?') ? u" "_s : u". "_s;
        joined += text;
    }
    return joined;
}

} // namespace mergedesk
