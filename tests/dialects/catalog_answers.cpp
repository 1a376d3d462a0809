#include "dialects/catalog_answers.h"

#include <algorithm>

namespace mergedesk::test {
namespace {

/// Words that pick out a statement, and its rows. An empty cell is NULL.
using Answers = std::vector<std::pair<QString, QStringList>>;

const Answers sqlServerAnswers{
    {"o.type IN", {"SALE|0|12|dbo|Shop|77"}},
    {"generated_always_type",
     {"ID|int|4|10|0|0|1|0|||0||1|0|0|", "CODE|varchar|7|0|0|0|0|0|Greek_CI_AS|1253|5|('it''s')|2|0|0|",
      "PRICE|decimal|5|6|2|1|0|0|||0||3|0|0|", "SHOP|int|4|10|0|1|0|0|||0||4|0|0|",
      "TWICE|timestamp|8|0|0|0|0|1|||0||5|0|0|", "SEEN|datetime2|7|23|3|1|0|0|||6|(sysdatetime())|6|0|0|",
      "NOTE|nvarchar|-1|0|0|1|0|0|Greek_CI_AS|1253|0||7|0|0|"}},
    {"is_memory_optimized", {"0|1|0"}},
    {"key_ordinal", {"PK|1|1|1|ID||", "ONE|1|1|0|SHOP||", "ONE|2|1|0|CODE||", "SOME|1|1|0|PRICE||([SHOP]>(0))"}},
    {"check_constraints", {"SANE|([PRICE]>(0))"}},
    {"foreign_key_columns",
     {"UP|1|Shop|dbo|SALE|SHOP|Shop|dbo|SHOP|ID|0|0|1", "DOWN|1|Shop|dbo|LINE|SALE|Shop|dbo|SALE|ID|1|0|1"}}};

const Answers oracleAnswers{
    {"all_objects", {"SALE|0|12|SCOTT|0"}},
    {"MAP_CHARSET", {"ISO-8859-7"}},
    {"all_tab_cols",
     {"ID|NUMBER|22|0||10|0|N|NO|YES|NO||ISEQ$$_7|\"SCOTT\".\"ISEQ$$_7\".nextval",
      "CODE|VARCHAR2|7|7|B|||N|NO|NO|NO|USING_NLS_COMP||'it''s' -- why\n", "PRICE|NUMBER|22|0||6|2|Y|NO|NO|NO|||",
      "SHOP|NUMBER|22|0|||0|Y|NO|NO|NO|||NULL ", "TWICE|NUMBER|22|0||||Y|YES|NO|NO|||\"PRICE\"*2",
      "SEEN|TIMESTAMP(3)|11|0|||3|Y|NO|NO|NO|||SYSTIMESTAMP", "NOTE|NCLOB|4000|0||||Y|NO|NO|NO|USING_NLS_COMP||"}},
    {"IN ('P', 'U')", {"PK|1|1|1|ID||", "ONE|1|1|0|SHOP||", "ONE|2|1|0|CODE||"}},
    {"all_ind_expressions", {"SOME|1|1|0|SYS_NC00008$|CASE WHEN \"SHOP\">0 THEN \"PRICE\" END|"}},
    {"search_condition_vc", {"SANE|price > 0", "SYS_C1|\"CODE\" IS NOT NULL"}},
    {"delete_rule", {"UP|1||SCOTT|SALE|SHOP||SCOTT|SHOP|ID|0|0|1", "DOWN|1||SCOTT|LINE|SALE||SCOTT|SALE|ID|1|0|1"}},
    {"all_triggers", {"1|BEGIN :NEW.note := 'x'; END;"}}};

const Answers snowflakeAnswers{
    {"SHOW TERSE DATABASES", {"2024|SHOP"}},
    {"SHOW", {"a key"}},
    {"row_count", {"SALE|false|12|SHOP|PUBLIC"}},
    {"ordinal_position",
     {"ID|NUMBER||38|0||NO|YES|||", "CODE|TEXT|7||||NO|NO||en-ci|'it''s'", "PRICE|NUMBER||6|2||YES|NO|||",
      "SHOP|NUMBER||38|0||YES|NO|||", "TWICE|NUMBER||7|2||YES|NO|PRICE * 2||",
      "SEEN|TIMESTAMP_NTZ||||3|YES|NO|||CURRENT_TIMESTAMP()", "NOTE|TEXT|16777216||||YES|NO|||"}},
    {"TRUE, TRUE", {"PK|1|true|true|ID||"}},
    {"TRUE, FALSE", {"ONE|1|true|false|SHOP||", "ONE|2|true|false|CODE||"}},
    {"<> \"pk_table_name\"", {"DOWN|1|SHOP|PUBLIC|LINE|SALE|SHOP|PUBLIC|SALE|ID|false|false|true"}},
    {"fk_name", {"UP|1|SHOP|PUBLIC|SALE|SHOP|SHOP|PUBLIC|SHOP|ID|false|false|true"}},
    {"check_clause", {"SANE|PRICE > 0"}}};

} // namespace

Query saleCatalog(const QString& scheme, QStringList& asked)
{
    const Answers& answers =
        scheme == u"sqlserver" ? sqlServerAnswers : (scheme == u"oracle" ? oracleAnswers : snowflakeAnswers);
    return [&](const QString& sql) {
        asked << sql;
        const auto found = std::ranges::find_if(answers, [&](const auto& each) { return sql.contains(each.first); });
        if (found == answers.end())
            return Batch(1);
        Batch rows(found->second.first().count(u'|') + 1);
        for (const QString& cell : found->second.join(u'|').split(u'|'))
            rows.addValue(cell.isEmpty() ? Value() : cell);
        return rows;
    };
}

} // namespace mergedesk::test
