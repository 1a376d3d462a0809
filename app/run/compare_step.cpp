#include "run/compare_step.h"

#include "diff/key_table.h"
#include "plan/bind/mapping.h"
#include "run/masks.h"
#include "source/row_converter.h"
#include "values/names.h"

namespace mergedesk {
namespace {

enum Flag : std::uint8_t { Identical, Changed, New, Deleted };

/// The type in which two fields' values are equal exactly when they mean the same.
ColumnType commonType(const Field& reference, const Field& source)
{
    const auto isPlain = [](const Field& field) {
        return !field.typed || field.type.kind == Kind::Text || field.type.kind >= Kind::Any;
    };
    const Field& model = isPlain(reference) ? source : reference;
    if (isPlain(model))
        return {};
    if (model.type.kind == Kind::Float)
        return model.type;
    const bool mixed = !isPlain(source) && source.type.kind != model.type.kind;
    if (mixed && model.type.kind == Kind::Date && source.type.kind == Kind::Timestamp)
        return ColumnType::of(Kind::Timestamp);
    if (model.type.isTime() && !model.type.advisory) { // It keeps the values that its server has beyond the usual ones.
        ColumnType type = model.type;
        type.scale = ColumnType::unlimited;
        type.tick = ColumnType::Tick::Scale;
        type.earliest = type.latest = QString();
        type.keepsOffset = false;
        return type;
    }
    return ColumnType::of(model.type.isNumber() ? Kind::Decimal : model.type.kind);
}

} // namespace

/// The reference's converted rows on disk, with their hashes in memory.
struct CompareStep::Reference {
    Reference(std::size_t width, std::size_t keySize) : hashKey(keySize), hashRow(width), rows(width) {}

    static constexpr std::uint32_t seen = 1;
    static constexpr std::uint32_t repeated = 2;

    Fingerprint print(const Batch& batch, std::size_t row)
    {
        return Fingerprint::of(hashKey(batch, row), hashRow.shortHash(batch, row));
    }

    RowHasher hashKey;
    RowHasher hashRow;
    Spool rows;
    KeyTable keys{0};
};

void CompareStep::addPair(std::size_t referenceField, std::size_t sourceField)
{
    const Field& source = m_source->fields()[sourceField];
    const ColumnType type = commonType(m_reference->fields()[referenceField], source);
    m_pairOf[sourceField] = int(m_sourceSide.size());
    const SessionZone zone = !type.hasZone() ? SessionZone() : (source.type.hasZone() ? m_source : m_reference)->zone();
    m_referenceSide.push_back({int(referenceField), source.name, type, Fit::Exact, {}, zone});
    m_sourceSide.push_back({int(sourceField), source.name, type, Fit::Exact, {}, zone});
}

void CompareStep::plan()
{
    if (step.key.empty() || step.output.isEmpty())
        throw InvalidError(Tr::tr("A compare step needs a key and an output file."), Remedy::CompareSettings);
    m_reference.emplace(context, step.reference, step, textsOf(step.key, &KeyPart::target));
    const std::vector<Field>& reference = m_reference->fields();
    m_source.emplace(context, step.source, step, namesOf(reference));
    const std::vector<Field>& source = m_source->fields();
    if (findName(namesOf(source), Operation().field) >= 0)
        throw InvalidError(Tr::tr("The source has a field %1 already.").arg(quotedValue(Operation().field)));

    m_referenceSide.clear();
    m_sourceSide.clear();
    m_pairOf.assign(source.size(), -1);
    for (const KeyPart& part : step.key) {
        if (part.op != Comparator::Equal)
            throw InvalidError(Tr::tr("A compare step matches its key with = only."));
        addPair(requireField(reference, part.target),
                requireField(source, part.source.isEmpty() ? part.target : part.source));
    }
    m_key = textsOf(m_sourceSide, &Conversion::column);
    QStringList alone;
    for (std::size_t field = 0; field < source.size(); ++field) {
        const int partner = findName(namesOf(reference), source[field].name);
        if (m_pairOf[field] < 0 && partner >= 0)
            addPair(partner, field);
        else if (m_pairOf[field] < 0)
            alone << source[field].name;
    }
    if (!alone.isEmpty())
        context.notice(
            {Tr::tr("Source fields that the reference lacks, and that are not compared: %1.").arg(alone.join(u", "))});
    requireUnmasked(*m_source, step, namesOf(source));
    const auto nameOf = [&](const Conversion& conversion) { return reference[conversion.field].name; };
    requireUnmasked(*m_reference, step, textsOf(m_referenceSide, nameOf));
    openOutput();
    target = step.output;
}

std::vector<Field> CompareStep::outputFields() const
{
    std::vector<Field> fields = m_source->fields();
    for (const Conversion& conversion : m_sourceSide) {
        if (conversion.type.kind != Kind::Text)
            fields[conversion.field] = {conversion.column, conversion.type, true};
    }
    fields.push_back({Operation().field, {}});
    return fields;
}

void CompareStep::run()
{
    const Operation words;
    flags = {{words.skip, 0}, {words.update, 0}, {words.insert, 0}, {words.remove, 0}};
    Reference reference(m_referenceSide.size(), m_key.size());
    {
        const Feed feed = m_reference->open(nullptr, false);
        RowConverter converter(*feed.source, m_referenceSide, context.job.timeZone);
        std::vector<ConversionFault> faults;
        Batch converted;
        for (SourceBatch batch; feed.source->read(batch); context.canceller.check()) {
            converted.reset(m_referenceSide.size());
            for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
                const bool broken = !batch.faults.empty() && batch.faults[0].row == row;
                if (!broken)
                    converter.convert(batch.rows, row, converted, faults);
                if (broken || !faults.empty()) {
                    const Diagnostic& why = broken ? batch.faults[0].diagnostic : faults[0].diagnostic;
                    throw Error(why.withText(Tr::tr("Row %1 of the reference cannot be read: %2")
                                                 .arg(QString::number(reference.keys.size() + 1), why.text)));
                }
                reference.keys.add(reference.print(converted, row));
            }
            reference.rows.append(converted);
            context.progress(Progress::Reading, reference.rows.rows(), feed.source->progress());
        }
    }
    if (const std::optional<std::size_t> repeated = reference.keys.tagRepeats(Reference::repeated)) {
        Batch row(m_referenceSide.size());
        reference.rows.read(std::int64_t(*repeated), row);
        throw Error(ErrorCode::DuplicateKey,
                    Tr::tr("The reference has a duplicate key: %1.").arg(namedValues(m_key, row, 0, 0)));
    }

    // The source is read twice: a row can be flagged only once it is known to have no duplicate.
    Feed feed = replayOf(m_source->record());
    startResults(feed);
    const QString separator = feed.source->recognised().separator;
    m_output->begin(outputFields(), {separator.size() == 1 ? separator[0].toLatin1() : ',', false});
    flagSource(reference, feed);
    const bool isWhole = !feed.source->isFailedRows();
    if (!isWhole)
        context.notice(
            {Tr::tr("The source holds only the failed rows of an earlier run, so no row is flagged as deleted.")});
    for (std::size_t place = 0; isWhole && place < reference.keys.size(); ++place) {
        if (reference.keys.at(place).tag == Reference::seen)
            continue;
        Batch row(m_referenceSide.size());
        reference.rows.read(std::int64_t(place), row);
        write(row, nullptr, 0, Deleted);
    }
    commitOutput();
}

void CompareStep::flagSource(Reference& reference, Feed& feed)
{
    RowConverter converter(*feed.source, m_sourceSide, context.job.timeZone);
    std::vector<ConversionFault> faults;
    Batch converted;
    const auto convert = [&](const SourceBatch& batch, std::size_t row) {
        converted.reset(m_sourceSide.size());
        faults.clear();
        converter.convert(batch.rows, row, converted, faults);
    };
    KeyTable keys(0);
    for (SourceBatch batch; feed.read(batch);) {
        std::int64_t number = noteBatch(batch, feed);
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            const bool broken = results->isRejected(++number);
            if (!broken)
                convert(batch, row);
            if (!broken && !faults.empty()) {
                Diagnostics why(faults.size());
                std::ranges::transform(faults, why.begin(), &ConversionFault::diagnostic);
                results->reject(number, Outcome::Failed, why);
            }
            if (broken || (!faults.empty() && std::cmp_less(faults[0].conversion, m_key.size())))
                throw Error(ErrorCode::UnreadableKey,
                            Tr::tr("The key of source row %1 cannot be read, so no row can be known to be deleted: %2")
                                .arg(QString::number(number), results->entry(number).reason()));
            keys.add(reference.print(converted, 0));
        }
    }
    keys.tagRepeats(Reference::repeated);

    std::int64_t number = 0;
    const std::unique_ptr<Source> again = feed.source->reopen();
    for (SourceBatch batch; again->read(batch); context.canceller.check()) {
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            convert(batch, row);
            const Fingerprint& print = keys.at(number++);
            Fingerprint* match = reference.keys.find(print);
            if (match != nullptr)
                match->tag = Reference::seen;
            if (print.tag == Reference::repeated)
                results->reject(number, Outcome::Failed,
                                {ErrorCode::DuplicateKey,
                                 Tr::tr("%1 is a duplicate key").arg(namedValues(m_key, converted, 0, 0)),
                                 {m_sourceSide[0].column}});
            if (!results->isRejected(number))
                write(converted, &batch.rows, row,
                      match == nullptr                ? New
                      : match->values == print.values ? Identical
                                                      : Changed);
        }
    }
    context.notice(converter.notices());
}

void CompareStep::write(const Batch& converted, const Batch* source, std::size_t row, std::size_t flag)
{
    m_line.reset(m_pairOf.size() + 1);
    for (std::size_t field = 0; field < m_pairOf.size(); ++field) {
        const int pair = m_pairOf[field];
        if (source != nullptr && (pair < 0 || m_sourceSide[pair].type.kind == Kind::Text))
            m_line.add(source->at(row, field));
        else
            m_line.add(pair < 0 ? Cell{{}, Cell::Null} : converted.at(0, pair));
    }
    m_line.addValue(flags[flag].first);
    ++flags[flag].second;
    m_output->add(m_line);
}

} // namespace mergedesk
