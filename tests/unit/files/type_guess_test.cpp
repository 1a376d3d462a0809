#include "source/type_guess.h"
#include "unit/files/file_support.h"

#include <QTest>

using namespace mergedesk;
using namespace mergedesk::test;

class TypeGuessTest : public QObject {
    Q_OBJECT

private slots:
    void proposesNoTypeThatChangesAValue_data()
    {
        QTest::addColumn<QString>("kind");
        const auto add = [](const char* kind, std::initializer_list<const char*> fields) {
            for (const char* values : fields)
                QTest::newRow(values) << kind;
        };
        add("text", {"001|001", "-007|5", "2,2|2", "1,234|5", "$12|$3.50", "(12)|3", "12-|3", "1 234", "12E3|4E1",
                     "+4712", "1.9|1.10", "F|F", "NO|NO", "N|Y", "true|2", "3:10|12:30", "01020304", " "});
        add("text", {"d41d8cd98f00b204e9800998ecf8427e", "2024-01-31 10:00+02:00|2024-01-31 10:00",
                     "1000000000000000000000000000000000000000"});
        add("integer", {"0|1", "-12| 7|"});
        add("decimal", {"1.50|20.25|3", "1.5e3|.5|1e-05", "0.7254408972487491"});
        add("float", {"1e-300|2.5"});
        add("boolean", {"true|FALSE", "Yes|No"});
        add("time", {"13:45:00|1:45 PM"});
        add("timestamptz", {"2024-01-31 10:00+02:00|2024-01-31T10:00:00Z"});
        add("uuid", {"d41d8cd9-8f00-b204-e980-0998ecf8427e"});
    }

    void proposesNoTypeThatChangesAValue()
    {
        QFETCH(QString, kind);
        QByteArray text = "k,v\n";
        for (const QByteArray& value : QByteArray(QTest::currentDataTag()).split('|'))
            text += "1,\"" + value + "\"\n";
        QCOMPARE(guess(text), columnType(kind).kind);
    }

    void semicolonsAllowADecimalComma() { QCOMPARE(guess("k;v\n1;1.234,50\n2;7,25\n"), Kind::Decimal); }

private:
    static Kind guess(const QByteArray& text)
    {
        const FileFolder folder;
        folder.write("in.csv", text);
        return guessTypes(*folder.open("in.csv"), [] {}).at(1).kind;
    }
};

QTEST_GUILESS_MAIN(TypeGuessTest)
#include "type_guess_test.moc"
