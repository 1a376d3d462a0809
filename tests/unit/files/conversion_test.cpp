#include "unit/files/file_support.h"
#include "values/field_converter.h"

#include <QTest>

#include <rapidcheck.h>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

struct Case {
    const char* type;
    QString text;
    /// A failure starts with "!".
    const char* expected;
    /// Any of: round, truncate, from=TYPE, format=PATTERN, zone=NAME; with & between them.
    QString options;
};

QString converted(const ColumnType& type, const QString& text, const QString& options = {})
{
    QMap<QString, QString> given;
    for (const QString& pair : options.split('&'))
        given[pair.section('=', 0, 0)] = pair.section('=', 1);
    const Fit fit = given.contains("round") ? Fit::Round : given.contains("truncate") ? Fit::Truncate : Fit::Exact;
    const Field field{"f", columnType(given.value("from", "text")), given.contains("from")};
    return outcomeOf([&] {
        Zone zone(given["zone"]);
        const std::string utf8 = text.toStdString();
        Batch out(1);
        const Misfit misfit =
            FieldConverter({0, "c", type, fit, given["format"]}, field, zone, {{}, false, [](const auto&) {}})
                .convert({utf8}, out);
        return misfit ? '!' + errorKey(misfit.code) + ' ' + withAdvice(misfit.text, misfit.remedy) : rowText(out, 0);
    });
}

void addCases(std::initializer_list<Case> cases)
{
    QTest::addColumn<QString>("type");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("options");
    QTest::addColumn<QString>("expected");
    for (const Case& one : cases)
        QTest::addRow("%s %s %s", one.type, qPrintable(one.text), qPrintable(one.options))
            << one.type << one.text << one.options << one.expected;
}

void checkCase()
{
    QFETCH(QString, type);
    QFETCH(QString, text);
    QFETCH(QString, options);
    QFETCH(QString, expected);
    VERIFY_FITS(converted(columnType(type), text, options), expected);
}

} // namespace

class ConversionTest : public QObject {
    Q_OBJECT

private slots:
    void theQuickWayChecksTheCodePage()
    {
        Zone zone{QString()};
        FieldConverter converter({0, "c", {.length = 20, .encoding = "windows-1252"}}, {}, zone);
        QVERIFY(converter.passes({"Lodz"}));
        QVERIFY(!converter.passes({"Łódź"}));
    }

    void aValueKeepsALeadingByteOrderMark() { QCOMPARE(Cell{"\xef\xbb\xbfx"}.value(), QString(QChar(0xfeff)) + 'x'); }

    void initTestCase() { seedProperties(); }

    void numbers_data()
    {
        addCases({
            {"integer", "-12", "-12"},
            {"integer", " +007 ", "7"},
            {"integer", "-0", "0"},
            {"integer", "12.0", "12"},
            {"integer", "1.2E+3", "1200"},
            {"integer", "4.00638E+12", "!precision-loss …shortened…"},
            {"integer", "4,00638E+12", "4006380000000", "round"},
            {"integer", "4.006381333931E+12", "4006381333931"},
            {"integer", "", "∅"},
            {"integer", "", "!…not a number", "from=text"},
            {"integer", "TRUE", "1"},
            {"integer", "false", "0", "from=boolean"},
            {"integer", "7.9", "!precision-loss c: \"7.9\" is not a whole number; integer holds no decimals"},
            {"integer", "7.9", "7", "truncate"},
            {"integer", "-7.5", "-8", "round"},
            {"integer", "-0.4", "0", "round"},
            {"integer", "-9223372036854775808", "-9223372036854775808"},
            {"integer", "9223372036854775808", "!out-of-range …outside the range…"},
            {"integer", "1e999999999", "!out-of-range …outside the range…"},
            {"integer(0,18446744073709551615)", "18446744073709551615", "18446744073709551615"},
            {"integer(0,18446744073709551615)", "18446744073709551616", "!out-of-range …outside…"},
            {"integer(0,255)", "-1", "!…0 to 255"},
            {"integer(-32768,32767)", "40000", "!out-of-range …outside…", "truncate"},
            {"integer(1901,2155)", "12", "!out-of-range …outside…"},
            {"integer", "1,234,567", "1234567"},
            {"integer", "12,34,567", "1234567"},
            {"integer", "1 234", "1234"},
            {"integer", "1,23,4", "!…not a number"},
            {"integer", "12 34", "!…not a number"},
            {"integer", "1,234", "!…not a number", "from=text"},
            {"integer", "0x10", "!…not a number"},
            {"integer", "12%", "!…not a number"},
            {"integer", "-", "!…not a number"},
            {"integer", "--1", "!…not a number"},
            {"decimal(6,2)", "1.5", "1.50"},
            {"decimal(6,2)", "-.5", "-0.50"},
            {"decimal(6,2)", "-0.00", "0.00"},
            {"decimal(6,2)", "0.05", "0.05"},
            {"decimal(6,2)", "1.2560", "!precision-loss c: \"1.2560\" has 3 decimals; decimal(6,2) holds 2"},
            {"decimal(6,2)", "9999.995", "!out-of-range …outside…", "round"},
            {"decimal(6,2)", "999.9950", "1000.00", "round"},
            {"decimal(6,2)", "0.005", "0.01", "round"},
            {"decimal(6,2)", "0.0005", "0.00", "round"},
            {"decimal(6,2)", "10000", "!out-of-range …outside…"},
            {"decimal(6,2)", "1.234,5", "1234.50"},
            {"decimal(6,2)", "1'234.5", "1234.50"},
            {"decimal(6,2)", "1\u202f234,5 €", "1234.50"},
            {"decimal(6,2)", "($1,234.50)", "-1234.50"},
            {"decimal(6,2)", "5,10 EUR", "5.10"},
            {"decimal(6,2)", "CHF -1'234.5", "-1234.50"},
            {"decimal(6,2)", "€5 EUR", "!…not a number"},
            {"decimal(6,2)", "12,50-", "-12.50"},
            {"decimal(6,2)", "\u22121,5E1", "-15.00"},
            {"decimal(6,2)", "1.234", "error: c: \"1.234\"…decimal…"},
            {"decimal(6,2)", "1e+02", "100.00", "from=float"},
            {"decimal(6,2)", "0.30000000000000004", "!precision-loss …decimals…", "from=float"},
            {"decimal(6,2)", "NaN", "!out-of-range …not a number that…"},
            {"decimal(2,2)", "0.99", "0.99"},
            {"decimal(2,4)", "0.01", "!out-of-range …outside…"},
            {"decimal(3,-2)", "12300", "12300"},
            {"decimal(3,-2)", "12350", "!precision-loss …rounded…"},
            {"decimal(3)", "0.01234", "!precision-loss …has 4 digits…"},
            {"decimal", "1.50", "1.5", "from=decimal"},
            {"decimal", "1e-7", "0.0000001"},
            {"decimal infinite", "nan", "NaN"},
            {"float(53)", "0.10", "0.1"},
            {"float(53)", "+1e20", "1e+20"},
            {"float(53)", "-0.0", "0"},
            {"float(53)", "1e999", "!out-of-range …outside…"},
            {"float(24)", "16777217", "16777216"},
            {"float(24)", "1e39", "!out-of-range …outside…"},
            {"float(53) infinite", "-inf", "-Infinity"},
            {"boolean", " Yes ", "true"},
            {"boolean", "Ja", "true"},
            {"boolean", "não", "false"},
            {"boolean", "0", "false", "from=integer"},
            {"boolean", "1.0", "true"},
            {"boolean", "2", "!…neither true nor false"},
        });
    }
    void numbers() { checkCase(); }

    void times_data()
    {
        addCases({
            {"date", "2024-02-29", "2024-02-29"},
            {"date", "2023-02-29", "!invalid-value …not a valid date…"},
            {"date", "0000-00-00", "!invalid-value …not a valid date…", "from=date"},
            {"date", "-2024-01-05", "!invalid-value …not a valid date…"},
            {"timestamp", "2024-01-31-05:00", "!invalid-value …not a valid date…"},
            {"date", "2024/1/5", "2024-01-05"},
            {"date", "20240105", "2024-01-05"},
            {"date", "01021012", "!invalid-value …not a valid date…"},
            {"date", "45322", "!invalid-value …not a valid date…"},
            {"date", "31.01.2024", "2024-01-31"},
            {"date", "31.01.2024", "!invalid-value …ISO…", "from=text"},
            {"date", "31.01.2024", "2024-01-31", "from=date&format=dd.MM.yyyy"},
            {"date", "05/05/2024", "2024-05-05"},
            {"date", "03/04/2024", "error: c: \"03/04/2024\"…format…"},
            {"date", "5-MAR-2024", "2024-03-05"},
            {"date", "Tuesday, March 5th, 2024", "2024-03-05"},
            {"date", "5. März 2024", "2024-03-05"},
            {"date", "5 juil. 2024", "2024-07-05"},
            {"date", "2024年3月5日", "2024-03-05"},
            {"date", "March 2024", "!invalid-value …not a valid date…"},
            {"date", "31-Jan-24", "!ambiguous-value …century…format…"},
            {"date", "31-Jan-68", "2068-01-31", "format=dd-MMM-yy"},
            {"date", "3/4/2024", "2024-04-03", "format=DD/MM/YYYY"},
            {"date", "3/4/2024", "2024-03-04", "format=mm/dd/yyyy"},
            {"date", "3/4/24", "!…format dd/MM/yyyy", "format=dd/MM/yyyy"},
            {"date", "2024-03-04", "2024-03-04", "format=dd/MM/yyyy"},
            {"date", "4. März 2024", "2024-03-04", "format=MM/dd/yyyy"},
            {"date", "13/4/2024", "!…format MM/dd/yyyy", "format=MM/dd/yyyy"},
            {"date", "2024-03-14", "!…format…", "format=yyyy-dd-MM"},
            {"date", "1122024", "!…format…", "format=ddMMyyyy"},
            {"date", "20240105", "2024-01-05", "from=integer&format=yyyyMMdd"},
            {"date", "x", "invalid: c: the format…", "format=dd/QQ"},
            {"text", "x", "invalid: c: format applies…", "format=dd/MM/yyyy"},
            {"date", "2024-01-31 00:00:00", "2024-01-31", "from=timestamp"},
            {"date", "2024-01-31 13:00:00", "!precision-loss …time of day…", "from=timestamp"},
            {"date", "2024-01-31 13:00:00", "2024-01-31", "truncate"},
            {"date infinite", "-infinity", "-infinity"},
            {"time(3)", "1:05 pm", "13:05:00"},
            {"time(3)", "12:00:00.500 AM", "00:00:00.5"},
            {"time(3)", "13:05 PM", "!invalid-value …not a valid…"},
            {"time(3)", "24:00:00", "!invalid-value …not a valid…"},
            {"time(0)", "23:59:59.6", "!out-of-range …outside…", "round"},
            {"time(0)", "2024-01-31 10:00:00", "!…has a date…"},
            {"time(0)", "10:00:00+01", "!…offset…"},
            {"timestamp(6)", "10:00", "!…has no date…"},
            {"timestamp(6)", "2024-01-31", "2024-01-31 00:00:00", "from=date"},
            {"timestamp(6)", "2024-01-31T13:45:00.250", "2024-01-31 13:45:00.25"},
            {"timestamp(6)", "1/31/2024 1:45 PM", "2024-01-31 13:45:00"},
            {"timestamp(6)", "03/04/2024 13:45", "2024-04-03 13:45:00", "format=dd/MM/yyyy"},
            {"timestamp(6)", "03/04/2024 1.45.07.5 PM", "2024-04-03 13:45:07.5", "format=dd/MM/yyyy h.mm.ss.SSS a"},
            {"timestamp(0)", "2024-12-31 23:59:59.5", "!precision-loss …more precise…"},
            {"timestamp(0)", "2024-12-31 23:59:59.5", "2025-01-01 00:00:00", "round"},
            {"timestamp(9)", "2024-01-31 00:00:00.0000000001", "!precision-loss …more precise…"},
            {"timestamp(0)", "9999-12-31 23:59:59.9", "!out-of-range …outside…", "round"},
            {"timestamp minutes", "2024-01-31 10:00:30", "2024-01-31 10:01:00", "round"},
            {"timestamp 300ths", "2024-01-31 10:00:00.007", "2024-01-31 10:00:00.007"},
            {"timestamp 300ths", "2024-01-31 10:00:00.006", "!precision-loss …more precise…"},
            {"timestamp 300ths", "2024-01-31 10:00:00.006", "2024-01-31 10:00:00.003", "truncate"},
            {"timestamp 300ths", "2024-01-31 10:00:00.999", "2024-01-31 10:00:01", "round"},
            {"timestamp narrow", "1899-12-31 23:59:00", "!out-of-range …earliest…"},
            {"timestamp narrow", "2079-06-06 23:59:00.5", "!out-of-range …latest…"},
            {"timestamp", "2024-01-31 10:00:00Z", "!precision-loss …timeZone…"},
            {"timestamp", "2024-07-01 23:00:00+00:00", "2024-07-02 01:00:00", "from=timestamptz&zone=Europe/Oslo"},
            {"timestamptz", "2024-01-31 10:00:00", "2024-01-31 10:00:00+00:00"},
            {"timestamptz", "2024-01-01T00:30:00+0100", "2023-12-31 23:30:00+00:00"},
            {"timestamptz", "Wed, 31 Jan 2024 10:00:00 GMT", "2024-01-31 10:00:00+00:00"},
            {"timestamptz keepsOffset", "2024-01-01 00:30-05:30", "2024-01-01 00:30:00-05:30"},
            {"timestamptz", "2024-03-31 01:59:59", "2024-03-31 00:59:59+00:00", "zone=Europe/Oslo"},
            {"timestamptz", "2024-03-31 03:00:00", "2024-03-31 01:00:00+00:00", "zone=Europe/Oslo"},
            {"timestamptz", "2024-03-31 02:30:00", "!…does not exist in Europe/Oslo…", "zone=Europe/Oslo"},
            {"timestamptz", "2024-10-27 02:30:00", "!ambiguous-value …twice in Europe/Oslo…", "zone=Europe/Oslo"},
            {"timestamptz", "2024-01-01 02:00", "2024-01-01 00:00:00+00:00", "zone=+02:00"},
            {"timestamptz", "2024-01-01", "invalid: timeZone…", "zone=Mars/Olympus"},
        });
    }
    void times() { checkCase(); }

    void others_data()
    {
        addCases({
            {"text", " 00501 ", " 00501 "},
            {"text", "", ""},
            {"text emptyIsNull", "", "∅"},
            {"text(3)", "äöü", "äöü"},
            {"text(3)", "abcd", "!too-long c: \"abcd\" has 4 characters; text(3) holds 3"},
            {"text(3)", "abc ", "!too-long …has 4 characters…"},
            {"text(3) padded", "ab   ", "ab"},
            {"text(3) padded", "ab c", "ab", "truncate"},
            {"text(3) bytes", "ää", "!too-long …has 4 bytes…"},
            {"text(3) bytes", "ää", "ä", "truncate"},
            {"text(2) utf16", "a😀", "a", "truncate"},
            {"text(2)", "a😀", "a😀"},
            {"text", "ab ", "ab", "from=text padded"},
            {"text noNul", QString(QChar(0)), "!…NUL…"},
            {"text labels red grün", "grün", "grün"},
            {"text labels red grün", "Red", "!…red, grün"},
            {"text", "\\x6869", "hi", "from=binary"},
            {"text", "\\xff", "!…UTF-8…", "from=binary"},
            {"binary", "0x0A1f", "\\x0a1f"},
            {"binary", "0a1f", "!invalid-value …hexadecimal…"},
            {"binary(1)", "\\x0a1f", "!too-long …has 2 bytes…"},
            {"binary(3) padded", "\\x0a", "\\x0a0000"},
            {"binary(16)", "00112233-4455-6677-8899-aabbccddeeff", "\\x00112233445566778899aabbccddeeff", "from=uuid"},
            {"uuid", "\\x00112233445566778899aabbccddeeff", "00112233-4455-6677-8899-aabbccddeeff", "from=binary"},
            {"uuid", "{00112233-4455-6677-8899-AABBCCDDEEFF}", "00112233-4455-6677-8899-aabbccddeeff"},
            {"uuid", "00112233-4455-6677-8899_aabbccddeeff", "!…not a UUID"},
            {"json", R"({"a": [123456789012345678901234567890, null]} )",
             R"({"a": [123456789012345678901234567890, null]} )"},
            {"json", "1e999", "1e999"},
            {"json", R"({"a": 01})", "!…not valid JSON"},
            {"json", R"({"a": tru})", "!…not valid JSON"},
            {"json", R"({"a": 1,})", "!…not valid JSON"},
            {"json", R"({"a" 1})", "!…not valid JSON"},
            {"json", "[1 2]", "!…not valid JSON"},
            {"json", "[1}", "!…not valid JSON"},
            {"json", "1,2", "!…not valid JSON"},
            {"json", "1],[2", "!…not valid JSON"},
            {"json", "plain", "!…not valid JSON"},
            {"other", "", "∅"},
            {"any", "", ""},
        });
    }
    void others() { checkCase(); }

    void constants()
    {
        QCOMPARE(convertConstant("1.234", {0, "c", columnType("decimal(6,4)")}, {}), Value("1.2340"));
        VERIFY_FITS(outcomeOf([] {
                        return *convertConstant("x", {0, "c", columnType("integer")}, {});
                    }),
                    "invalid: c: \"x\" is not a number");
    }

    void everyFormatOfANumberGivesTheSameBytes()
    {
        QVERIFY(rc::check([](std::int32_t cents) {
            const ColumnType type = columnType("decimal(12,2)");
            const QString plain = QString::number(cents / 100.0, 'f', 2);
            RC_ASSERT(converted(type, plain) == plain);
            RC_ASSERT(converted(type, QString::number(cents) + "e-2") == plain);
            for (const char* locale : {"en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE"})
                RC_ASSERT(converted(type, QLocale(locale).toString(cents / 100.0, 'f', 2)) == plain);
        }));
    }

    void zonesAgreeWithQt()
    {
        QVERIFY(rc::check([] {
            const QByteArray zone = *rc::gen::element("Europe/Oslo", "America/St_Johns", "Australia/Lord_Howe");
            const QDateTime utc = QDateTime::fromSecsSinceEpoch(
                *rc::gen::resize(100, rc::gen::inRange<qint64>(0, 4'000'000'000)), QTimeZone::utc());
            RC_ASSERT(converted(columnType("timestamp"), utc.toString("yyyy-MM-dd'T'HH:mm:ss'Z'"), "zone=" + zone) ==
                      utc.toTimeZone(QTimeZone(zone)).toString("yyyy-MM-dd HH:mm:ss"));
        }));
    }
};

QTEST_GUILESS_MAIN(ConversionTest)
#include "conversion_test.moc"
