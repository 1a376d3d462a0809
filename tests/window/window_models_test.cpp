#include "window/driver.h"

#include "connections/catalog_model.h"
#include "document/job_runner.h"
#include "mapping/mapping_model.h"
#include "outcomes/results_model.h"
#include "widgets/sample_view.h"

#include <QAbstractItemModelTester>
#include <QSemaphore>

using namespace mergedesk;
using namespace mergedesk::test;

namespace {

/// A job that merges a file into the table t, without its window.
struct Desk {
    Desk(const QString& table, const QByteArray& file) : database(server("sqlite"), {table})
    {
        document.jobBinding().edit({}, [&](Job& job) {
            job.connections = {{"db", {database.url()}}};
            job.steps[0] = {.source = {.file = home.write("in.csv", file)}, .target = {"db", {.name = "t"}}};
        });
        await([this] { return inspector.source().state() == Sampler::Ready; }, "the sample");
    }

    QStringList column(int section) const
    {
        QStringList texts;
        for (int row = 0; row < mapping.rowCount(); ++row)
            texts << mapping.index(row, section).data().toString();
        return texts;
    }

    bool setChecked(int row, int section, bool on)
    {
        return mapping.setData(mapping.index(row, section), on ? Qt::Checked : Qt::Unchecked, Qt::CheckStateRole);
    }

    Home home;
    TestDatabase database;
    Connections connections{nullptr};
    JobDocument document{connections, {}};
    StepInspector inspector{document};
    MappingModel mapping{inspector};
    QAbstractItemModelTester tester{&mapping};
};

const QString plainTable = "CREATE TABLE t (id integer PRIMARY KEY, code text UNIQUE, name text)";

} // namespace

class WindowModelsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLatestRequestIsAnswered()
    {
        const Home home;
        Worker worker;
        Request request;
        QSemaphore started;
        QSemaphore released;
        QList<int> answers;
        const auto note = [&](const Answer<int>& answer) { answers << answer.value.value_or(-1); };
        request.start(
            worker,
            [&](Canceller&) {
                started.release();
                released.acquire();
                return 1;
            },
            note);
        started.acquire();
        request.start(
            worker, [](Canceller&) { return 2; }, note);
        worker.ask(
            this, []() -> int { throw Error(ErrorCode::Other, "no"); }, note);
        released.release();
        QTRY_COMPARE(answers, QList({2, -1}));
    }

    void anEditListsOnlyItsColumn()
    {
        Desk desk(plainTable, "id,code,title\n1,a,Ada\n");
        QCOMPARE(desk.column(MappingModel::Source), QStringList({"id", "code", "not mapped"}));
        QVERIFY(desk.mapping.setData(desk.mapping.index(2, MappingModel::Source), "title", Qt::EditRole));
        QVERIFY(desk.document.step().columns == std::vector<ColumnMapping>({{.target = "*"}, {"name", "title"}}));
        QCOMPARE(desk.column(MappingModel::Example), QStringList({"1", "a", "Ada"}));

        QVERIFY(desk.setChecked(1, MappingModel::Update, false));
        QVERIFY(!desk.inspector.preview().sql.contains("\"code\" = source"));
        QVERIFY(!desk.setChecked(0, MappingModel::Update, true));
        desk.document.undoStack().undo();
        QVERIFY(desk.inspector.preview().sql.contains("\"code\" = source"));
    }

    void anExcludedColumnStaysExcluded()
    {
        Desk desk(plainTable, "id,code,name\n1,a,Ada\n");
        desk.mapping.unmap(1);
        QCOMPARE(desk.column(MappingModel::Source), QStringList({"id", "not mapped", "name"}));
        desk.mapping.reset();
        QCOMPARE(desk.column(MappingModel::Source), QStringList({"id", "code", "name"}));
    }

    void aColumnCanStandTwice()
    {
        Desk desk(plainTable, "id,code,name\n1,a,Ada\n");
        desk.mapping.split(2);
        desk.mapping.setMapping(3, {.target = "name", .expression = "upper(source.name)", .insert = false});
        QCOMPARE(desk.column(MappingModel::Target), QStringList({"id", "code", "name", "name"}));
        QVERIFY(desk.inspector.preview().sql.contains("upper("));
    }

    void placeholdersStayWithTheirColumns()
    {
        Desk desk(plainTable, "id,code,name\n1,a,Ada\n");
        desk.document.setValues({{"fit", "round"}});
        desk.document.stepBinding().edit({}, [](Step& step) {
            step.columns = {{"id"}, {"code"}, {"name"}};
            step.placeholders = {{"/columns/2/fit", "${fit}"}};
        });
        desk.mapping.unmap(1);
        QCOMPARE(desk.document.step().placeholders.keys(), QStringList{"/columns/1/fit"});
    }

    void aUniqueIndexIsProposedWhereTheSourceLacksThePrimaryKey()
    {
        Desk desk(plainTable, "code,name\na,Ada\n");
        QCOMPARE(desk.inspector.preview().key, QStringList{"code"});
        QCOMPARE(desk.document.undoStack().count(), 1);
        QVERIFY(desk.setChecked(2, MappingModel::Key, true));
        QVERIFY(desk.setChecked(1, MappingModel::Key, false));
        QCOMPARE(desk.inspector.preview().key, QStringList{"name"});
    }

    void aProblemIsShownOnItsRow()
    {
        Desk desk(plainTable, "id,code,name\n1,a,Ada\n");
        desk.mapping.setMapping(2, {"name", "nmae"});
        const QStringList examples = desk.column(MappingModel::Example);
        QCOMPARE(examples.mid(0, 2), QStringList({"1", "a"}));
        QVERIFY2(examples[2].startsWith("✕") && examples[2].contains("nmae"), qPrintable(examples[2]));
    }

    void typingIntoOneBoxIsUndoneAtOnce()
    {
        Desk desk(plainTable, "id\n1\n");
        for (const char* typed : {"a", "ab", "abc"})
            desk.document.stepBinding()[&Step::name].set(typed, {"Name", this});
        desk.document.undoStack().undo();
        QCOMPARE(desk.document.step().name, "");
        QCOMPARE(desk.document.step().target.table.name, "t");
    }

    void resultsAreReadAsTheyAreLookedAt()
    {
        QByteArray file = "id,name\n";
        for (int id = 1; id <= 5000; ++id)
            file += QByteArray::number(id) + ",n\n";
        Desk desk(plainTable, file);
        JobRunner runner(desk.document);
        runner.compare();
        QTRY_VERIFY(runner.report());
        ResultsModel model;
        model.show(runner.report()->steps[0].rows, {.outcomes = {Outcome::Inserted}}, Tense::Planned);
        QTRY_COMPARE(model.rowCount(), 5000);
        const auto idAt = [&](int row) { return model.index(row, ResultsModel::FirstValueSection).data().toString(); };
        QCOMPARE(idAt(0), "1");
        QCOMPARE(idAt(4999), "");
        for (int row = 4999; row > 0; row -= 128)
            QTRY_COMPARE(idAt(row), QString::number(row + 1));
        // By now that page has made room for others.
        QCOMPARE(idAt(4999), "");
        const QAbstractItemModelTester tester(&model);
        model.show(runner.report()->steps[0].rows, {.outcomes = {Outcome::Failed}}, Tense::Planned);
        QTRY_VERIFY(!model.isLoading());
        QCOMPARE(model.rowCount(), 0);
    }

    void nullDiffersFromTheTextNull()
    {
        const Desk desk(plainTable, "id,code,name\n,NULL,\"\"\n");
        SampleModel model;
        const QAbstractItemModelTester tester(&model);
        model.setSample(desk.inspector.source().sample());
        const auto looks = [&](int column) {
            const QModelIndex cell = model.index(0, column);
            return cell.data().toString() + (cell.data(Qt::FontRole).value<QFont>().italic() ? " in italics" : "");
        };
        QCOMPARE(QStringList({looks(0), looks(1), looks(2)}),
                 QStringList({"NULL in italics", "NULL", "\"\" in italics"}));
    }

    void theTreeKeepsWhatItHasLoadedWhenConnectionsComeAndGo()
    {
        Desk desk(plainTable, "id\n1\n");
        CatalogModel model(desk.connections);
        const QAbstractItemModelTester tester(&model);
        const ConnectionSpec own = desk.document.locatedConnections().at(0);
        ConnectionSpec other = ConnectionSpec::parse("sqlite:" + desk.home.path("missing.db"));
        model.setJobConnections({own});
        const QPersistentModelIndex node = model.index(0, 0);
        model.load(node);
        QTRY_COMPARE(model.index(0, 0, node).data(), "t");
        model.setJobConnections({other, own});
        QCOMPARE(node.row(), 1);
        model.load(model.index(0, 0));
        QTRY_VERIFY(
            model.index(0, 0, model.index(0, 0)).data(CatalogNode::AsideRole).toString().contains("missing.db"));
        model.setJobConnections({own});
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(model.index(0, 0, node).data(), "t");
    }
};

QTEST_MAIN(WindowModelsTest)
#include "window_models_test.moc"
