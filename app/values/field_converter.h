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
    FieldConverter(Conversion conversion, Field field, Zone& zone, SpellingRules rules = {}, bool documents = false);

    /// Adds one cell to `out`. A value that does not fit becomes NULL, and the reason is returned.
    QString convert(const Cell& cell, Batch& out);
    /// Whether convert() would add the cell as it is. It is quick, and may say no where that is so all the same.
    bool passes(const Cell& cell);

    const Conversion& conversion() const { return m_conversion; }
    const Field& field() const { return m_field; }
    Spelling spelling() const { return m_evidence.spelling(); }
    /// A file's text values that were kept with spaces around them.
    std::int64_t paddedValues() const { return m_paddedValues; }

private:
    // `spelt` says that a person may have written the value, so that local spellings apply.
    QString store(Cell cell, bool spelt, std::string& out);
    QString toText(std::string_view text, bool spelt, std::string& out);
    bool isCanonicalNumber(std::string_view text, bool spelt);
    QString toNumber(std::string_view text, bool spelt, std::string& out);
    QString toBoolean(std::string_view text, std::string& out);
    QString toMoment(Cell cell, bool spelt, std::string& out);
    QString toBinary(std::string_view text, std::string& out);

    Conversion m_conversion;
    Field m_field;
    Zone* m_zone;
    /// Takes the place of a job's zone that is not named, for a zoned type.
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
