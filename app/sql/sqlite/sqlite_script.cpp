#include "sql/script_client.h"
#include "sql/sqlite/sqlite_dialect.h"
#include "values/error.h"
#include "values/names.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace mergedesk {
namespace {

/// SQLite misses the nearest double where a decimal lies almost halfway between two, and each version in its own way.
/// A division of two whole numbers never does. Empty for a number that is too long for that.
QString briefNumberSql(const QString& digits, double number)
{
    static const QRegularExpression brief(uR"(\A-?[\d.]{1,16}\z)"_s);
    if (!digits.contains(brief))
        return {};
    const qsizetype decimals = digits.section(u'.', 1).size();
    const qint64 whole = QString(digits).remove(u'.').toLongLong();
    const long double exact = static_cast<long double>(whole) / std::pow(10.0L, int(decimals));
    const long double error = std::ldexp(exact, -59);
    if (double(exact - error) == number && double(exact + error) == number)
        return digits;
    return u'(' + QString::number(whole) + " / 1" + QString(decimals, u'0') + ".0)";
}

class Sqlite3Client final : public ScriptClient {
public:
    using ScriptClient::ScriptClient;

    QString usage() const override { return "sqlite3 DATABASE < FILE"; }
    QString prologue() const override { return ".bail on\n.headers on\n"; }

    QString stopIf(const QString& predicate, const QString& message) const override
    {
        // Outside a trigger, only a constraint's name can carry a message.
        return statements({"CREATE TEMP TABLE mergedesk_guard (broken CONSTRAINT " +
                               dialect.quote(message.simplified()) + " CHECK (NOT broken))",
                           "INSERT OR ROLLBACK INTO mergedesk_guard SELECT " + predicate,
                           "DROP TABLE temp.mergedesk_guard"});
    }

    QString counted(const QString& sql, const QString& tally) const override
    {
        return statements({sql, "INSERT INTO " + tally + " VALUES (changes())"});
    }

    bool countsExactly(const Table& table, bool /*updates*/) const override { return !table.isView; }

    QString value(const Value& value, const ColumnType& type) const override
    {
        static const QRegularExpression bytes(uR"(\A\\x([0-9a-f]{2})*\z)"_s);
        if (value && type.kind == Kind::Any && value->contains(bytes))
            return dialect.types().literal(value, ColumnType::of(Kind::Binary));
        const bool converts = type.kind == Kind::Json && SqliteDialect::convertsNumbers(type);
        if (!value || !(type.isNumber() || type.kind == Kind::Any || converts))
            return dialect.types().literal(value, type);

        static const QRegularExpression surplusZeros(uR"(\.0*\z|(\.\d*[1-9])0+\z)"_s);
        const QString digits = type.isNumber() ? QString(*value).replace(surplusZeros, u"\\1"_s) : *value;
        bool isNumber = false;
        const double number = digits.toDouble(&isNumber);
        if (QString::number(digits.toLongLong()) == digits)
            return dialect.types().literal(digits, ColumnType::of(Kind::Integer));
        const bool readsBack = QString::number(number, 'f', QLocale::FloatingPointShortest) == digits ||
                               QString::number(number, 'g', QLocale::FloatingPointShortest) == digits;
        if (isNumber && !readsBack && type.isNumber() && type.kind != Kind::Float)
            throw Error(ErrorCode::PrecisionLoss, Tr::tr("SQLite would not store %1 exactly in a column of type %2.")
                                                      .arg(quotedValue(*value), dialect.types().typeName(type)));
        if (!isNumber || !std::isfinite(number) || !(readsBack || type.isNumber()))
            return dialect.types().literal(value, type);
        if (QString sql = briefNumberSql(digits, number); !sql.isEmpty())
            return sql;
        // The client's own function: a whole number times a power of two.
        constexpr int bits = std::numeric_limits<double>::digits;
        int exponent = 0;
        const auto mantissa = qint64(std::ldexp(std::frexp(number, &exponent), bits));
        return "ieee754(" + QString::number(mantissa) + ", " + QString::number(exponent - bits) + u')';
    }

private:
    bool isCommand(const QString& word, bool /*startsStatement*/) const override { return word == u"go"; }

    /// The client drops a carriage return before a line feed, even in quotes.
    QString printed(const Token& token) const override
    {
        if (!token.text.startsWith(u'\'') || !hasControl(token.text))
            return token.text;
        const auto coded = [](const QString& run) {
            QStringList codes;
            for (const QChar letter : run)
                codes << QString::number(letter.unicode());
            return QString("char(" + codes.join(u", ") + u')');
        };
        return inPieces(textOf(token.text),
                        {isControl, [this](const QString& run) { return dialect.textLiteral(run); }, coded, " || "});
    }
};

} // namespace

std::unique_ptr<ScriptClient> SqliteDialect::scriptClient() const
{
    return std::make_unique<Sqlite3Client>(*this);
}

} // namespace mergedesk
