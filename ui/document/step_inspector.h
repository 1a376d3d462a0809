#pragma once

#include "document/sampler.h"
#include "plan/bind/preview.h"

namespace mergedesk {

/// What is known about the step being edited: its target, its source's first rows, and the plan that follows from them.
class StepInspector : public QObject {
    Q_OBJECT
public:
    explicit StepInspector(JobDocument& document);

    JobDocument& document() const { return m_document; }
    /// The live table, else the one that the job's saved definition describes, else null.
    const Table* table() const { return m_table ? &*m_table : nullptr; }
    /// Null where table() is.
    const Dialect* dialect() const { return m_dialect.get(); }
    bool isOffline() const { return m_table && !m_live; }
    bool isLoadingTarget() const { return m_request.pending(); }
    /// Why there is no live table.
    const QString& targetError() const { return m_targetError; }
    /// The server was reached, and has no such table.
    bool isTargetMissing() const { return m_missing; }
    const QStringList& drift() const { return m_drift; }

    const Sampler& source() const { return m_source; }
    /// A compare step's other side.
    const Sampler& reference() const { return m_reference; }
    /// The source's fields. While the source cannot be read, the fields that the mapping implies.
    const std::vector<Field>& fields() const { return m_fields; }
    const Preview& preview() const { return m_preview; }

    QStringList columnNames() const;
    QStringList fieldNames() const;
    /// Completions for an expression: target.column, source.field and ${parameter}.
    QStringList completions() const;
    /// Completions for a condition or a statement: bare columns, $field and ${parameter}.
    QStringList variableCompletions() const;

    /// Reads the target and the sources again, including those that were waiting for the user's consent.
    void reload();
    /// If the step has no key and the source lacks the primary key, uses a unique index that the source can fill.
    void proposeKey();

signals:
    void changed();
    void reloading();

private:
    struct LiveTable {
        Answer<Table> table;
        std::shared_ptr<const Dialect> dialect;
    };

    /// All that the parameters' queries depend on.
    using Queries = std::tuple<QMap<QString, Parameter>, QMap<QString, QString>, std::vector<ConnectionSpec>>;

    void update();
    Parameters followParameters();
    void followTarget(const TargetSpec& target);
    void plan(const Step& step, const Parameters& parameters);
    QString quoted(const QString& name) const;

    JobDocument& m_document;
    Sampler m_source;
    Sampler m_reference;
    std::optional<std::pair<ConnectionSpec, TableName>> m_wanted;
    std::optional<Table> m_live;
    std::shared_ptr<const Dialect> m_liveDialect;
    std::optional<Table> m_table;
    std::shared_ptr<const Dialect> m_dialect;
    QString m_targetError;
    bool m_missing = false;
    QStringList m_drift;
    std::vector<Field> m_fields;
    Preview m_preview;
    /// The step that the user asked to have read, whatever its mode.
    std::optional<std::size_t> m_askedStep;
    Request m_request;
    std::optional<Queries> m_queries;
    Parameters m_queried;
    Worker m_querier;
    Request m_querying;
};

/// ${name} for each of the job's parameters, and for what each earlier step reports.
QStringList parameterCompletions(const JobDocument& document);

} // namespace mergedesk
