#include "source/row_converter.h"

#include "values/ascii.h"
#include "values/error.h"
#include "values/field_converter.h"

namespace mergedesk {
namespace {

/// Visits a field's text values, which may be in a local format, until `visit` returns false.
void visitField(const Source& source, int field, const std::function<bool(std::string_view)>& visit)
{
    const std::unique_ptr<Source> ahead = source.reopen();
    for (SourceBatch batch; ahead && ahead->read(batch);) {
        std::vector<bool> faulty(batch.rows.rows());
        for (const Fault& fault : batch.faults)
            faulty[fault.row] = faulty[fault.row] || fault.field < 0 || fault.field == field;
        for (std::size_t row = 0; row < faulty.size(); ++row) {
            const Cell cell = batch.rows.at(row, field);
            if (!faulty[row] && cell.state == Cell::Given && !visit(trimmed(cell.text)))
                return;
        }
    }
}

} // namespace

struct RowConverter::State {
    Zone zone;
    SourceLayout layout;
    std::vector<FieldConverter> converters;
};

RowConverter::RowConverter(const Source& source, std::vector<Conversion> conversions, const QString& timeZone)
    : m_state(std::make_unique<State>(State{Zone(timeZone), {}, {}}))
{
    const FileSettings settings = source.recognised();
    SourceLayout& layout = m_state->layout = {settings.format, settings.separator, source.fieldFormats()};
    for (Conversion& conversion : conversions) {
        const Field& field = source.fields().at(conversion.field);
        FormatRules rules;
        rules.known = layout.fieldFormats.value(field.name);
        if (!settings.decimal.isEmpty())
            rules.known.decimal = settings.decimal.front().toLatin1();
        rules.pointIsUsual = layout.hasDocuments() || settings.separator == u",";
        rules.lookAhead = [&source, index = conversion.field](const auto& visit) { visitField(source, index, visit); };
        m_state->converters.emplace_back(std::move(conversion), field, m_state->zone, rules, layout.hasDocuments());
    }
}

RowConverter::~RowConverter() = default;

void RowConverter::convert(const Batch& in, std::size_t row, Batch& out, std::vector<ConversionFault>& faults)
{
    // Most cells go in as they are, and those that lie side by side in one copy.
    std::size_t first = 0;
    std::size_t end = 0;
    const auto copyPassed = [&] {
        if (first < end)
            out.addCells(in, row, first, end - first);
        first = end;
    };
    std::size_t index = 0;
    for (FieldConverter& converter : m_state->converters) {
        const std::size_t field = converter.conversion().field;
        const Cell cell = in.at(row, field);
        const bool passes = converter.passes(cell);
        if (passes && cell.state != Cell::Literal) {
            if (field != end) {
                copyPassed();
                first = field;
            }
            end = field + 1;
        } else {
            copyPassed();
            if (passes)
                out.add(cell.text);
            else if (const Misfit misfit = converter.convert(cell, out))
                faults.push_back({index, {misfit.code, misfit.text, {converter.conversion().column}, misfit.remedy}});
        }
        ++index;
    }
    copyPassed();
}

QStringList RowConverter::notices() const
{
    QStringList counts;
    for (const FieldConverter& converter : m_state->converters) {
        if (converter.paddedValues() > 0)
            counts << converter.conversion().column + QStringLiteral(" (") + QString::number(converter.paddedValues()) +
                          u')';
    }
    counts.removeDuplicates();
    if (counts.isEmpty())
        return {};
    return {withAdvice(Tr::tr("Values that keep the spaces around them: %1.").arg(counts.join(u", ")), Remedy::Trim)};
}

SourceLayout RowConverter::layout() const
{
    SourceLayout layout = m_state->layout;
    for (const FieldConverter& converter : m_state->converters) {
        const FieldFormat found = converter.fieldFormat();
        if (found.decimal != 0)
            layout.fieldFormats[converter.field().name].decimal = found.decimal;
        if (found.order != DateOrder::Unknown)
            layout.fieldFormats[converter.field().name].order = found.order;
    }
    return layout;
}

} // namespace mergedesk
