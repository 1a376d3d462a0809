#pragma once

#include "diff/reviewer.h"
#include "source/source.h"

namespace mergedesk {

/// Another source under the given fields. A subclass overrides what else differs.
class WrappedSource : public Source {
public:
    explicit WrappedSource(std::unique_ptr<Source> source) : m_source(std::move(source)), m_fields(m_source->fields())
    {
    }
    WrappedSource(std::unique_ptr<Source> source, std::vector<Field> fields)
        : m_source(std::move(source)), m_fields(std::move(fields))
    {
    }

    const std::vector<Field>& fields() const override { return m_fields; }
    bool read(SourceBatch& batch) override { return m_source->read(batch); }
    double progress() const override { return m_source->progress(); }
    FileSettings recognised() const override { return m_source->recognised(); }
    std::unique_ptr<Source> reopen() const override { return m_source->reopen(); }
    bool isFailedRows() const override { return m_source->isFailedRows(); }
    QMap<QString, FieldFormat> fieldFormats() const override { return m_source->fieldFormats(); }
    QStringList notices() const override { return m_source->notices(); }

protected:
    std::unique_ptr<Source> m_source;
    std::vector<Field> m_fields;
};

/// The source as it was compared, with the review's edits and only its own `fields`, for lookups to add theirs again.
std::unique_ptr<Source> reviewedSource(const Review& review, const std::vector<Field>& fields);

/// A source whose last `results` fields a lookup has just added, with the review's edits to them.
std::unique_ptr<Source> reviewedLookup(const Review& review, std::unique_ptr<Source> source, std::size_t results);

} // namespace mergedesk
