#pragma once

#include "document/job_document.h"
#include "services/inspect.h"

namespace mergedesk {

/// Keeps the first rows of a step's source at hand, and reads them again when an edit changes what they would be.
class Sampler : public QObject {
    Q_OBJECT
public:
    enum State : std::uint8_t {
        Unset,
        /// Not read until the user asks, because the job is untrusted or the step's mode forbids it.
        Held,
        Loading,
        Ready,
        Failed,
    };

    explicit Sampler(JobDocument& document) : m_document(document) {}

    /// Samples the source of `step`. `asked` means that the user wants it read whatever the step's mode.
    void follow(const Step& step, const std::optional<Table>& target, bool asked);
    /// Shows the loading state while something that the sample depends on is still loading.
    void await();
    /// Makes the next follow() read again.
    void forget() { m_read.reset(); }

    State state() const { return m_state; }
    /// While it is loading, the same source's last sample, if there was one.
    const std::shared_ptr<const Sample>& sample() const { return m_sample; }
    const QString& error() const { return m_error; }
    /// A workbook's sheet names, known even if its rows cannot be read.
    const QStringList& sheets() const { return m_sheets; }

signals:
    void answered();

private:
    /// All that a sample depends on.
    struct Reading {
        SourceSpec source;
        std::vector<Lookup> lookups;
        QStringList paths;
        /// The mapping names source fields, so a file's header row is detected by those instead of the target's
        /// columns.
        bool namesFields = false;
        std::optional<Table> target;
        std::vector<ConnectionSpec> connections;
        QMap<QString, Parameter> parameters;
        QMap<QString, QString> values;

        bool operator==(const Reading&) const = default;
    };

    bool mustHold(const Step& step, bool asked) const;
    void stop(State state, const QString& error = {});

    JobDocument& m_document;
    State m_state = Unset;
    std::shared_ptr<const Sample> m_sample;
    QString m_error;
    QStringList m_sheets;
    std::optional<Reading> m_read;
    Worker m_worker;
    Request m_request;
};

} // namespace mergedesk
