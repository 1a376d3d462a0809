#include "values/failed_rows.h"

#include "values/error.h"
#include "values/json_variant.h"

namespace mergedesk {
namespace {

constexpr QStringView decimalPoint = u"decimal point";
constexpr QStringView decimalComma = u"decimal comma";
constexpr QStringView dayFirst = u"day first";
constexpr QStringView monthFirst = u"month first";

} // namespace

QString formatsText(const QMap<QString, FieldFormat>& fieldFormats)
{
    QVariantMap fields;
    for (const auto& [name, fieldFormat] : fieldFormats.asKeyValueRange()) {
        QStringList words;
        if (fieldFormat.decimal != 0)
            words << (fieldFormat.decimal == '.' ? decimalPoint : decimalComma).toString();
        if (fieldFormat.order != DateOrder::Unknown)
            words << (fieldFormat.order == DateOrder::DayFirst ? dayFirst : monthFirst).toString();
        fields[name] = words.join(u", ");
    }
    return fields.isEmpty() ? QString() : QString::fromUtf8(compactJson(fields));
}

QMap<QString, FieldFormat> readFormats(std::string_view text)
{
    const QVariant document = variantFromJson(text);
    if (document.typeId() != QMetaType::QVariantMap)
        throw Error(
            ErrorCode::MalformedFile,
            Tr::tr("The failed rows' %1 has been changed. Restore it or empty it.").arg(toQString(formatsField)));
    const QVariantMap fields = document.toMap();
    QMap<QString, FieldFormat> fieldFormats;
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        const QString words = field.value().toString();
        FieldFormat& fieldFormat = fieldFormats[field.key()];
        if (words.contains(decimalPoint) || words.contains(decimalComma))
            fieldFormat.decimal = words.contains(decimalPoint) ? '.' : ',';
        if (words.contains(dayFirst) || words.contains(monthFirst))
            fieldFormat.order = words.contains(dayFirst) ? DateOrder::DayFirst : DateOrder::MonthFirst;
    }
    return fieldFormats;
}

bool needsApostrophe(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of("' "), text.size()));
    if (text.starts_with('-'))
        return text.find_first_not_of("0123456789.,", 1) != std::string_view::npos;
    return !text.empty() && std::string_view("=+@\t\r\n").find(text.front()) != std::string_view::npos;
}

void addBrokenLine(std::string_view line, Batch& rows)
{
    rows.buffer().append(line.substr(0, line.find_last_not_of("\r\n") + 1)).append(1, '\n');
    rows.endCell(Cell::Literal);
    for (std::size_t column = 1; column < rows.width(); ++column)
        rows.endCell(Cell::Absent);
}

} // namespace mergedesk
