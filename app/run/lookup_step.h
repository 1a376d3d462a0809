#pragma once

#include "results/json_object.h"
#include "run/masks.h"
#include "run/step_run.h"
#include "values/names.h"

namespace mergedesk {

/// Writes each source row's looked-up fields to a file, with the row itself.
class LookupStep final : public SimpleStep {
public:
    using SimpleStep::SimpleStep;

    void run() override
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
                line.addCells(batch.rows, row, own, all.size() - own);
                original.append(batch.rows, row, line.buffer());
                line.endCell();
                m_output->add(line);
            }
        }
        context.notice(feed.source->notices());
        commitOutput();
    }

private:
    void plan() override
    {
        if (step.lookups.empty() || step.output.isEmpty())
            throw InvalidError(Tr::tr("A lookup step needs a lookup and an output file."), Remedy::LookupSettings);
        m_source.emplace(context, step.source, step, QStringList(), StepSource::Naming::Apart);
        requireUnmasked(*m_source, step, namesOf(m_source->fields()));
        openOutput();
        target = step.output;
    }
};

} // namespace mergedesk
