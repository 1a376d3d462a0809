#include "source/row_converter.h"
#include "unit/files/file_support.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class CsvTest : public QObject {
    Q_OBJECT

private:
    /// The second field's values in the type, with "!" for one that fails.
    QString column(const QByteArray& text, const QString& type, const QString& settings = {})
    {
        m_folder.write("in.csv", text);
        return outcomeOf([&] {
            const auto source = m_folder.open("in.csv", fileSettings(settings));
            RowConverter converter(*source, {{1, "v", columnType(type)}}, {});
            QStringList values;
            for (SourceBatch batch; source->read(batch);) {
                for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
                    Batch out(1);
                    std::vector<ConversionFault> faults;
                    converter.convert(batch.rows, row, out, faults);
                    values << (faults.empty() ? rowText(out, 0) : "!");
                }
            }
            return (values + converter.notices()).join(' ');
        });
    }

    FileFolder m_folder;

private slots:
    void reads_data()
    {
        addReadingColumns();
        const char* plain = "id|name / 1|Ada / 2|Bo";
        addReading("closing total", "id;n\n1;2\nGrand Total:;1.234,50 €\n\n", "id|n / 1|2 / !3");
        addReading("total left out", "id,name,n\n1,Ada,2\n,Summe,2", "id|name|n / 1|Ada|2", "totalRow=skip");
        addReading("short total left out", "id,n,name\n1,2,Ada\nTotal,2", "id|n|name / 1|2|Ada", "totalRow=skip");
        addReading("total kept", "id,n\n1,2\nTotal,2", "id|n / 1|2 / Total|2", "totalRow=keep");
        addReading("total further up", "id,n\nTotal,2\n1,2", "id|n / Total|2 / 1|2");
        addReading("a firm called Total", "firm,land,n\nTotal,France,2", "firm|land|n / Total|France|2");
        addReading("no last line end", "id,name\n1,Ada\n2,Bo", plain);
        addReading("mixed line ends", "id,name\r\n1,Ada\r2,Bo\r\r\n\x1a", plain);
        addReading("tabs", "id\tname\n1\tAda\n2\tBo\n", plain);
        addReading("pipes", "id|name\n1|Ada\n2|Bo\n", plain);
        addReading("semicolons among commas", "id;a;b\n1;2,5;3,5\n2;1,5;4,5\n", "id|a|b / 1|2,5|3,5 / 2|1,5|4,5");
        addReading("a comma in the header", "id;kg, net\n1;2,5\n", "id|kg, net / 1|2,5");
        addReading("sep line", "sep=:\nid:name\n1:Ada\n2:Bo\n", plain);
        addReading("named separator", "id~name\n1~Ada\n2~Bo\n", plain, "separator=~");
        addReading("bad separator", "id\n", "invalid: separator…", "separator=ab");
        addReading("padded title", "Staff,\n,\nid,name\n1,Ada\n2,Bo\n", plain);
        addReading("title set apart", "Staff, March\n\nid,name,age\n1,Ada,3\n", "id|name|age / 1|Ada|3");
        addReading("title as wide as the table", "Staff, March\nid,name\n1,Ada\n2,Bo\n", plain, "", "ID,Name");
        addReading("title that is a name", "Name\nno,name\n1,Ada\n", "no|name / 1|Ada", "", "id,name");
        addReading("header row", "\"odd\nx,y\nid,name\n1,Ada\n2,Bo\n", plain, "headerRow=3");
        addReading("empty header row", "\nid,name\n", "error: …line 1: …headerRow…", "headerRow=1");
        addReading("no header", "1,Ada\n2,Bo\n", "column1|column2 / 1|Ada / 2|Bo", "headerRow=0");
        addReading("unnamed first column", ",name\n0,Ada\n1,Bo\n", "column1|name / 0|Ada / 1|Bo");
        addReading("blanks", " id ,name,,\n\n1,Ada,,\n,,,\n \n\"\",\"\"\n2,Bo\n", plain);
        addReading("a separator ends each row", "id,name\n1,Ada,\n2,Bo,\n", plain);
        addReading("a value pushed along", "id,name,note\n1,Ada,x\n2,Bo,Jr,\n", "id|name|note / 1|Ada|x / !3");
        addReading("spaced", "id, name\n1, \"a, b\"\n2,  c \n3, \n", "id|name / 1|a, b / 2| c  / 3|∅");
        addReading("spaces are kept", "id,name\n1, Ada \n2,\"Bo\" \n", "id|name / 1| Ada  / 2|Bo");
        addReading("trim", "id,name\n1, Ada\u00a0\n2, \n3,\"\"\n", "id|name / 1|Ada / 2|∅ / 3|", "trim");
        addReading("null", "id,name\n1,\\N\n2,\n3,\"\"\n", "id|name / 1|∅ / 2|∅ / 3|", "null=\\N");
        addReading("quotes around everything", "id,name\n\"1\",\"\"\n", "id|name / 1|∅", "null=");
        addReading("one column", "name\nAda\n\n\"\"\na;b\n", "name / Ada /  / a;b", "", "name");
        addReading("lines after a field of two", "id,name\n1,\"a\r\n\r\n\"\"b\"\n2\n3,c,d\n",
                   "id|name / 1|a\r\n\r\n\"b / !5 / !6");
        addReading("inch marks", "id,name\n1,5\" pipe\n2,6\"\n", "id|name / 1|5\" pipe / 2|6\"");
        addReading("stray quote", "id,name\n1,\"5\" pipe\"\n2,\"Bo\"\n", "id|name / !2 / 2|Bo");
        addReading("unclosed quote", "id,name\n1,\"Ada\n2,Bo\n3,\"Cy\"\n", "error: in.csv, line 2: A quote…line 4…");
        addReading("cut off", "id,name\n1,Ada\n2,\"B", "error: in.csv, line 3: A quote is never closed…");
        addReading("repeated header", "id,name\n1,Ada\nid,name\n", "id|name / 1|Ada / !3");
        addReading("twins", "id,name,Name \n", "id|name (column 2)|Name (column 3)");
        addReading("a value under a blank header", "id,name,,\n1,Ada,,\n2,Bo,x,\n3,Cy\n",
                   "id|name|column3 / 1|Ada|∅ / 2|Bo|x / 3|Cy|∅");
        addReading("a late value under a blank header", "id,\n" + QByteArray("1,\n").repeated(200) + "2,x\n",
                   "id|column2 / 1|∅ / … / 2|x");
        addReading("a stray separator under a blank header", "id,name,\n1,Ada\n2,Bo,Jr\n", "id|name / 1|Ada / !3");
        addReading("a blank header's name is taken", "column2,,c\n1,2,3\n", "column2|column2 (column 2)|c / 1|2|3");
        addReading("a value that holds the one name", "tag\nred\ntag;x\nblue\n", "tag / red / tag;x / blue", "", "tag");
        addReading("quoted null text", "id,a\n1,\"NA\"\n2,NA\nNA,NA\n", "id|a / 1|NA / 2|∅ / ∅|∅", "null=NA");
        addReading("quoted null text and no NULL", "a,n\n\"NA\",1\n", "a|n / NA|1", "null=NA");
        addReading("quoted null text before any bare value", "a,b\n\"NA\",\"x\"\n\"y\", NA\n", "a|b / NA|x / y|∅",
                   "null=NA&trim");
        addReading("null text where all is quoted", "id,a,b\n\"1\",\"NA\",\n", "id|a|b / 1|∅|∅", "null=NA");
        addReading("tabs and quotes that are text", "id\ta\n1\t\"Wait\n2\t\"Go\" now\n3\t\"Hi\"\n4\t12\"\n",
                   "id|a / 1|\"Wait / 2|\"Go\" now / 3|\"Hi\" / 4|12\"");
        addReading("tabs and rows between stray quotes", "id\ta\n1\t\"Wait\n2\tx\n3\t12\"\n",
                   "error: in.csv, line 2: A quote opens here…");
        addReading("pipes and rows between stray quotes", "id|a|b\n1|\"Wait|x\n2|12\"|y\n",
                   "error: in.csv, line 2: A quote opens here…");
        addReading("tabs and a quoted line break", "id\ta\n1\t\"x\ny\"\n2\tz\n", "id|a / 1|x\ny / 2|z");
        addReading("tabs, quoting and one bad row", "id\ta\n1\t\"x\"\"\"\n2\t\"y\" z\n", "id|a / 1|x\" / !3");
        addReading("tabs cut off in a quote", "id\ta\n1\t\"x", "error: …never closed…");
        addReading("too many names", "id,v" + QByteArray(",a").repeated(17000), "error: …limit of 16384…", "", "id,v");
        addReading("twins that the job names", "a,A\n1,2\n", "a|A / 1|2", "", "a,A");
        addReading("empty", "", "error: in.csv: The file is empty.");
        addReading("only a mark", "\xef\xbb\xbf\n", "error: in.csv: The file is empty.");
        addReading("header alone", "id,name", "id|name");
        addReading("mark beats setting", "\xef\xbb\xbfid\né\n", "id / é", "encoding=windows-1252");
        addReading("windows-1252", "id\n\x80\xe9", "id / €é", "encoding=windows-1252");
        addReading("shift_jis", "id\n\x95\x5c\n", "id / 表", "encoding=Shift_JIS");
        addReading("bad shift_jis", "a,b\n\x81,1\n", "error: in.csv, line 2: …encoding…", "encoding=Shift_JIS");
        addReading("shift_jis cut off", "a\n\x95", "error: in.csv, line 2: …encoding…", "encoding=Shift_JIS");
        addReading("unassigned byte", "a\n\xd2\n", "error: in.csv, line 2: …encoding…", "encoding=windows-1253");
        addReading("utf-16", QByteArray("\xfe\xff\0i\0\n\0\xe9", 8), "i / é");
        addReading("utf-16 cut off", QByteArray("\xff\xfei\0\n\0x", 7), "error: …encoding…");
        addReading("utf-16 unmarked", QByteArray("i\0\n\0", 4), "error: …encoding…");
        addReading("bad byte", "id,name\n1,a\n2,\xe7,\n", "error: in.csv, line 3: …UTF-8…encoding…");
        addReading("bad byte far in", "id\n" + QByteArray("1\n").repeated(50000) + "\xe7\n",
                   "error: in.csv, line 50002: …");
        addReading("last character cut off", "id\n\xe2\x82", "error: in.csv, line 2: …encoding…");
        addReading("unknown encoding", "id\n", "invalid: encoding…", "encoding=klingon");
        addReading("too many fields", QByteArray("a,").repeated(17000), "error: …limit of 16384…", "separator=,");
    }

    void reads() { checkReading("in.csv"); }

    void saysWhatItRecognised()
    {
        m_folder.write("in.csv", "Staff\nid;name\n1;Ada\n");
        const auto source = m_folder.open("in.csv");
        QCOMPARE(source->recognised(), fileSettings("format=csv&encoding=UTF-8&separator=;&headerRow=2"));
        VERIFY_FITS(source->notices().join(' '), "in.csv: Row 2 is taken as the header…");
        VERIFY_FITS(m_folder.open("in.csv", {}, {{"code"}})->notices().join(' '),
                    "…none of the wanted names…headerRow…");
    }

    void aLastLineWithNoEndGetsANotice()
    {
        const auto notices = [&](const QByteArray& text) {
            m_folder.write("in.csv", text);
            const auto source = m_folder.open("in.csv");
            tableText(*source);
            return source->notices().join(' ');
        };
        VERIFY_FITS(notices("k,v\n1,1234.56\n2,12"), "in.csv: The last line has no line end…");
        for (const char* whole : {"k,v\n1,2\n", "k,v\r1,2\r", "k,v", "k,v\n1,2\n\x1a"})
            QCOMPARE(notices(whole), QString());
    }

    void aColumnDecidesItsDecimalMark()
    {
        QCOMPARE(column("k;v\n1;1.234\n2;7,25\n", "decimal"), "1234 7.25");
        QCOMPARE(column("k;v\n1;1.234\n2;7.25\n", "decimal"), "1.234 7.25");
        QCOMPARE(column("k;v\n1;0.123\n2;1,234\n", "decimal"), "0.123 1234");
        QCOMPARE(column("k;v\n1;1.234\n2;1.000.000\n", "integer"), "1234 1000000");
        QCOMPARE(column("k;v\n1;1.234\n2;7.25\n", "decimal", "decimal=,"), "1234 !");
        QCOMPARE(column("k;v\n1;$1\n2;2\n3;€3\n", "decimal"), "1 2 !");
        QCOMPARE(column("k;v\n1;1 €\n2;2 EUR\n3;3 USD\n", "decimal"), "1 2 !");
        VERIFY_FITS(column("k;v\n1;1.234\n2;5\n", "decimal"), "error: v: \"1.234\"…decimal…");
        VERIFY_FITS(column("k;v\n1;7.25\n2;1.234\n3;7,25\n", "decimal"), "error: v: \"1.234\"…decimal…");
    }

    void aPointIsTheMarkBetweenCommas()
    {
        QCOMPARE(column("k,v\n1,1.234\n2,\"1,234\"\n", "decimal"), "1.234 1234");
        QCOMPARE(column("k,v\n1,\"7,25\"\n2,3\n", "decimal"), "7.25 3");
        QCOMPARE(column("k,v\n1,\"7,25\"\n2,3.5\n", "decimal"), "! 3.5");
        VERIFY_FITS(column("k,v\n1,1.234\n2,\"7,25\"\n", "decimal"), "error: v: …decimal…");
        VERIFY_FITS(column("k,v\n1,\"7,25\"\n2,1.234\n", "decimal"), "error: v: …decimal…");
    }

    void aColumnDecidesDayAgainstMonth()
    {
        QCOMPARE(column("k,v\n1,03/04/2024\n2,4/25/2024\n", "date"), "2024-03-04 2024-04-25");
        QCOMPARE(column("k,v\n1,25.4.2024\n2,3.4.2024\n3,31.2.2024\n", "date"), "2024-04-25 2024-04-03 !");
        VERIFY_FITS(column("k,v\n1,03/04/2024\n2,2024-04-25\n3,31/02/2024\n", "date"), "error: v: …format…");
        VERIFY_FITS(column("k,v\n1,03.04.2024\n", "date"),
                    "error: v: …could be dd.MM.yyyy or MM.dd.yyyy. Set the column's format.");
        VERIFY_FITS(column("k,v\n1,25/04/2024\n2,04/25/2024\n", "date"), "error: v: …format…");
        VERIFY_FITS(column("k,v\n1,03/04/2024\n2,25/04/2024,x\n", "date"), "error: v: …no value in the column…");
    }

    void paddedValuesGetANotice() { VERIFY_FITS(column("k,v\n1,a \n2,b\n", "text"), "a  b …v (1)…trim…"); }
};

QTEST_GUILESS_MAIN(CsvTest)
#include "csv_test.moc"
