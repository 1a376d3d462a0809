#pragma once

#include "values/batch.h"
#include "values/field_format.h"

// What the readers and the writer of a failed-rows file agree on.
namespace mergedesk {

/// The first two fields of a failed-rows file. The first one makes it recognisable.
constexpr std::string_view reasonField = "mergedesk_reason";
constexpr std::string_view formatsField = "mergedesk_spelling";

QString formatsText(const QMap<QString, FieldFormat>& fieldFormats);
/// Throws Error for text that formatsText() did not make.
QMap<QString, FieldFormat> readFormats(std::string_view text);

/// Whether a spreadsheet would take the text for a formula, once any apostrophes before it are gone. Such text is
/// written with one more apostrophe, which can be taken off again without doubt.
bool needsApostrophe(std::string_view text);

// A row that does not fit its source's fields still keeps all that it had, so that it can be fixed:
// - A short CSV row ends in Absent cells.
// - A long one's last cell is a Literal: a JSON array of that cell and the surplus ones.
// - A line that could not be parsed is the first cell, as a Literal with its line break. The rest are Absent.

inline bool isBrokenLine(Cell cell)
{
    return cell.state == Cell::Literal && cell.text.ends_with('\n');
}

inline std::string_view brokenLineText(Cell cell)
{
    return cell.text.substr(0, cell.text.size() - 1);
}

void addBrokenLine(std::string_view line, Batch& rows);

} // namespace mergedesk
