#pragma once

#include "connections/connections.h"
#include "job/parameters.h"
#include "run/run.h"
#include "widgets/binding.h"

#include <QUndoStack>

namespace mergedesk {

/// A connection name for which the job and the saved connections have different URLs.
struct ConnectionConflict {
    ConnectionSpec own;
    ConnectionSpec saved;

    QString text() const;
};

/// A hash of the file's contents, or empty if there is no such file. It waits on the disk.
QByteArray fileDigest(const QString& path);

/// An open job. Every edit passes through here, and onto its undo stack.
///
/// Its paths are absolute while it is open, so that saving it elsewhere, or undoing past that, cannot change what
/// they mean.
class JobDocument : public QObject {
    Q_OBJECT
public:
    /// A job with a path counts as unmodified, and starts out untrusted.
    JobDocument(Connections& connections, Job job, const QString& path = {});

    const Job& job() const { return m_job; }
    const QString& path() const { return m_path; }
    QString title() const;
    QDir folder() const;
    /// Also true if a saved connection has changed since the last save copied it into the file.
    bool isModified() const;
    QUndoStack& undoStack() { return m_undoStack; }

    /// The step being edited. A job always has at least one.
    std::size_t stepIndex() const { return m_stepIndex; }
    const Step& step() const { return m_job.steps[m_stepIndex]; }
    void selectStep(std::size_t index);

    void edit(const Job& job, const Change& change, std::optional<std::size_t> select = {});
    /// Restores unsaved edits after a restart. A job that has a file stays untrusted, as when that file is opened.
    void restoreEdits(const Job& job);
    /// Merges an automatic follow-up change into the last edit, so that one undo reverts both.
    void amendStep(const Step& step);
    Binding<Job> jobBinding();
    /// Binds to whichever step is being edited.
    Binding<Step> stepBinding();

    /// Parameters' values for runs in this window. They are not saved.
    const QMap<QString, QString>& values() const { return m_values; }
    void setValues(const QMap<QString, QString>& values);
    Parameters parameters() const { return knownParameters(m_job, m_values); }

    Connections& connections() const { return m_connections; }
    /// The names of the job's own connections and the saved ones.
    QStringList connectionNames() const;
    Answer<ConnectionSpec> locate(const QString& name) const;
    /// Resolves each connection name that the job uses or defines.
    std::vector<ConnectionSpec> locatedConnections() const;
    Environment environment() const;
    /// The first conflict, if any. Its name cannot be used until one of the next two functions resolves it.
    std::optional<ConnectionConflict> conflict() const;
    void useSavedConnection(const ConnectionConflict& conflict);
    /// Gives the job's connection a name of its own. Throws InvalidError where a parameter holds the name.
    void keepOwnConnection(const ConnectionConflict& conflict);
    /// The name, with a number appended if the job or the saved connections already use it.
    QString freeConnectionName(const QString& name) const;

    /// A file may come from anyone. Until the user asks, none of its SQL runs and no server that only it names is
    /// contacted.
    bool isTrusted() const { return m_trusted; }
    void trust();
    bool mayContact(const ConnectionSpec& spec) const { return m_trusted || m_connections.isKnown(spec); }
    bool hasSqlToRead() const;
    QStringList unknownServers() const;

    /// Records how a step's target looks now, for the next save.
    void noteDefinition(const TargetSpec& target, const Definition& definition);
    /// The target as the file describes it.
    std::optional<Definition> savedDefinition(const TargetSpec& target) const;
    /// The file's fileDigest() when editing began, to detect changes by other programs.
    const QByteArray& digest() const { return m_digest; }
    void setDigest(const QByteArray& digest) { m_digest = digest; }
    /// Replaces the job with its file's current contents. Undo brings back the edits.
    void revert(const Job& job, const QByteArray& digest);
    /// Overwrites the job's own file only if its digest is still `expected`. The answer is empty if the job was saved,
    /// and otherwise the file's current digest.
    void save(const QString& path, const QByteArray& expected,
              const std::function<void(const Answer<QByteArray>&)>& done);

signals:
    /// The job, the step being edited, a value, the trust or a connection has changed.
    void changed();

private:
    class Command;
    /// By connection, database, schema and table.
    using Definitions = QMap<QStringList, Definition>;

    void show(const Job& job, std::size_t stepIndex);
    void review();
    Job withAbsolutePaths(Job job);
    Job portableJob(const QDir& folder) const;

    Connections& m_connections;
    Job m_job;
    Job m_savedJob;
    QString m_path;
    QByteArray m_digest;
    /// The saved connections that the last save wrote into the file.
    std::vector<ConnectionSpec> m_borrowed;
    std::size_t m_stepIndex = 0;
    QMap<QString, QString> m_values;
    bool m_trusted;
    /// Paths that were absolute in the file, and are saved as absolute again.
    QSet<QString> m_absolutePaths;
    Definitions m_seen;
    Definitions m_written;
    QUndoStack m_undoStack;
    Worker m_writer;
};

} // namespace mergedesk
