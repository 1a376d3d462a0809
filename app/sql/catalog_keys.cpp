#include "sql/catalog_keys.h"

#include "values/error.h"

#include <algorithm>

namespace mergedesk {

void addIndexes(Table& table, const Batch& rows, const Lexicon& lexicon)
{
    std::vector<Index> indexes;
    std::vector<bool> computes;
    forEachRow(rows, [&](const CatalogRow& row) {
        if (row.integer(1) == 1) {
            indexes.push_back({row.text(0), {}, {}, row.text(6), row.flag(2)});
            computes.push_back(!row.isNull(6));
        }
        if (row.flag(3))
            table.primaryKey << row.text(4);
        Index& index = indexes.back();
        const QString column = u'"' + row.text(4).replace(u'"', "\"\"") + u'"';
        index.parts << (row.isNull(5) ? column : storedOperand(row.text(5), lexicon));
        index.columns << (row.isNull(5) ? QStringList(row.text(4)) : columnsNamedIn(row.text(5), table, lexicon));
        computes.back() = computes.back() || !row.isNull(5);
    });
    for (std::size_t i = 0; i < indexes.size(); ++i) {
        Index& index = table.indexes.emplace_back(indexes[i]);
        index.columns << columnsNamedIn(index.where, table, lexicon);
        index.columns.removeDuplicates();
        if (!computes[i])
            index.parts.clear();
    }
}

void addForeignKeys(Table& table, const Batch& rows)
{
    std::vector<ForeignKey> keys;
    forEachRow(rows, [&](const CatalogRow& row) {
        if (row.integer(1) == 1)
            keys.push_back({.name = row.text(0),
                            .child = {row.text(2), row.text(3), row.text(4)},
                            .parent = {row.text(6), row.text(7), row.text(8)},
                            .deleteActs = row.flag(10),
                            .updateActs = row.flag(11),
                            .readable = row.flag(12),
                            .deleteClears = row.integer(10) > 1});
        keys.back().columns << row.text(5);
        keys.back().parentColumns << row.text(9);
    });
    for (const ForeignKey& key : keys)
        addForeignKey(table, key);
}

void addChecks(Table& table, const Batch& rows, const Lexicon& lexicon)
{
    const QString hidden = Tr::tr("checks that the catalog does not show exactly");
    forEachRow(rows, [&](const CatalogRow& row) {
        if (!row.isNull(1))
            table.checks.push_back(
                {row.text(0), storedOperand(row.text(1), lexicon), columnsNamedIn(row.text(1), table, lexicon)});
        else if (!table.unpredictable.contains(hidden))
            table.unpredictable << hidden;
    });
}

bool mayVary(const QString& defaultSql, const Lexicon& lexicon)
{
    static const QStringList constants{"N", "NULL", "TRUE", "FALSE", "DATE", "TIMESTAMP"};
    return std::ranges::any_of(tokenize(defaultSql, lexicon), [](const Token& token) {
        return token.isName() && !constants.contains(token.text, Qt::CaseInsensitive);
    });
}

QString storedOperand(const QString& sql, const Lexicon& lexicon)
{
    QString text;
    int depth = 0;
    int pieces = 0;
    for (const Token& token : tokenize(sql, lexicon)) {
        text += token.type == Token::Comment ? u" "_s : token.text;
        pieces += int(depth == 0 && !token.isBlank());
        depth += int(token.is(u"(")) - int(token.is(u")"));
    }
    return pieces > 1 ? u'(' + text.trimmed() + u')' : text.trimmed();
}

} // namespace mergedesk
