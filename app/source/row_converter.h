#pragma once

#include "source/source.h"
#include "values/converter.h"

namespace mergedesk {

struct ConversionFault {
    /// Index into the conversions.
    std::size_t conversion = 0;
    /// Its text names the column, the value and the rule.
    Diagnostic diagnostic;
};

/// Brings a source's rows into the columns' types.
class RowConverter {
public:
    /// The source must outlive it. `timeZone` is the job's setting. Throws InvalidError for an unknown zone or a bad
    /// format.
    RowConverter(const Source& source, std::vector<Conversion> conversions, const QString& timeZone);
    ~RowConverter();

    /// Adds one cell per conversion to `out`, in its kind's form. A value that does not fit becomes NULL and a fault;
    /// an absent one stays absent. Throws Error where a column's values leave their decimal mark or date order
    /// ambiguous.
    void convert(const Batch& in, std::size_t row, Batch& out, std::vector<ConversionFault>& faults);
    /// Complete once every row is converted.
    QStringList notices() const;
    /// The source's layout, with the decimal marks and date orders inferred so far.
    SourceLayout layout() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace mergedesk
