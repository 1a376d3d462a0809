#pragma once

#include "run/step_run.h"
#include "values/converter.h"

namespace mergedesk {

/// Flags the rows of a source against those of a reference, in whatever order either has them.
class CompareStep final : public SimpleStep {
public:
    using SimpleStep::SimpleStep;
    void run() override;

private:
    struct Reference;

    void plan() override;
    void addPair(std::size_t referenceField, std::size_t sourceField);
    std::vector<Field> outputFields() const;
    void flagSource(Reference& reference, Feed& feed);
    void write(const Batch& converted, const Batch* source, std::size_t row, std::size_t flag);

    std::optional<StepSource> m_reference;
    /// The fields that both have, the key's first, each side converted to one type.
    std::vector<Conversion> m_referenceSide;
    std::vector<Conversion> m_sourceSide;
    /// The source's names for the key's fields.
    QStringList m_key;
    /// For each source field, its place in the two above, or -1.
    std::vector<int> m_pairOf;
    Batch m_line;
};

} // namespace mergedesk
