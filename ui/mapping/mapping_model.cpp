#include "mapping/mapping_model.h"

#include "document/job_parts.h"
#include "document/placeholders.h"
#include "values/names.h"
#include "widgets/grid.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

namespace mergedesk {

namespace {

/// The index of the name, or -1. The planner reports an ambiguous name.
int placeOfName(const QStringList& names, const QString& name)
{
    return attempt([&] { return findName(names, name); }).value.value_or(-1);
}

QVariant checkboxData(bool checked, int role)
{
    return role == Qt::CheckStateRole ? QVariant(checked ? Qt::Checked : Qt::Unchecked) : QVariant();
}

/// The settings that no column of the grid shows.
QStringList unusualSettings(const ColumnMapping& mapping)
{
    QStringList settings;
    if (!mapping.format.isEmpty())
        settings << mapping.format;
    if (mapping.fit != Fit::Exact)
        settings << (mapping.fit == Fit::Round ? Tr::tr("rounded") : Tr::tr("truncated"));
    if (mapping.keepOnNull)
        settings << Tr::tr("kept on NULL");
    if (mapping.update && mapping.compare == false)
        settings << Tr::tr("not compared");
    return settings;
}

QString typeRemark(const Column& column)
{
    if (column.computed)
        return Tr::tr("computed");
    if (column.identity)
        return Tr::tr("identity");
    return column.nullable ? QString() : Tr::tr("not null");
}

/// Lists a mapping in the step, in place of the entry `listed` if there is one.
void listMapping(Step& step, int listed, const ColumnMapping& mapping)
{
    if (listed >= 0) {
        step.columns[std::size_t(listed)] = mapping;
        return;
    }
    if (step.columns.empty())
        step.columns.push_back({.target = "*"});
    step.columns.push_back(mapping);
}

} // namespace

MappingModel::MappingModel(StepInspector& inspector, QObject* parent)
    : QAbstractTableModel(parent), m_inspector(inspector), m_rows(readRows())
{
    connect(&inspector, &StepInspector::changed, this, &MappingModel::update);
}

std::vector<MappingModel::Row> MappingModel::readRows() const
{
    const Table* table = m_inspector.table();
    if (!table)
        return {};
    const Preview& preview = m_inspector.preview();
    const std::vector<ColumnMapping>& listed = m_inspector.document().step().columns;
    const Parameters parameters = m_inspector.document().parameters();
    const QStringList columns = m_inspector.columnNames();
    const QStringList fields = m_inspector.fieldNames();

    // The rows, grouped by target column. The last group has the entries that name no existing column.
    std::vector<std::vector<Row>> groups(table->columns.size() + 1);
    for (std::size_t entry = 0; entry < listed.size(); ++entry) {
        if (listed[entry].isRest())
            continue;
        const int place = placeOfName(columns, filledIn(listed[entry].target, parameters));
        (place < 0 ? groups.back() : groups[std::size_t(place)])
            .push_back({.target = listed[entry].target, .mapping = listed[entry], .listed = int(entry)});
    }
    for (std::size_t place = 0; place < table->columns.size(); ++place) {
        const Column& column = table->columns[place];
        if (groups[place].empty()) {
            const auto paired = std::ranges::find(preview.columns, column.name, &ColumnMapping::target);
            groups[place].push_back(
                {.mapping = paired == preview.columns.end() ? std::nullopt : std::optional(*paired)});
        }
        for (Row& row : groups[place]) {
            if (row.mapping && row.listed < 0) {
                row.mapping->target = literalSetting(row.mapping->target);
                row.mapping->source = literalSetting(row.mapping->source);
            }
            row.target = column.name;
            row.column = column;
        }
    }

    std::vector<Row> rows;
    for (const std::vector<Row>& group : groups)
        rows.insert(rows.end(), group.begin(), group.end());
    for (Row& row : rows) {
        row.key = preview.key.contains(row.target);
        if (const auto& mapping = row.mapping; mapping && !mapping->value && mapping->expression.isEmpty())
            row.field =
                placeOfName(fields, mapping->source.isEmpty() ? row.target : filledIn(mapping->source, parameters));
        for (const Diagnostic& problem : preview.problems) {
            if (problem.columns.contains(row.target))
                row.problems << problem.message();
        }
    }
    return rows;
}

void MappingModel::update()
{
    std::vector<Row> rows = readRows();
    if (!std::ranges::equal(rows, m_rows, {}, &Row::target, &Row::target)) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (!rows.empty()) {
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(rowCount() - 1, SectionCount - 1));
    }
}

int MappingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int MappingModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : SectionCount;
}

QVariant MappingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Key"), tr("Target"), tr("Type"), tr("Source"), tr("Sample"), tr("Insert"), tr("Update")}
        .value(section);
}

QVariant MappingModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = rowAt(index.row());
    if (!row.problems.isEmpty() && role == Qt::BackgroundRole)
        return tint(colors().red);
    if (!row.problems.isEmpty() && role == Qt::ToolTipRole)
        return plainTip(row.problems.join(u'\n'));
    switch (index.column()) {
    case Key:
        return checkboxData(row.key, role);
    case Target:
        if (role == Qt::ForegroundRole && !row.mapping)
            return colors().muted;
        return role == Qt::DisplayRole ? row.target : role == Qt::ToolTipRole ? plainTip(row.target) : QVariant();
    case Type:
        if (!row.column)
            return remarkData(tr("no such column"), role);
        if (role == Qt::ForegroundRole)
            return colors().muted;
        if (role == Qt::ToolTipRole)
            return plainTip(row.column->type.sql + u' ' + typeRemark(*row.column));
        return role == Qt::DisplayRole ? row.column->type.sql : QVariant();
    case Source:
        return sourceData(row, role);
    case Example:
        return exampleData(row, role);
    case Insert:
        return row.mapping ? checkboxData(row.mapping->insert, role) : QVariant();
    default:
        return row.mapping ? checkboxData(row.mapping->update && flags(index) & Qt::ItemIsUserCheckable, role)
                           : QVariant();
    }
}

QVariant MappingModel::sourceData(const Row& row, int role) const
{
    if (!row.mapping) {
        const QString remark = row.column ? typeRemark(*row.column) : QString();
        const bool filledByServer = row.column && (row.column->computed || row.column->identity);
        return remarkData(filledByServer ? remark : tr("not mapped"), role);
    }
    const ColumnMapping& mapping = *row.mapping;
    const Field* field = row.field < 0 ? nullptr : &m_inspector.fields()[std::size_t(row.field)];
    if (role == AsideRole)
        return ((field && field->typed ? QStringList{field->type.sql} : QStringList()) + unusualSettings(mapping))
            .join(", ");
    const bool written = mapping.value || !mapping.expression.isEmpty();
    if (role == Qt::ForegroundRole && written)
        return colors().purple;
    QString text = field ? field->name : mapping.source.isEmpty() ? mapping.target : mapping.source;
    if (role == Qt::EditRole)
        return written ? QString() : text;
    if (!mapping.expression.isEmpty())
        text = "= " + mapping.expression.simplified();
    else if (mapping.value && mapping.value->type == Constant::Null)
        text = "NULL";
    else if (mapping.value)
        text = mapping.value->type == Constant::Text ? u'“' + mapping.value->text + u'”' : mapping.value->text;
    return role == Qt::DisplayRole ? text : role == Qt::ToolTipRole ? plainTip(text) : QVariant();
}

QVariant MappingModel::exampleData(const Row& row, int role) const
{
    if (!row.problems.isEmpty()) {
        if (role == Qt::ForegroundRole)
            return colors().red;
        return role == Qt::DisplayRole ? "✕ " + row.problems.first() : QVariant();
    }
    const auto& sample = m_inspector.source().sample();
    if (row.field < 0 || !sample || sample->batch.rows.empty())
        return {};
    const Batch& rows = sample->batch.rows;
    if (role != Qt::ToolTipRole)
        return cellData(rows.at(0, std::size_t(row.field)), role);
    constexpr std::size_t listedValues = 8;
    QStringList values;
    for (std::size_t place = 0; place < std::min(listedValues, rows.rows()); ++place)
        values << cellText(rows.at(place, std::size_t(row.field)));
    return plainTip(values.join(u'\n'));
}

Qt::ItemFlags MappingModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags flags = QAbstractTableModel::flags(index);
    if (!index.isValid())
        return flags;
    const Row& row = rowAt(index.row());
    const Step& step = m_inspector.document().step();
    const auto isPlain = [](const KeyPart& part) { return part.op == Comparator::Equal; };
    // A column that is matched with = is never updated.
    const bool fixed = row.key && step.condition.isEmpty() && std::ranges::all_of(step.key, isPlain);
    const int section = index.column();
    flags.setFlag(Qt::ItemIsEditable, section == Source);
    flags.setFlag(Qt::ItemIsUserCheckable, (section == Key && row.column && step.condition.isEmpty()) ||
                                               (row.mapping && (section == Insert || (section == Update && !fixed))));
    return flags;
}

bool MappingModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!(flags(index) & (role == Qt::CheckStateRole ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable)))
        return false;
    const bool checked = value.toInt() == Qt::Checked;
    ColumnMapping edited = mapping(index.row());
    if (index.column() == Key) {
        setKey(rowAt(index.row()).target, checked);
    } else if (index.column() != Source) {
        (index.column() == Insert ? edited.insert : edited.update) = checked;
        setMapping(index.row(), edited);
    } else if (value.toString().isEmpty()) {
        unmap(index.row());
    } else {
        edited.source = value.toString();
        edited.value.reset();
        edited.expression.clear();
        setMapping(index.row(), edited);
    }
    return true;
}

ColumnMapping MappingModel::mapping(int row) const
{
    return rowAt(row).mapping.value_or(ColumnMapping{.target = literalSetting(rowAt(row).target)});
}

void MappingModel::setMapping(int row, const ColumnMapping& mapping)
{
    if (mapping != rowAt(row).mapping) {
        m_inspector.document().stepBinding().edit(tr("Mapping"),
                                                  [&](Step& step) { listMapping(step, rowAt(row).listed, mapping); });
        m_inspector.proposeKey();
    }
}

void MappingModel::split(int row)
{
    ColumnMapping inserted = mapping(row);
    ColumnMapping updated = inserted;
    inserted.update = false;
    inserted.compare.reset();
    updated.insert = false;
    m_inspector.document().stepBinding().edit(tr("Mapping"), [&](Step& step) {
        listMapping(step, rowAt(row).listed, inserted);
        listMapping(step, -1, updated);
    });
}

void MappingModel::unmap(int row)
{
    const Row& gone = rowAt(row);
    if (!gone.mapping)
        return;
    m_inspector.document().stepBinding().edit(tr("Mapping"), [&](Step& step) {
        if (gone.listed >= 0)
            removeItem(step, &Step::columns, "columns", gone.listed);
        if (std::ranges::count(m_rows, gone.target, &Row::target) > 1 ||
            placeOfName(m_inspector.fieldNames(), gone.target) < 0)
            return;
        // Pairing by name would map the column again, so list the other columns explicitly.
        const auto rest = std::ranges::find_if(step.columns, &ColumnMapping::isRest);
        if (rest != step.columns.end())
            removeItem(step, &Step::columns, "columns", int(rest - step.columns.begin()));
        for (const Row& other : m_rows) {
            if (other.mapping && other.listed < 0 && &other != &gone)
                step.columns.push_back(*other.mapping);
        }
    });
}

void MappingModel::reset()
{
    m_inspector.document().stepBinding().edit(tr("Mapping"), [](Step& step) {
        step.columns.clear();
        movePlaceholders(step, "columns", [](int) { return -1; });
    });
}

void MappingModel::setKey(const QString& column, bool key)
{
    m_inspector.document().stepBinding().edit(tr("Key"), [&](Step& step) {
        if (step.key.empty()) {
            // A default key that the source cannot fill is replaced, not added to.
            for (const Row& row : m_rows) {
                if (row.key && row.mapping && std::ranges::count(step.key, row.target, &KeyPart::target) == 0)
                    step.key.push_back({.target = literalSetting(row.target)});
            }
        }
        const QStringList columns = m_inspector.columnNames();
        for (int part = int(step.key.size()) - 1; part >= 0; --part) {
            if (columns.value(placeOfName(columns, step.key[std::size_t(part)].target)) == column)
                removeItem(step, &Step::key, "key", part);
        }
        if (key)
            step.key.push_back({.target = literalSetting(column)});
    });
}

} // namespace mergedesk
