#pragma once

#include "diff/recording.h"
#include "run/context.h"
#include "run/lookup_source.h"
#include "run/wrapped_source.h"

namespace mergedesk {

/// A step's source with its lookups: first its fields, and at the step's turn its rows.
class StepSource {
public:
    /// Whether looked-up fields must be named unlike the source's own.
    enum class Naming : std::uint8_t { Together, Apart };

    /// `likelyNames` help to find a file's header. Throws InvalidError for a source that is not complete.
    StepSource(RunContext& context, const SourceSpec& spec, const Step& step, const QStringList& likelyNames,
               Naming naming = Naming::Together);

    const std::vector<Field>& fields() const { return m_fields; }
    /// How many of them the source has itself.
    std::size_t ownFields() const { return m_baseFields.size(); }
    bool hasDocuments() const { return m_hasDocuments; }
    /// The SELECT, where the rows come from `session` and nothing is looked up. Otherwise empty.
    QString selectOn(const Session& session) const;
    /// Null unless the source is a table.
    const Table* table() const { return m_table ? &*m_table : nullptr; }
    /// That of its connection's session, or UTC for a file.
    SessionZone zone() const { return m_session != nullptr ? m_session->connection().zone() : SessionZone(); }
    bool isOn(const Session* session) const { return session != nullptr && m_session == session; }
    /// Whether it reads this table, or may, itself or with its lookups.
    bool mayRead(const Session& session, const TableName& table, bool withLookups) const;

    /// Whether its table or a lookup's, on this session, may show rows that depend on other tables.
    bool readsIndirectly(const Session& session) const;
    /// From now on its own rows are those that were reviewed.
    void replaceWith(const Review& review)
    {
        m_reader = reviewedSource(review, m_baseFields);
        m_review = &review;
    }
    /// Starts reading. The caller will use the session `busy` meanwhile, so rows that need it are all read first.
    Feed open(const Session* busy, bool keepValues);
    /// Reads every row.
    std::shared_ptr<Recording> record();
    /// At most the first rows, and quickly.
    std::unique_ptr<Source> openFirst(int rows);

private:
    bool looksUpOn(const Session* on) const { return std::ranges::count(m_lookups, on, &PlannedLookup::session) > 0; }
    std::unique_ptr<Source> openBase(int firstRows = 0);
    std::unique_ptr<Source> lookedUp(std::unique_ptr<Source> source);
    std::shared_ptr<Recording> drain(std::unique_ptr<Source> source);

    RunContext& m_context;
    SourceSpec m_spec;
    FileHints m_hints;
    Session* m_session = nullptr;
    bool m_hasDocuments = false;
    const Review* m_review = nullptr;
    std::optional<Table> m_table;
    QString m_select;
    /// The same rows in the form that a cursor needs, where that is known.
    QString m_exactSelect;
    std::vector<Field> m_baseFields;
    /// The file's reader, opened to learn its fields and kept for the first reading.
    std::unique_ptr<Source> m_reader;
    std::vector<PlannedLookup> m_lookups;
    std::vector<Field> m_fields;
};

} // namespace mergedesk
