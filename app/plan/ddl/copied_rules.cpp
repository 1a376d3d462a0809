#include "plan/ddl/copied_rules.h"

#include "plan/bind/mapping.h"
#include "values/error.h"
#include "values/names.h"

#include <QRegularExpression>

#include <algorithm>

namespace mergedesk {
namespace {

/// The column that takes a field's values as they are. Empty where none does.
QString columnTaking(const DraftedTable& target, const QString& field)
{
    const QStringList columns = namesOf(target.table.columns);
    QString namesake = columns.value(findColumn(columns, field));
    for (const ColumnMapping& entry : target.draft->step.columns) {
        const QString column = columns.value(findColumn(columns, entry.target));
        const bool plain = !entry.isRest() && !entry.value && entry.expression.isEmpty() && entry.format.isEmpty();
        if (plain && findName({field}, entry.source.isEmpty() ? entry.target : entry.source) == 0)
            return column;
        if (column == namesake)
            namesake.clear();
    }
    return namesake;
}

/// Empty unless each field has one.
QStringList columnsTaking(const DraftedTable& target, const QStringList& fields)
{
    QStringList columns;
    for (const QString& field : fields)
        columns << columnTaking(target, field);
    return columns.contains(QString()) ? QStringList() : columns;
}

/// Whether other source tables' foreign keys lead from the key's parent back to its child.
bool closesACycle(const ForeignKey& key, const std::vector<DraftedTable>& all)
{
    QList<TableName> reached{key.parent};
    for (qsizetype next = 0; next < reached.size(); ++next) {
        for (const DraftedTable& other : all) {
            const std::optional<Table>& source = other.draft->source;
            if (!source || source->name != reached[next])
                continue;
            for (const ForeignKey& onward : source->foreignKeys) {
                if (!reached.contains(onward.parent))
                    reached << onward.parent;
            }
        }
    }
    return key.child != key.parent && reached.contains(key.child);
}

class RuleCopier {
public:
    explicit RuleCopier(const DraftedTable& target)
        : m_target(target), m_source(target.draft->source.value()), m_dialect(*target.draft->dialect),
          m_lexicon(target.draft->sourceDialect->features().lexicon),
          m_sameDialect(m_dialect.name() == target.draft->sourceDialect->name())
    {
    }

    CopiedRules copy(const std::vector<DraftedTable>& all)
    {
        for (const Column& column : m_source.columns)
            copyColumn(column);
        for (const Index& index : m_source.indexes)
            copyIndex(index);
        for (const Check& check : m_source.checks)
            copyCheck(check);
        for (const ForeignKey& key : m_source.foreignKeys)
            copyForeignKey(key, all);
        if (m_source.hasTriggers)
            m_rules.lost << Tr::tr("its triggers");
        m_rules.indexes.removeDuplicates();
        return m_rules;
    }

private:
    bool isInAKey(const QString& field) const
    {
        const auto unique = [&](const Index& index) { return index.unique && index.columns.contains(field); };
        const auto refers = [&](const ForeignKey& key) { return key.columns.contains(field); };
        return m_target.table.primaryKey.contains(columnTaking(m_target, field)) ||
               std::ranges::any_of(m_source.indexes, unique) || std::ranges::any_of(m_source.foreignKeys, refers);
    }

    void copyColumn(const Column& column)
    {
        const QString name = columnTaking(m_target, column.name);
        if (name.isEmpty())
            return;
        ColumnType type = m_target.table.column(name)->type;
        if (isInAKey(column.name)) {
            type = indexableType(type);
            // A number beyond the signed range needs a decimal type, which can be no identity and refer to no integer.
            type.maximum = std::min(type.maximum, ColumnType().maximum);
        }
        QStringList parts{m_dialect.types().declaredType(type)};
        // Under another collation, keys that differ only in case could collide, or no longer find their parents.
        if (m_sameDialect && type.kind == Kind::Text && !column.collation.isEmpty())
            parts << "COLLATE " + column.collation;
        if (column.identity && type.kind == Kind::Integer && m_target.table.primaryKey == QStringList{name})
            parts << m_dialect.features().identity;
        else if (const QString fill = defaultOf(column, type); !fill.isEmpty())
            parts << "DEFAULT " + fill;
        else if (column.identity || column.volatileDefault || !column.defaultSql.isEmpty())
            m_rules.lost << Tr::tr("the default of %1").arg(quotedValue(column.name));
        if (column.computed || column.stamped)
            m_rules.lost << Tr::tr("how the server computes %1").arg(quotedValue(column.name));
        if (!column.nullable || m_target.table.primaryKey.contains(name))
            parts << u"NOT NULL"_s;
        parts.removeAll(QString());
        m_rules.columns[name] = parts.join(u' ');

        QStringList labels;
        for (const QString& label : m_sameDialect ? QStringList() : type.labels)
            labels << m_dialect.textLiteral(label);
        if (!labels.isEmpty())
            m_rules.constraints << "CHECK (" + m_dialect.quote(name) + " IN (" + labels.join(u", ") + "))";
    }

    /// On another kind of server, only the clock and plain values are known to mean the same.
    QString defaultOf(const Column& column, const ColumnType& type) const
    {
        static const QRegularExpression clock(uR"(\A\(*(current_timestamp|now|getdate|sysdate)(\(\d?\))?\)*\z)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression number(uR"(\A\(*'?(-?\d+(\.\d+)?)'?\)*(::[\w ]+)?\z)"_s);
        static const QRegularExpression truth(uR"(\A\(*(?:(true|1|b'1')|false|0|b'0')\)*\z)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression text(uR"(\A\(*'((?:[^'\\]|'')*)'(::[\w ]+)?\)*\z)"_s);
        const QString& sql = column.defaultSql;
        if ((type.kind == Kind::Timestamp || type.kind == Kind::TimestampTz) && sql.contains(clock))
            return u"(CURRENT_TIMESTAMP)"_s;
        if (m_sameDialect)
            return sql;
        if (const auto match = number.match(sql); match.hasMatch() && type.isNumber())
            return match.captured(1);
        if (const auto match = truth.match(sql); match.hasMatch() && type.kind == Kind::Boolean)
            return m_dialect.types().literal(match.hasCaptured(1) ? u"true"_s : u"false"_s, type);
        if (const auto match = text.match(sql); match.hasMatch() && type.kind == Kind::Text)
            return u'(' + m_dialect.textLiteral(match.captured(1).replace("''", "'")) + u')';
        return {};
    }

    void copyIndex(const Index& index)
    {
        const QStringList columns = columnsTaking(m_target, index.columns);
        const auto isUnbounded = [&](const QString& name) {
            const ColumnType& type = m_target.table.column(name)->type;
            return indexableType(type) != type;
        };
        if (columns.isEmpty() || !index.isPlain() || (!index.unique && std::ranges::any_of(columns, isUnbounded)))
            m_rules.lost << Tr::tr("the index %1").arg(quotedValue(index.name));
        else if (index.unique && !std::ranges::is_permutation(columns, m_target.table.primaryKey))
            m_rules.constraints << "UNIQUE " + columnList(columns, m_dialect);
        else if (!index.unique && !m_dialect.features().ignoresKeys)
            m_rules.indexes << m_dialect.createIndex(indexName(m_target.table, columns, u"_idx"_s, m_dialect),
                                                     m_target.table.name, columns, false);
    }

    /// On another kind of server, only comparisons of numbers and times are known to mean the same.
    void copyCheck(const Check& check)
    {
        static const QRegularExpression common(uR"(\A([-(),<>=!]+|and|or|not|is|null|in|between)\z)"_s,
                                               QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression widening(uR"(::(numeric|double precision)\b(?!\())"_s);
        QString sql;
        bool carries = true;
        for (const Token& token :
             tokenize(m_sameDialect ? check.sql : QString(check.sql).remove(widening), m_lexicon)) {
            const Column* column =
                token.isName() ? m_source.column(check.columns.value(findName(check.columns, token.name))) : nullptr;
            const QString name = column != nullptr ? columnTaking(m_target, column->name) : QString();
            sql += column != nullptr ? m_dialect.quote(name) : token.text;
            const bool portable = column != nullptr ? column->type.isNumber() || column->type.isTime()
                                                    : token.type == Token::Space || token.type == Token::Number ||
                                                          token.text.contains(common);
            carries = carries && (portable || m_sameDialect) && (column == nullptr || !name.isEmpty());
        }
        if (carries)
            m_rules.constraints << "CHECK (" + sql + u')';
        else
            m_rules.lost << Tr::tr("the check %1").arg(quotedValue(check.name.isEmpty() ? check.sql : check.name));
    }

    void copyForeignKey(const ForeignKey& key, const std::vector<DraftedTable>& all)
    {
        const Step& step = m_target.draft->step;
        const auto parent = std::ranges::find_if(all, [&](const DraftedTable& other) {
            const TargetDraft& draft = *other.draft;
            return draft.source && draft.source->name == key.parent &&
                   draft.step.source.connection == step.source.connection &&
                   draft.step.target.connection == step.target.connection;
        });
        const QStringList columns = columnsTaking(m_target, key.columns);
        const QStringList referred = parent == all.end() ? QStringList() : columnsTaking(*parent, key.parentColumns);
        if (columns.isEmpty() || referred.isEmpty()) {
            m_rules.lost << Tr::tr("the foreign key to %1").arg(key.parent.display());
            return;
        }
        QString sql = "FOREIGN KEY " + columnList(columns, m_dialect) + " REFERENCES " +
                      m_dialect.qualified(parent->table.name) + u' ' + columnList(referred, m_dialect);
        // The catalog does not tell SET NULL from SET DEFAULT. Without defaults they are the same. Some servers refuse
        // SET NULL on a NOT NULL column.
        const bool unclear =
            key.deleteClears && std::ranges::any_of(key.columns, [&](const QString& name) {
                return !m_source.column(name)->defaultSql.isEmpty() || !m_source.column(name)->nullable;
            });
        if (key.deleteActs && !unclear)
            sql += key.deleteClears ? " ON DELETE SET NULL" : " ON DELETE CASCADE";
        // No order of writes can fill a cycle whose keys are checked at once.
        const bool deferred = m_dialect.features().defersConstraints && (key.deferred || closesACycle(key, all));
        if (deferred)
            sql += " DEFERRABLE INITIALLY DEFERRED";
        if (unclear || key.updateActs || (key.deferred && !deferred))
            m_rules.lost << Tr::tr("some options of the foreign key to %1").arg(key.parent.display());
        m_rules.foreignKeys << sql;
    }

    const DraftedTable& m_target;
    const Table& m_source;
    const Dialect& m_dialect;
    const Lexicon& m_lexicon;
    const bool m_sameDialect;
    CopiedRules m_rules;
};

} // namespace

CopiedRules copyRules(const DraftedTable& target, const std::vector<DraftedTable>& all)
{
    return target.draft->source ? RuleCopier(target).copy(all) : CopiedRules();
}

ColumnType indexableType(ColumnType type)
{
    if (type.kind == Kind::Text && type.length == ColumnType::unlimited && type.sql.isEmpty())
        type.length = 255;
    return type;
}

QString indexName(const Table& table, const QStringList& columns, const QString& ending, const Dialect& dialect)
{
    return (table.name.name + u'_' + columns.join(u'_')).left(dialect.features().longestName - ending.size()) + ending;
}

QString columnList(const QStringList& names, const Dialect& dialect)
{
    return u'(' + dialect.quoted(names).join(u", ") + u')';
}

} // namespace mergedesk
