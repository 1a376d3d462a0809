#include "db/odbc/odbc_fields.h"

#include "db/forms.h"
#include "values/ascii.h"
#include "values/number.h"

#include <algorithm>
#include <array>

namespace mergedesk {
namespace {

/// What a driver says of a column.
struct Described {
    QString typeName;
    SQLSMALLINT code = 0;
    SQLULEN size = 0;
    SQLSMALLINT digits = 0;
};

/// The type as its server would declare it.
QString declarationOf(const Described& column, Kind kind, const OdbcProduct& product)
{
    const QString& name = column.typeName;
    const auto has = [&](QStringView word) { return name.contains(word, Qt::CaseInsensitive); };
    const bool hasMax = product.hasMaxTypes;
    const bool sized = column.size > 0 && column.size <= (hasMax ? 8000U : 1U << 28);
    const QString size = QString::number(column.size);
    const QString digits = QString::number(column.digits);
    if ((kind == Kind::Text && has(u"char")) || (kind == Kind::Binary && (has(u"binary") || name == u"RAW")))
        return sized ? name + u'(' + size + u')' : name + (hasMax ? "(max)" : "");
    if (kind == Kind::Decimal && sized && (has(u"num") || has(u"decimal")))
        return name + u'(' + size + u',' + digits + u')';
    const bool hasFraction = kind >= Kind::Time && kind <= Kind::TimestampTz &&
                             (name.startsWith(u"time", Qt::CaseInsensitive) || has(u"time2") || has(u"offset"));
    if (hasFraction && !has(u" ") && column.digits > 0)
        return name + u'(' + digits + u')';
    // Without its digits, a timestamp would be taken to have the server's default precision.
    return hasFraction && name.startsWith(u"TIMESTAMP ") ? QString(name).insert(9, "(9)") : name;
}

ColumnType typeOfColumn(const Described& column, const Dialect& dialect, const OdbcProduct& product)
{
    if (product.typeNames.contains(column.code))
        return dialect.types().parseType(product.typeNames[column.code]);
    const Kind kind = dialect.types().parseType(column.typeName).kind;
    constexpr SQLSMALLINT clrType = -151;
    const bool bytes = column.code == SQL_VARBINARY || column.code == SQL_LONGVARBINARY || column.code == clrType;
    if (kind == Kind::Other && bytes)
        return ColumnType::of(Kind::Binary);
    if (column.typeName.isEmpty() || column.typeName == u"unknown")
        return {};
    const QString declared = declarationOf(column, kind, product);
    return dialect.types().parseType(declared == product.unsizedNumber ? column.typeName : declared);
}

void appendExactNumber(std::string& out, std::string_view text, int scale)
{
    Number number;
    const std::size_t start = out.size();
    if (!number.read(text)) {
        out += text;
        return;
    }
    number.write(out);
    if (scale <= 0)
        return;
    if (out.find('.', start) == std::string::npos)
        out += '.';
    out.resize(std::max(out.size(), out.find('.', start) + 1 + scale), '0');
}

void appendMomentText(std::string& out, std::string_view text, Kind kind)
{
    out += yearPadding(text);
    const std::size_t clock = text.find(':');
    if (clock == std::string_view::npos || !isDigit(text.back())) { // A date, an infinity or a year BC.
        out += text;
        return;
    }
    if (kind == Kind::Date) {
        out += text.substr(0, text.find(' '));
        return;
    }
    const std::size_t end = std::min(text.find_first_of(" +-", clock), text.size());
    out += withoutTrailingZeros(text.substr(0, end));
    if (kind != Kind::TimestampTz)
        return;
    const std::size_t sign = text.find_first_of("+-", end);
    out += sign == std::string_view::npos ? "+00" : text.substr(sign);
    if (sign == std::string_view::npos || text.size() - sign == 3)
        out += ":00";
}

void appendInstant(std::string& out, std::string_view text)
{
    std::string zoned;
    appendMomentText(zoned, text, Kind::TimestampTz);
    appendInUtc(out, zoned);
}

} // namespace

std::vector<Field> odbcFields(OdbcStatement& statement, const Dialect& dialect, const OdbcProduct& product)
{
    std::vector<Field> fields(statement.columns());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto number = SQLUSMALLINT(i + 1);
        std::array<SQLWCHAR, 1024> name{};
        std::array<SQLWCHAR, 256> typeName{};
        SQLSMALLINT length = 0;
        SQLSMALLINT nullable = 0;
        Described column;
        statement.check(SQLDescribeColW(statement.get(), number, name.data(), name.size(), &length, &column.code,
                                        &column.size, &column.digits, &nullable));
        statement.check(SQLColAttributeW(statement.get(), number, SQL_DESC_TYPE_NAME, typeName.data(), sizeof(typeName),
                                         &length, nullptr));
        column.typeName = QStringView(typeName.data()).toString().remove(" identity").remove("()");
        fields[i] = {QStringView(name.data()).toString(), typeOfColumn(column, dialect, product), true};
    }
    return fields;
}

std::string_view yearPadding(std::string_view text)
{
    const std::size_t digits = takeDigits(text).size();
    return digits > 0 && digits < 4 && text.starts_with('-') ? std::string_view("0000").substr(digits) : "";
}

void appendInForm(std::string& out, std::string_view text, const ColumnType& type)
{
    if (type.kind == Kind::Decimal && !type.keepsScale)
        appendExactNumber(out, text, type.scale);
    else if (type.kind == Kind::TimestampTz && !type.keepsOffset)
        appendInstant(out, text);
    else if (type.isTime())
        appendMomentText(out, text, type.kind);
    else if (type.kind == Kind::Boolean)
        out += text == "0" || text == "false" ? "false" : "true";
    else if (type.kind == Kind::Uuid)
        std::ranges::transform(text, std::back_inserter(out), lowerCase);
    else
        out += type.padded ? text.substr(0, text.find_last_not_of(' ') + 1) : text;
}

} // namespace mergedesk
