#include "db/odbc/odbc_product.h"
#include "dialects/catalog_answers.h"
#include "dialects/parser.h"
#include "scenarios/scenario.h"
#include "sql/select.h"
#include "support/set_up.h"
#include "values/names.h"

#include <QTest>

#include <map>

using namespace mergedesk;
using namespace mergedesk::test;

// What the scenarios do not reach on the stand-ins: the catalogs, each server's own types, and users' queries.
class SyntaxTest : public QObject {
    Q_OBJECT

    static QString currentScheme()
    {
        QFETCH_GLOBAL(QString, scheme);
        return scheme;
    }

    static QString choose(const QString& sqlServer, const QString& oracle, const QString& snowflake)
    {
        return currentScheme() == u"sqlserver" ? sqlServer : (currentScheme() == u"oracle" ? oracle : snowflake);
    }

    Parser& parser() { return m_parsers.try_emplace(currentScheme(), currentScheme()).first->second; }

    void mustParse(const QStringList& statements)
    {
        const QStringList faults = parser().faults(statements);
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults.size(), 0);
    }

    static Value sampleOf(const ColumnType& type)
    {
        static const QMap<Kind, QString> samples{{Kind::Integer, "-12"},
                                                 {Kind::Decimal, "-1.50"},
                                                 {Kind::Float, "1e+20"},
                                                 {Kind::Boolean, "true"},
                                                 {Kind::Date, "2024-01-31"},
                                                 {Kind::Time, "13:45:00.25"},
                                                 {Kind::Timestamp, "2024-01-31 13:45:00"},
                                                 {Kind::TimestampTz, "2024-01-31 13:45:00-05:30"},
                                                 {Kind::Binary, "\\x0a1f"}};
        return samples.value(type.kind, "it's \\\n日本😀 \\");
    }

    std::map<QString, Parser> m_parsers;
    std::shared_ptr<const Dialect> m_dialect;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("scheme");
        for (const char* scheme : {"sqlserver", "oracle", "snowflake"})
            QTest::newRow(scheme) << scheme;
    }

    void init() { m_dialect = makeDialect(currentScheme()); }
    void cleanupTestCase() { m_parsers.clear(); }

    void catchesPlantedErrors()
    {
        const Table table{.name = {.name = "t"}};
        const QString merge = m_dialect->writes().merge({.table = &table,
                                                         .source = "s",
                                                         .match = {"target.id = source.id"},
                                                         .set = {{"a", "source.a"}},
                                                         .values = {{"id", "source.id"}}});
        mustParse({merge});
        QList<std::pair<QString, QString>> slips{
            {"USING", "USE"},          {"UPDATE SET", "UPDATE"},      {"MATCHED THEN", "MATCHED"},
            {"VALUES (", "VALUES (("}, {"= source.a", "= source.a,"}, {"MERGE", "SELECT 1 FROM"}};
        if (currentScheme() == u"sqlserver") // The second is valid from 2012 on.
            slips.append({{";", ""}, {"= source.a", "= IIF(1 = 1, 1, 2)"}, {"= source.a", "= source.a > 1"}});
        if (currentScheme() == u"oracle")
            slips.emplace_back("ON (target.id = source.id)", "ON target.id = source.id");
        for (const auto& [right, wrong] : slips) {
            QVERIFY(merge.contains(right));
            QVERIFY2(parser().faults({QString(merge).replace(right, wrong)}).size() == 1, qPrintable(wrong));
        }
    }

    void readsTheCatalog()
    {
        QStringList asked;
        const Query query = saleCatalog(currentScheme(), asked);
        const Catalog& catalog = m_dialect->catalog();
        const Table sale = catalog.table(query, {.name = "sale"});
        QCOMPARE(sale.name.display(), choose("Shop.dbo.SALE", "SCOTT.SALE", "SHOP.PUBLIC.SALE"));
        QCOMPARE(sale.estimatedRows, 12);
        QCOMPARE(namesOf(sale.columns), QStringList({"ID", "CODE", "PRICE", "SHOP", "TWICE", "SEEN", "NOTE"}));
        const Column& code = sale.columns[1];
        QVERIFY(sale.columns[0].identity && sale.columns[0].defaultSql.isEmpty() && sale.columns[4].computed);
        QVERIFY(!code.nullable && !code.volatileDefault && !code.computed && sale.columns[5].volatileDefault);
        QCOMPARE(code.type.length, 7);
        QCOMPARE(code.type.encoding, choose("windows-1253", "ISO-8859-7", {}));
        QCOMPARE(code.collation, choose("Greek_CI_AS", {}, "'en-ci'"));
        QCOMPARE(code.defaultSql, choose("CAST(('it''s') AS nvarchar(max))", "TO_CHAR('it''s')", "'it''s'"));
        QCOMPARE(std::pair(sale.columns[2].type.precision, sale.columns[2].type.scale), std::pair(6, 2));
        QVERIFY(sale.columns[3].nullable && sale.columns[3].defaultSql.isEmpty());
        QCOMPARE(sale.columns[5].type.scale, 3);
        QVERIFY(sale.columns[6].type.encoding.isEmpty());
        QCOMPARE(sale.columns[6].rewritten, currentScheme() == u"oracle");

        QCOMPARE(sale.primaryKey, {"ID"});
        QCOMPARE(sale.indexes[1].columns, QStringList({"SHOP", "CODE"}));
        QVERIFY(sale.indexes[1].unique && sale.indexes[1].isPlain());
        QCOMPARE(sale.indexes[1].nullsCollide, currentScheme() != u"snowflake");
        if (currentScheme() != u"snowflake") {
            QCOMPARE(sale.indexes[2].columns, QStringList({"PRICE", "SHOP"}));
            QCOMPARE(sale.indexes[2].parts.size(), 1);
        }
        QCOMPARE(namesOf(sale.checks), {"SANE"});
        QCOMPARE(sale.checks[0].columns, {"PRICE"});
        QCOMPARE(namesOf(sale.foreignKeys), {"UP"});
        QCOMPARE(namesOf(sale.referencedBy), {"DOWN"});
        QCOMPARE(sale.foreignKeys[0].columns + sale.foreignKeys[0].parentColumns, QStringList({"SHOP", "ID"}));
        QCOMPARE(sale.referencedBy[0].deleteActs, currentScheme() != u"snowflake");

        const QString database = choose("sh]op'", {}, "shop");
        catalog.databases(query);
        catalog.schemas(query, database);
        catalog.tables(query, {}, {});
        QVERIFY_THROWS_EXCEPTION(InvalidError, catalog.table(query, {database, "a'b", "sales'"}));
        // Without keys, SQL Server is asked about those that it hides.
        catalog.table([&](const QString& sql) { return sql.contains(u"foreign_key_columns") ? Batch(1) : query(sql); },
                      sale.name);
        for (const QString& sql : asked) // The transport must let them through.
            QVERIFY(sql.startsWith(u"SHOW ") || soleSelect(sql, m_dialect->features().lexicon) == sql);
        mustParse(asked + m_dialect->writes().advanceIdentity(sale, sale.columns[0]) + m_dialect->locks().lock(sale));
        const SqlLocks& locks = m_dialect->locks();
        QStringList locking = locks.lockTable(sale, false) + locks.holdTurn(sale, 1) + locks.endTurn(sale) +
                              locks.limitWaits(0.1) + QStringList{locks.sessionId(), locks.blocker(7, nullptr)};
        if (const std::optional<LagQuery> lag = m_dialect->queries().replicaLag())
            locking << lag->sql;
        locking.removeAll(QString());
        mustParse(locking);
    }

    void blamesARowOnlyForItsValues()
    {
        QCOMPARE(m_dialect->causeOf("22000", choose("242", "1847", "100040").toInt()), Cause::Row);
        QCOMPARE(m_dialect->causeOf("22000", choose("529", "1870", "1065").toInt()), Cause::Statement);
        QCOMPARE(m_dialect->causeOf("22000", choose("33557097", "1890", "90073").toInt()), Cause::Other);
    }

    void writesEveryType()
    {
        const QString names = choose(
            "tinyint;bigint;decimal(38,0);money;smallmoney;real;float;bit;date;time(3);datetime;smalldatetime;"
            "datetime2(2);"
            "datetimeoffset(7);char(3);varchar(8000);nvarchar(9);nvarchar(max);text;binary(4);varbinary(max);image;"
            "rowversion;uniqueidentifier;xml;geography;geometry;hierarchyid;sql_variant",
            "NUMBER;NUMBER(9,0);NUMBER(6,2);NUMBER(5,-2);FLOAT(126);BINARY_FLOAT;BINARY_DOUBLE;DATE;TIMESTAMP(3);"
            "TIMESTAMP(6) WITH TIME ZONE;TIMESTAMP(6) WITH LOCAL TIME ZONE;CHAR(30 CHAR);VARCHAR2(9 "
            "BYTE);NVARCHAR2(9);CLOB;"
            "NCLOB;BLOB;RAW(16);XMLTYPE;INTERVAL DAY(2) TO SECOND(3);INTERVAL YEAR(2) TO MONTH",
            "NUMBER(38,0);NUMBER(6,2);FLOAT;BOOLEAN;DATE;TIME(3);TIMESTAMP_NTZ(3);TIMESTAMP_TZ(9);TIMESTAMP_LTZ(6);"
            "VARCHAR(9);BINARY(4);VARIANT;OBJECT;ARRAY;GEOGRAPHY;GEOMETRY");
        TempTable table{m_dialect->tempTables().name("stage", "0"), {}, "c0"};
        for (const QString& name : names.split(u';'))
            table.columns.push_back({{}, m_dialect->types().parseType(name)});
        for (auto kind = int(Kind::Text); kind <= int(Kind::Other); ++kind)
            table.columns.push_back({{}, ColumnType::of(Kind(kind))});
        table.columns.push_back(
            {.type = m_dialect->types().parseType("varchar(9)"), .collation = choose("Greek_CI_AS", {}, "'en-ci'")});
        table.columns.back().type.encoding = "windows-1253";

        QStringList statements;
        for (Column& column : table.columns) {
            column.name = "c" + QString::number(&column - table.columns.data());
            const ColumnType& type = column.type;
            const ColumnType loose = m_dialect->types().looseType(type);
            const QStringList values{m_dialect->types().literal(sampleOf(type), type),
                                     m_dialect->types().literal(std::nullopt, loose),
                                     m_dialect->types().selectable("t.a", type),
                                     m_dialect->types().selectable("t.a", loose),
                                     m_dialect->types().fitted("t.a", type, Fit::Round),
                                     m_dialect->types().fitted("t.a", type, Fit::Truncate),
                                     m_dialect->comparison().collated("t.a", column),
                                     "CAST(t.a AS " + m_dialect->types().typeName(loose) + u')'};
            for (const QString& value : values)
                statements << "SELECT " + value + " FROM t";
            for (const QString& test :
                 {m_dialect->types().misfit("t.a", type), m_dialect->comparison().differs("t.a", "t.b", column),
                  m_dialect->comparison().keyEquals("t.a", "t.b", column, true)})
                statements << "SELECT 1 FROM t" + (test.isEmpty() ? test : " WHERE " + test);
        }
        for (Column& column : table.columns) // As the planner stages them.
            column.type = column.type.kind == Kind::Other ? m_dialect->types().looseType(column.type) : column.type;
        statements << "SELECT " + m_dialect->textLiteral(QString("😀").repeated(1100)) + " FROM t";
        mustParse(statements + m_dialect->tempTables().create(table) + m_dialect->tempTables().drop(table)
                  << m_dialect->types().loadStatement(table));
    }

    void runsTransactionsAndHints()
    {
        const Table table{.name = {choose("d", {}, "d"), {}, "t"}};
        Write write{.table = &table, .hints = choose("WITH (ROWLOCK)", "PARALLEL(4)", {}), .source = "s"};
        write.match = QStringList{"target." + m_dialect->quote("a") + " < source.a"};
        write.set = write.values = {{"a", "source.a"}};
        const OdbcProduct& product = *odbcProductCalled(currentScheme());
        QStringList statements{
            m_dialect->writes().merge(write) + u'\n' + product.rowCountQuery,
            m_dialect->writes().update(write),
            m_dialect->writes().insert(write),
            m_dialect->writes().remove(write),
            product.transactionQuery,
            m_dialect->features().ignoresKeys ? QString() : m_dialect->createIndex("i", table.name, {"a"}, true)};
        statements.removeAll(QString());
        for (const Access access : {Access::Read, Access::Compare, Access::Write})
            statements << m_dialect->transactions().begin(access);
        mustParse(statements);
    }

    void nestsAnyQuery()
    {
        QStringList queries{"select a from t order by a; -- last", "SELECT DISTINCT(a) FROM t",
                            "WITH x AS (SELECT a FROM t) SELECT a FROM x ORDER BY a",
                            "SELECT a FROM t UNION SELECT a FROM u ORDER BY 1"};
        if (currentScheme() == u"sqlserver")
            queries << "SELECT TOP 3 a FROM t ORDER BY a OPTION (MAXDOP 1)"
                    << "(SELECT a FROM t) EXCEPT SELECT TOP 1 a FROM u ORDER BY a";
        QStringList statements;
        for (const QString& query : queries) {
            const NestedQuery nested = m_dialect->queries().nested(query);
            statements << m_dialect->queries().firstRows(query, 5)
                       << nested.with + "INSERT INTO s SELECT a FROM " + m_dialect->aliased(nested.table, "source");
        }
        mustParse(statements);
        if (currentScheme() != u"sqlserver")
            return;
        // The parser does not know that an order in brackets must pick rows.
        QCOMPARE(m_dialect->queries().nested(queries[0]).table, "(select a from t )");
        QCOMPARE(m_dialect->queries().nested(queries[4]).table, "(SELECT TOP 3 a FROM t ORDER BY a )");
        QCOMPARE(m_dialect->queries().nested(queries[5]).table, "((SELECT a FROM t) EXCEPT SELECT TOP 1 a FROM u )");
        QVERIFY(m_dialect->queries().nested("SELECT a FROM t ORDER BY a OFFSET 2 ROWS").table.contains("OFFSET"));
    }

    /// As they would be sent to a live server.
    void setsUpTheScenarios()
    {
        const Server live{currentScheme(), currentScheme() + u':'};
        QStringList statements;
        for (const QString& name : Scenario::names()) {
            if (const std::optional<Scenario> scenario = Scenario::load(name, live))
                statements << spelledFor(live, scenario->setUp + scenario->probe);
        }
        if (currentScheme() == u"snowflake") // Its parser is older than these two.
            statements.removeIf(
                [](const QString& sql) { return sql.contains(u") ORDER ") || sql.contains(u", CHECK"); });
        QVERIFY(statements.size() > 200);
        mustParse(statements);
    }
};

QTEST_GUILESS_MAIN(SyntaxTest)
#include "syntax_test.moc"
