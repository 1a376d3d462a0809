#include "values/column_evidence.h"

#include "values/batch.h"
#include "values/error.h"
#include "values/names.h"
#include "values/number.h"

namespace mergedesk {
namespace {

void keepFirst(QString& example, std::string_view text)
{
    if (example.isEmpty())
        example = quotedValue(toQString(text));
}

[[noreturn]] void refuseAmbiguous(const QString& column, const QString& text, Remedy remedy)
{
    throw Error({ErrorCode::AmbiguousValue, text, {column}, remedy});
}

/// A format for a message to propose, with the separator that the date has.
QString formatLike(std::string_view date, QString format)
{
    const std::size_t separator = date.find_first_of("/.-");
    return separator == std::string_view::npos ? format : format.replace(u'/', QLatin1Char(date[separator]));
}

} // namespace

ColumnEvidence::ColumnEvidence(QString column, FormatRules rules)
    : m_column(std::move(column)), m_rules(std::move(rules)), m_pointIsSafe(m_rules.known.decimal == '.')
{
}

ColumnEvidence::Marks ColumnEvidence::marksOf(std::string_view text)
{
    std::string_view currency;
    const bool point = normalizeNumber(text, '.', m_withPoint, currency);
    const bool comma = normalizeNumber(text, ',', m_withComma, currency);
    if (point && comma)
        return m_withPoint == m_withComma ? Marks::Unmarked : Marks::Either;
    return point ? Marks::Point : comma ? Marks::Comma : Marks::Neither;
}

void ColumnEvidence::noteMark(std::string_view text, Marks marks)
{
    if (marks == Marks::Point)
        keepFirst(m_point, text);
    else if (marks == Marks::Comma)
        keepFirst(m_comma, text);
    else if (marks == Marks::Either)
        keepFirst(m_either, text);
    m_plainPoints = !m_point.isEmpty();
    m_pointIsSafe = m_plainPoints && m_rules.pointIsUsual;
}

char ColumnEvidence::markByEvidence(std::string_view text, Marks marks)
{
    const auto unproven = [&] { return m_point.isEmpty() && m_comma.isEmpty(); };
    if (marks == Marks::Either && unproven()) {
        m_rules.lookAhead([&](std::string_view other) {
            noteMark(other, marksOf(other));
            return unproven();
        });
        if (unproven())
            refuseAmbiguous(
                m_column,
                Tr::tr("%1: %2 could have a decimal mark or a thousands separator, and no value in the column "
                       "tells which.")
                    .arg(m_column, quotedValue(toQString(text))),
                Remedy::DecimalMark);
    }
    if (!m_either.isEmpty() && !m_point.isEmpty() && !m_comma.isEmpty())
        refuseAmbiguous(m_column,
                        Tr::tr("%1: %2 can be read in two ways, as the column has both %3 and %4.")
                            .arg(m_column, m_either, m_point, m_comma),
                        Remedy::DecimalMark);
    return marks == Marks::Comma || (marks == Marks::Either && m_point.isEmpty()) ? ',' : '.';
}

/// Where a point is the usual decimal mark, a comma counts as one only if no value of the column has a decimal point.
char ColumnEvidence::markWherePointIsUsual(Marks marks)
{
    if (marks != Marks::Comma)
        return '.';
    if (m_point.isEmpty() && !std::exchange(m_lookedAhead, true)) {
        m_rules.lookAhead([&](std::string_view other) {
            noteMark(other, marksOf(other));
            return m_point.isEmpty();
        });
    }
    if (m_point.isEmpty() && !m_either.isEmpty())
        refuseAmbiguous(
            m_column,
            Tr::tr("%1: %2 has a decimal comma, so %3 can be read in two ways.").arg(m_column, m_comma, m_either),
            Remedy::DecimalMark);
    return m_point.isEmpty() ? ',' : '.';
}

Misfit ColumnEvidence::readNumber(std::string_view text, std::string& plain)
{
    char mark = m_rules.known.decimal;
    if (mark == 0) {
        const Marks marks = marksOf(text);
        noteMark(text, marks);
        mark = m_rules.pointIsUsual ? markWherePointIsUsual(marks) : markByEvidence(text, marks);
    }
    std::string_view currency;
    if (!normalizeNumber(text, mark, plain, currency)) {
        if (marksOf(text) == Marks::Neither)
            return {ErrorCode::InvalidValue, Tr::tr("is not a number")};
        return {ErrorCode::InvalidValue,
                Tr::tr("is not a number with \"%1\" as its decimal mark").arg(QLatin1Char(mark)), Remedy::DecimalMark};
    }
    if (m_currency.empty())
        m_currency = currency;
    if (!currency.empty() && currency != m_currency)
        return {ErrorCode::InvalidValue,
                Tr::tr("is in another currency than the column's earlier values, which are in %1")
                    .arg(toQString(m_currency))};
    return {};
}

void ColumnEvidence::noteOrder(std::string_view text, DateOrder order)
{
    if (order == DateOrder::Unknown)
        return;
    keepFirst(order == DateOrder::DayFirst ? m_dayFirst : m_monthFirst, text);
    if (!m_dayFirst.isEmpty() && !m_monthFirst.isEmpty())
        refuseAmbiguous(m_column,
                        Tr::tr("%1: %2 has the day first, but %3 has the month first. Its format could be %4 or %5.")
                            .arg(m_column, m_dayFirst, m_monthFirst, formatLike(text, "dd/MM/yyyy"),
                                 formatLike(text, "MM/dd/yyyy")),
                        Remedy::DateFormat);
}

Misfit ColumnEvidence::readMoment(std::string_view text, Moment& moment)
{
    const DateReadings readings = readLocalMoment(text);
    if (readings.shortYear)
        return {
            ErrorCode::AmbiguousValue,
            Tr::tr("has no century; a format such as %1 reads it as 1969 to 2068").arg(formatLike(text, "dd/MM/yy")),
            Remedy::DateFormat};
    if (m_rules.known.order == DateOrder::Unknown)
        noteOrder(text, readings.order());
    const bool either =
        readings.dayFirst && readings.monthFirst && readings.dayFirst->days != readings.monthFirst->days;
    const auto unproven = [&] { return fieldFormat().order == DateOrder::Unknown; };
    if (either && unproven()) {
        m_rules.lookAhead([&](std::string_view other) {
            noteOrder(other, readLocalMoment(other).order());
            return unproven();
        });
        if (unproven())
            refuseAmbiguous(
                m_column,
                Tr::tr("%1: %2 could have the day or the month first, and no value in the column tells which. "
                       "Its format could be %3 or %4.")
                    .arg(m_column, quotedValue(toQString(text)), formatLike(text, "dd/MM/yyyy"),
                         formatLike(text, "MM/dd/yyyy")),
                Remedy::DateFormat);
    }
    const std::optional<Moment>& read =
        fieldFormat().order == DateOrder::MonthFirst ? readings.monthFirst : readings.dayFirst;
    if (!read)
        return {ErrorCode::InvalidValue, readings.order() == DateOrder::Unknown
                                             ? Tr::tr("is not a valid date or time")
                                             : Tr::tr("has its day and month in another order than the column")};
    moment = *read;
    return {};
}

FieldFormat ColumnEvidence::fieldFormat() const
{
    FieldFormat fieldFormat = m_rules.known;
    if (fieldFormat.decimal == 0 && !m_point.isEmpty() && (m_comma.isEmpty() || m_rules.pointIsUsual))
        fieldFormat.decimal = '.';
    else if (fieldFormat.decimal == 0 && m_point.isEmpty() && !m_comma.isEmpty())
        fieldFormat.decimal = ',';
    if (!m_dayFirst.isEmpty() || !m_monthFirst.isEmpty())
        fieldFormat.order = m_dayFirst.isEmpty() ? DateOrder::MonthFirst : DateOrder::DayFirst;
    return fieldFormat;
}

} // namespace mergedesk
