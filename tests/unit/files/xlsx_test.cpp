#include "unit/files/file_support.h"

#include <QBuffer>
#include <QStringEncoder>
#include <QTest>

#include <quazipfile.h>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

struct Book {
    /// Each sheet's rows. They are called S1, S2 and so on.
    QByteArrayList sheets;
    QByteArray strings;
    QByteArray properties;
    /// For the first sheet's entry in the list of sheets.
    QByteArray state;
};

QByteArray zipped(const QMap<QString, QByteArray>& parts)
{
    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.open(QuaZip::mdCreate);
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        QuaZipFile file(&zip);
        file.open(QIODevice::WriteOnly, QuaZipNewInfo(part.key()));
        file.write(part.value());
    }
    zip.close();
    return buffer.data();
}

/// Styles: 1 a date, 2 a date and time, 3 a time, 4 elapsed hours, 5 five digits, 6 a number with words.
QByteArray workbook(const Book& book)
{
    const auto link = [](const QByteArray& type, const QByteArray& target) {
        return "<Relationship Id='" + target + "' Type='x/" + type + "' Target='" + target + "'/>";
    };
    QMap<QString, QByteArray> parts;
    QByteArray sheets;
    QByteArray links = link("sharedStrings", "strings.xml") + link("styles", "/xl/styles.xml");
    for (qsizetype index = 0; index < book.sheets.size(); ++index) {
        const QByteArray name = 'S' + QByteArray::number(index + 1);
        parts["xl/" + name] = "<worksheet><sheetData>" + book.sheets[index] + "</sheetData></worksheet>";
        links += link("worksheet", name);
        sheets += "<sheet name='" + name + "' r:id='" + name + "' " + (index == 0 ? book.state : "") + "/>";
    }
    parts["_rels/.rels"] = "<Relationships>" + link("officeDocument", "xl/book.xml") + "</Relationships>";
    parts["xl/_rels/book.xml.rels"] = "<Relationships>" + links + "</Relationships>";
    parts["xl/book.xml"] =
        "<workbook xmlns:r='r'><workbookPr " + book.properties + "/><sheets>" + sheets + "</sheets></workbook>";
    parts["xl/strings.xml"] = "<sst>" + book.strings + "</sst>";
    parts["xl/styles.xml"] =
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-409]d/m/yy\\ h:mm AM/PM;@'/>"
        "<numFmt numFmtId='165' formatCode='00000'/><numFmt numFmtId='166' formatCode='[Red]0.0\\m "
        "\"days\"'/></numFmts>"
        "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf numFmtId='0'><alignment/></xf><xf numFmtId='14'/>"
        "<xf numFmtId='164'/><xf numFmtId='21'/><xf numFmtId='46'/><xf numFmtId='165'/><xf numFmtId='166'/></cellXfs>"
        "</styleSheet>";
    return zipped(parts);
}

/// Rows of text from "a,b / c,d".
QByteArray textRows(const QString& text)
{
    QString xml;
    for (const QString& row : text.split(" / ")) {
        xml += "<row>";
        for (const QString& cell : row.split(','))
            xml += cell.isEmpty() ? "<c/>" : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
        xml += "</row>";
    }
    return xml.toUtf8();
}

/// A column called v, with a row for each "style:number".
QByteArray numberRows(const QByteArray& numbers)
{
    QByteArray xml = textRows("v");
    for (const QByteArray& number : numbers.split(' '))
        xml += "<row><c s='" + number.left(1) + "'><v>" + number.mid(2) + "</v></c></row>";
    return xml;
}

} // namespace

class XlsxTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        addReadingColumns();
        const auto sheet = [](const QByteArray& rows) { return workbook({{rows}}); };
        addReading("numbers",
                   sheet(numberRows("0:0.30000000000000004 0:1E-7 0:1.2345678901234568E+17 0:-0 5:501 6:2.5")),
                   "v / 0.3 / 0.0000001 / 123456789012346000 / 0 / 00501 / 2.5");
        addReading("sixteen digits",
                   sheet(numberRows("0:1234567890123456 0:-9.007199254740991E+15 0:12345678901234567891")),
                   "v / 1234567890123456 / -9007199254740991 / 12345678901234567891");
        addReading("dates",
                   sheet(numberRows("1:45322 1:45322.5 2:45322 2:42488.479166666664 3:0.75 4:1.5 2:45322.9999999999")),
                   "v / 2024-01-31 / 2024-01-31 12:00:00 / 2024-01-31 00:00:00 / 2016-04-28 11:30:00 / 18:00:00 / "
                   "36:00:00 / 2024-02-01 00:00:00");
        addReading("early 1900", sheet(numberRows("1:0 1:1 1:59 1:60 1:61 1:-1 1:1e9")),
                   "v / 1900-01-00 / 1900-01-01 / 1900-02-28 / 1900-02-29 / 1900-03-01 / -1 / 1000000000");
        addReading("1904", workbook({{numberRows("1:0 1:43860 3:0.5")}, "", "date1904='1'"}),
                   "v / 1904-01-01 / 2024-01-31 / 12:00:00");
        addReading(
            "texts",
            workbook(
                {{"<row><c t='s'><v>0</v></c></row><row><c t='s'><v>2</v></c></row><row><c t='s'><v>1</v></c></row>"},
                 "<si><t>v</t></si><si><t> a_x000D__x005F_x000D_</t></si>"
                 "<si><r><rPr><b/></rPr><t>ri</t></r><r><t>ch</t></r><rPh><t>no</t></rPh></si>"}),
            "v / rich /  a\r_x000D_");
        addReading("formulas",
                   sheet(textRows("v") +
                         "<row><c><f>1+1</f><v>2</v></c></row><row><c t='str'><f>x</f><v>a</v></c></row>"
                         "<row><c t='b'><v>1</v></c></row><row><c t='e'><v>#DIV/0!</v></c></row>"
                         "<row><c><f>1+1</f><v/></c></row><row><c t='d'><v>2024-01-31T10:00:00</v></c></row>"),
                   "v / 2 / a / TRUE / !5 / !6 / 2024-01-31 10:00:00");
        addReading(
            "gaps",
            sheet(textRows("a,b,c") + "<row r='7'><c r='C7'><v>1</v></c></row><row r='9'><c r='A9' s='1'/></row>"),
            "a|b|c / ∅|∅|1");
        const QByteArray dressed = sheet(textRows("Staff /  / ,id,name / ,1,Ada,,note / ,2,Bo / ,3,Cy"));
        addReading("title and margin", dressed, "id|name|column3|column4 / 1|Ada|∅|note / 2|Bo|∅|∅ / 3|Cy|∅|∅", "",
                   "id,name");
        const QByteArray late = textRows(",id" + QString(" / ,1").repeated(150) + " / w,2,x");
        addReading("late cells under a blank header", sheet("<dimension ref='A1:C152'/>" + late),
                   "column1|id|column3 / ∅|1|∅ / … / w|2|x", "", "id");
        addReading("late cells in a sheet of no stated size", sheet(late), "column1|id|column3 / … / w|2|x");
        addReading("range", dressed, "name / Ada / Bo", "range=$C$3:C5");
        addReading("no header", dressed, "column1|column2 / 2|Bo / 3|Cy", "range=B5:C&headerRow=0");
        addReading("header row", dressed, "2|Bo / 3|Cy", "headerRow=5");
        addReading("bad range", dressed, "invalid: range…", "range=C5:A1");
        const QByteArrayList two{textRows("Read me"), textRows("id / 1")};
        addReading("sheet by its names", workbook({two}), "id / 1", "", "id");
        addReading("sheet by name", workbook({two}), "id / 1", "sheet=s2");
        addReading("sheet by number", workbook({two}), "id / 1", "sheet=2");
        addReading("hidden sheet", workbook({two, "", "", "state='veryHidden'"}), "id / 1");
        addReading("unknown sheet", workbook({two}), "invalid: …S1, S2.", "sheet=S9");
        addReading("empty", sheet(""), "error: …empty.");
        addReading("twins", sheet(textRows("a,A")), "a (column 1)|A (column 2)");
        addReading("missing text", sheet("<row><c t='s'><v>4</v></c></row>"), "error: …damaged…");
        addReading("broken XML", sheet(textRows("a / 1") + "<row>"), "error: …damaged…");
        addReading("cut off", dressed.chopped(40), "error: …cut off.");
        addReading("another zip", zipped({{"a.csv", "a"}}), "error: …not an .xlsx workbook…");
        addReading("old", "\xd0\xcf\x11\xe0", "error: …old .xls…");
        addReading("locked",
                   "\xd0\xcf\x11\xe0" +
                       QByteArray(QStringEncoder(QStringConverter::Utf16LE).encode(u"EncryptedPackage")),
                   "error: in.xlsx: The workbook is protected by a password…");
        addReading("far beyond the last column", sheet("<row><c r='ZZZZ1'><v>1</v></c></row>"), "error: …damaged…");
        addReading("unpacks too far", sheet(QByteArray(101 << 20, ' ')), "error: …unpacks to more than the limit…");
    }
    void reads() { checkReading("in.xlsx"); }

    void aWrongChecksumIsDamage()
    {
        QByteArray bytes = workbook({{textRows("a / 1")}});
        // The sheet's checksum stands at a fixed distance before its name, in its own header and in the directory.
        for (const qsizetype place : {bytes.indexOf("xl/S1") - 16, bytes.lastIndexOf("xl/S1") - 30})
            bytes[place] = char(~bytes[place]);
        const FileFolder folder;
        folder.write("in.xlsx", bytes);
        VERIFY_FITS(outcomeOf([&] { return tableText(*folder.open("in.xlsx")); }), "error: …damaged…");
    }

    void saysWhatItLeavesOut()
    {
        const FileFolder folder;
        folder.write("in.xlsx",
                     workbook({{textRows("a,b / 1,2 / 3,4 / ,,x") + "<mergeCell ref='A2:A3'/>", textRows("c")}}));
        const auto source = folder.open("in.xlsx", {}, {{"a", "b"}});
        QCOMPARE(tableText(*source), "a|b|column3 / 1|2|∅ / 3|4|∅");
        VERIFY_FITS(source->notices().join(' '),
                    "…only \"S1\" is read…beside the table…row 4…merged cells, such as A2:A3…");
        QCOMPARE(source->recognised(), fileSettings("format=xlsx&sheet=S1&headerRow=1"));
        QCOMPARE(sheetNames({folder.path("in.xlsx")}, QDir()), QStringList({"S1", "S2"}));
    }

    void findsEveryTextOfATableThatOutgrowsItsCache()
    {
        constexpr int count = 6000;
        const auto text = [](int index) { return QByteArray::number(index).leftJustified(1000, '.'); };
        Book book{{""}};
        QByteArrayList expected;
        for (int index = 0; index < count; ++index) {
            book.strings += "<si><t>" + text(index) + "</t></si>";
            book.sheets[0] += "<row><c t='s'><v>" + QByteArray::number(index * 997 % count) + "</v></c></row>";
            expected << text(index * 997 % count);
        }
        const FileFolder folder;
        folder.write("in.xlsx", workbook(book));
        QVERIFY(tableText(*folder.open("in.xlsx")).toUtf8() == expected.join(" / "));
    }
};

QTEST_GUILESS_MAIN(XlsxTest)
#include "xlsx_test.moc"
