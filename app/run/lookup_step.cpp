#include "run/lookup_step.h"

#include "results/json_object.h"
#include "run/masks.h"
#include "values/names.h"

namespace mergedesk {

void LookupStep::plan()
{
    if (step.lookups.empty() || step.output.isEmpty())
        throw InvalidError(Tr::tr("A lookup step needs a lookup and an output file."), Remedy::LookupSettings);
    m_source.emplace(context, step.source, step, QStringList(), StepSource::Naming::Apart);
    requireUnmasked(*m_source, step, namesOf(m_source->fields()));
    openOutput();
    target = step.output;
}

void LookupStep::run()
{
    const std::vector<Field>& all = m_source->fields();
    const auto own = std::ptrdiff_t(m_source->ownFields());
    std::vector<Field> written(all.begin() + own, all.end());
    written.push_back({u"original"_s, ColumnType::of(Kind::Json), true});
    const JsonObject original(withoutPaths({all.begin(), all.begin() + own}));
    m_output->begin(written, {',', false});

    Feed feed = m_source->open(nullptr, context.options.keepRows);
    startResults(feed);
    Batch line;
    for (SourceBatch batch; feed.read(batch);) {
        std::int64_t number = noteBatch(batch, feed);
        for (std::size_t row = 0; row < batch.rows.rows(); ++row) {
            if (results->isRejected(++number))
                continue;
            line.reset(written.size());
            for (std::size_t field = own; field < all.size(); ++field)
                line.add(batch.rows.at(row, field));
            original.append(batch.rows, row, line.buffer());
            line.endCell();
            m_output->add(line);
        }
    }
    context.notice(feed.source->notices());
    commitOutput();
}

} // namespace mergedesk
