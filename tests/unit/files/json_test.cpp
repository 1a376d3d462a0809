#include "source/row_converter.h"
#include "unit/files/file_support.h"
#include "values/error.h"

#include <QTest>

#include <array>

#include <unistd.h>

using namespace mergedesk;
using namespace mergedesk::test;

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void readsLines_data()
    {
        addReadingColumns();
        addReading("absent is not null", "{\"id\":1,\"a\":null}\r\n\r\n{\"b\":\"\",\"id\":2}", "id|a|b / 1|∅|– / 2|–|");
        addReading("exact numbers", R"({"a":12345678901234567890123.10 ,"b":-1E400,"c":true})",
                   "a|b|c / 12345678901234567890123.10|-1E400|true");
        addReading("escapes", "\xef\xbb\xbf{\"\\u00e9\":\"\\ud83d\\ude00\\n\\\"\"}", "é / 😀\n\"");
        addReading("nested", R"({"a": { "b": [1.50, "x y"] }, "c": []})", R"(a|c / {"b":[1.50,"x y"]}|[])");
        addReading("names in another case", "{\"First_Name\":1}\n{\"firstName\":2}", "First_Name / 1 / 2");
        addReading("names that are both there", "{\"_id\":1,\"id\":2}\n{\"id\":3}", "_id|id / 1|2 / –|3");
        addReading("paths", "{\"a\":{\"B\":1},\"t\":[5,6]}\n{\"a\":null,\"t\":[5]}\n{\"a\":7}",
                   "a|t|$.a.b|$['t'][1] / {\"B\":1}|[5,6]|1|6 / ∅|[5]|∅|– / 7|–|–|–", "", "$.a.b,$['t'][1]");
        addReading("bad path", "{}", "invalid: \"$.a[*]\" is not a path…", "", "$.a[*]");
        addReading("broken lines",
                   "{\"a\":1\n{\"a\":2}\n{\"a\":01}\n[1]\n{\"a\":1}{\"a\":1}\n{\"a\":1,\"a\":2}\n{\"a\":[nul]}\n"
                   "{\"a\":\"\\ud800\"}\n{\"a\":1,}\n{\"a\":NaN}\n{\"a\":1} x\n{\"a\":3}",
                   "a / !1 / 2 / !3 / !4 / !5 / !6 / !7 / !8 / !9 / !10 / !11 / 3");
        addReading("too deep", "{\"a\":" + QByteArray("[").repeated(5000) + QByteArray("]").repeated(5000) + "}",
                   "column1 / !1");
        addReading("really an array", "[\n{\"a\":1},\n{\"a\":2}\n]", "a / 1 / 2");
        addReading("bad bytes", "{}\n{\"a\":\"\xe9\"}", "error: in.jsonl, line 2: …encoding…");
        addReading("empty", " \n", "error: …empty.");
    }
    void readsLines() { checkReading("in.jsonl"); }

    void readsWholeFiles_data()
    {
        addReadingColumns();
        const char* plain = "id / 1 / 2";
        const QByteArray wrapped = "{\"meta\": {\"x\": \"]}\\\\\"}, "
                                   R"("result": {"Items": [{"id": 1}, {"id": 2}], "n": 2}, "z": [1]})";
        addReading("array", R"([{"id":1} , {"id":2}])", plain);
        addReading("one object", R"({"id":1})", "id / 1");
        addReading("objects in a row", "{\n\"id\":1\n}\n{\n\"id\":2\n}\n", plain);
        addReading("really lines", "{\"id\":1}\n{\"id\":\n{\"id\":2}\n", "id / 1 / !2 / 2");
        addReading("path", wrapped, plain, "path=$.result.items[*]");
        addReading("path without its start", wrapped, plain, "path=result.Items");
        addReading("path through pages", "{\"a\":[{\"id\":1}]}\n{\"a\":[]}\n{\"a\":[{\"id\":2}]}", plain, "path=a");
        addReading("misspelt path", wrapped, "error: …$.reslt…Did you mean \"result\"?", "path=$.reslt");
        addReading("path to a number", wrapped, "error: …neither an array…", "path=result.n");
        addReading("envelope", wrapped, plain, "", "id");
        addReading("no wrapper", R"({"id":1,"parts":[{"no":2}]})", R"(id|parts / 1|[{"no":2}])", "", "id");
        addReading("a record with a list", R"({"id":1,"parts":[{"id":2}]})", R"(id|parts / 1|[{"id":2}])", "",
                   "id,parts");
        addReading("a wrapper with an id", R"({"id":7,"items":[{"id":1},{"id":2,"a":3}]})", "id|a / 1|– / 2|3", "",
                   "id,a");
        addReading("wrapper or record", R"({"id":1,"parts":[{"id":2}]})", "error: …$.parts…path…", "", "id");
        addReading("record by its path", R"({"id":1,"parts":[{"id":2}]})", R"(id|parts / 1|[{"id":2}])", "path=$",
                   "id");
        addReading("an empty wrapper with an id", R"({"id":7,"items":[]})", "error: …$.items…path…", "", "id,a");
        addReading("GeoJSON", R"({"type":"FeatureCollection","name":"x","features":[{"type":"Feature"}]})",
                   "type / Feature", "", "type,name");
        addReading("two lists", R"({"a":[{"id":1}],"b":[{"id":2}]})", "error: …$.a, $.b…path…", "", "id");
        addReading("no records", "[ ]", "id|name", "", "id,ID,name");
        addReading("not an object", "[{\"id\":1},\n5,\n{\"id\":2}]", "id / 1 / !2 / 2");
        addReading("broken element", "[{\"id\":1},\n{\"id\":tru}]", "error: in.json, line 2: …not valid JSON.");
        addReading("missing comma", "[{\"id\":1}\n{\"id\":2}]", "error: in.json, line 2: …not valid…");
        addReading("last comma", "[{\"id\":1},]", "error: …not valid…");
        addReading("cut off", "[{\"id\":1},{\"id\":2}", "error: …cut off.");
        addReading("cut off after the records", R"({"a":[{"id":1}],"n":)", "error: …cut off.", "path=a");
        addReading("text after the end", "[{\"id\":1}] x", "error: …not valid…");
        addReading("too deep", QByteArray("[").repeated(5000), "error: …limit of 200.");
    }
    void readsWholeFiles() { checkReading("in.json"); }

    void marksTheFieldsThatSomeDocumentLacks()
    {
        const FileFolder folder;
        folder.write("in.jsonl", "{\"id\":1,\"a\":{\"b\":1,\"c\":1},\"x\":1}\n{\"ID\":2,\"a\":{\"b\":null}}\nbroken");
        const auto source = folder.open("in.jsonl", {}, {{}, {"$.a.b", "$.a.c"}});
        QStringList optional;
        for (const Field& field : source->fields()) {
            if (field.optional)
                optional << field.name;
        }
        QCOMPARE(optional, QStringList({"x", "$.a.c"}));
    }

    void veryManyUnusedFieldsShareOne()
    {
        QByteArray lines;
        for (int id = 0; id < 3000; ++id)
            lines += QString("{\"id\":%1,\"k%1\":\"a\",\"n\":null}\n").arg(id).toUtf8();
        const FileFolder folder;
        folder.write("in.jsonl", lines);
        VERIFY_FITS(tableText(*folder.open("in.jsonl", {}, {{"id"}})),
                    R"(mergedesk_unused|id / {"k0":"a","n":null}|0 / … / {"k2999":"a","n":null}|2999)");
    }

    void aLargeDocumentsNestedValuesAreChecked()
    {
        const QByteArray start = "{\"a\":[" + QByteArray("1,").repeated(1'200'000);
        const FileFolder folder;
        folder.write("in.jsonl", start + "2]}\n" + start + "2 3]}\n");
        QVERIFY(tableText(*folder.open("in.jsonl")).endsWith("1,2] / !2"));
    }

    void numbersAreNeverRespelt()
    {
        const FileFolder folder;
        folder.write("in.jsonl", R"({"a":1.234,"b":"1.234","c":"12"})");
        const auto source = folder.open("in.jsonl", fileSettings("decimal=,"));
        const ColumnType decimal = columnType("decimal");
        const ColumnType json = columnType("json");
        RowConverter converter(*source, {{0, "a", decimal}, {1, "b", decimal}, {0, "a", json}, {2, "c", json}}, {});
        SourceBatch batch;
        QVERIFY(source->read(batch));
        Batch out(4);
        std::vector<ConversionFault> faults;
        converter.convert(batch.rows, 0, out, faults);
        QCOMPARE(rowText(out, 0), "1.234|1234|1.234|\"12\"");
    }

    void standardInputCanBeCancelledAndOpenedAgain()
    {
        std::array<int, 2> ends{};
        const std::string_view text = "{\"id\":1}\n{\"id\":2}\n";
        QCOMPARE(pipe(ends.data()), 0);
        dup2(ends[0], STDIN_FILENO);
        int checks = 0;
        const auto cancelSoon = [&] {
            if (++checks > 1)
                throw Cancelled();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, openFile({"-"}, QDir(), {{}, {}, cancelSoon}));

        QCOMPARE(write(ends[1], text.data(), text.size()), ssize_t(text.size()));
        close(ends[1]);
        for (int turn = 0; turn < 2; ++turn)
            QCOMPARE(tableText(*openFile({"-"}, QDir())), "id / 1 / 2");
    }
};

QTEST_GUILESS_MAIN(JsonTest)
#include "json_test.moc"
