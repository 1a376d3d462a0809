#include "source/xlsx/cell_styles.h"

#include "source/xlsx/workbook_part.h"
#include "values/dates/moment.h"
#include "values/number.h"

#include <QHash>
#include <QRegularExpression>

#include <array>
#include <charconv>
#include <cmath>

namespace mergedesk {
namespace {

NumberStyle builtInStyle(int id)
{
    const auto within = [id](int first, int last) { return id >= first && id <= last; };
    // Excel's built-in formats from 27 on are the East Asian and Thai dates and times.
    const bool time = within(18, 22) || within(32, 33) || within(45, 47) || within(75, 80);
    const bool date =
        within(14, 17) || id == 22 || id == 77 || (!time && (within(27, 36) || within(50, 58) || within(71, 81)));
    return {date, time, id == 46 || id == 79};
}

NumberStyle customStyle(QString code)
{
    static const QRegularExpression decoration(
        QStringLiteral(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am/pm|;.*)"));
    static const QRegularExpression zeros(QStringLiteral(R"(\A0{2,30}\z)"));
    if (zeros.match(code).hasMatch())
        return {false, false, false, std::size_t(code.size())};
    code = code.toLower().remove(decoration);
    const bool time = code.contains(u'h') || code.contains(u's') || code.contains(u'[');
    const bool date = code.contains(u'd') || code.contains(u'y') || (!time && code.contains(u'm'));
    return {date, time, code.contains(u'[')};
}

} // namespace

CellStyles::CellStyles(const InputFile& file, const Workbook& workbook) : m_from1904(workbook.from1904)
{
    QHash<int, NumberStyle> custom;
    std::vector<int> formats;
    for (WorkbookPart part(file, workbook.stylesPart); part.nextElement();) {
        const bool defines = part.is("numFmts");
        if (!defines && !part.is("cellXfs"))
            continue;
        for (; part.nextChild(); part.skip()) {
            const int id = part.attribute("numFmtId").toInt();
            if (defines)
                custom[id] = customStyle(part.attribute("formatCode"));
            else
                formats.push_back(id);
        }
    }
    for (const int id : formats)
        m_styles.push_back(custom.value(id, builtInStyle(id)));
}

bool CellStyles::append(std::string_view stored, std::size_t style, std::string& out) const
{
    const NumberStyle shown = style < m_styles.size() ? m_styles[style] : NumberStyle();
    double value = 0;
    const auto [end, error] = std::from_chars(stored.data(), stored.data() + stored.size(), value);
    if (error != std::errc() || end != stored.data() + stored.size() || !std::isfinite(value))
        return false;
    if ((shown.date || shown.time) && appendMoment(value, shown, out))
        return true;
    // The cell holds a binary float, of which a spreadsheet shows 15 digits: 0.1 + 0.2 is 0.3. A whole number may be a
    // key, and a float holds each one up to 2^53.
    std::array<char, 32> digits{};
    if (const std::size_t mark = stored.find_first_of(".eE");
        mark != std::string_view::npos &&
        (stored.size() > 15 || stored.find_first_of("eE", mark) != std::string_view::npos)) {
        const int decimals = value == std::trunc(value) && std::abs(value) <= 0x1p53 ? 15 : 14;
        stored = {digits.data(),
                  std::to_chars(digits.begin(), digits.end(), value, std::chars_format::scientific, decimals).ptr};
    }
    Number number;
    number.read(stored);
    const std::size_t start = out.size();
    number.write(out);
    if (const std::size_t size = out.size() - start;
        size < shown.zeros && out.find_first_of("-.", start) == std::string::npos)
        out.insert(start, shown.zeros - size, '0');
    return true;
}

bool CellStyles::appendMoment(double serial, const NumberStyle& style, std::string& out) const
{
    constexpr std::int64_t millisPerDay = secondsPerDay * 1000;
    constexpr std::int64_t leapDay1900 = 60;
    const std::int64_t epoch = m_from1904 ? spreadsheetEpoch + 1462 : spreadsheetEpoch;
    if (serial < 0 || serial + double(epoch) >= lastDay + 1)
        return false;
    // A spreadsheet resolves milliseconds; what is finer is the float's error.
    const std::int64_t millis = std::llround(serial * millisPerDay);
    const std::int64_t day = millis / millisPerDay;
    Moment moment;
    if (style.time || millis % millisPerDay != 0)
        moment.nanos = millis % millisPerDay * 1'000'000;
    if (style.elapsed && day > 0) {
        std::string clock;
        moment.write(clock);
        out.append(std::to_string(millis / 3'600'000)).append(clock, 2);
        return true;
    }
    // Excel counts a 29 February 1900 and a 0 January. They are written as it shows them, and no date column takes
    // them.
    if (!m_from1904 && (day == leapDay1900 || (day == 0 && !moment.nanos)))
        out.append(day == 0 ? "1900-01-00" : "1900-02-29").append(moment.nanos ? 1 : 0, ' ');
    else if (day > 0 || (style.date && m_from1904))
        moment.days = epoch + day + (!m_from1904 && day < leapDay1900 ? 1 : 0);
    moment.write(out);
    return true;
}

} // namespace mergedesk
