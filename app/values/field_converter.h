#pragma once

#include "values/batch.h"
#include "values/column_evidence.h"
#include "values/converter.h"
#include "values/number.h"

namespace mergedesk {

/// Brings one field's values into one column's type.
class FieldConverter {
public:
    /// `rules` apply to a field that is not typed. In `documents`, text is a JSON string rather than JSON to parse.
    /// Throws InvalidError for a bad format.
    FieldConverter(Conversion conversion, Field field, Zone& zone, FormatRules rules = {}, bool documents = false);

    /// Adds one cell to `out`. A value that does not fit becomes NULL, and the misfit's text then starts with
    /// the column and the value.
    Misfit convert(const Cell& cell, Batch& out);
    /// Whether convert() would add the cell as it is. It is a fast path, with false negatives but no false positives.
    bool passes(const Cell& cell);

    const Conversion& conversion() const { return m_conversion; }
    const Field& field() const { return m_field; }
    FieldFormat fieldFormat() const { return m_evidence.fieldFormat(); }
    /// A file's text values that were kept with spaces around them.
    std::int64_t paddedValues() const { return m_paddedValues; }

private:
    // `localized` says that a person may have written the value, so that local number and date formats apply.
    Misfit store(Cell cell, bool localized, std::string& out);
    Misfit toText(std::string_view text, bool localized, std::string& out);
    bool isCanonicalNumber(std::string_view text, bool localized);
    Misfit toNumber(std::string_view text, bool localized, std::string& out);
    Misfit toBoolean(std::string_view text, std::string& out);
    Misfit toMoment(Cell cell, bool localized, std::string& out);
    Misfit toBinary(std::string_view text, std::string& out);

    Conversion m_conversion;
    Field m_field;
    Zone* m_zone;
    /// For a zoned type, the session's zone is used where the job names none.
    std::optional<Zone> m_sessionZone;
    ColumnEvidence m_evidence;
    bool m_documents;
    std::optional<DateFormat> m_format;
    /// Any number with no more digits than this before its point is in range.
    std::size_t m_safeDigits = 0;
    /// Text up to this many bytes needs no more than a look at its ends.
    std::size_t m_safeBytes = 0;
    std::int64_t m_paddedValues = 0;
    Number m_number;
    std::string m_scratch;
};

} // namespace mergedesk
