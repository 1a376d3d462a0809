#pragma once

#include "connections/connections.h"
#include "job/parameters.h"
#include "run/run.h"
#include "widgets/binding.h"

#include <QUndoStack>

namespace mergedesk {

/// A name that the job and the saved connections lead to different URLs.
struct ConnectionConflict {
    ConnectionSpec own;
    ConnectionSpec saved;

    QString text() const;
};

/// Stands for a file's bytes. Empty where there is no such file. It waits on the disk.
QByteArray fileDigest(const QString& path);

/// An open job. Every edit passes through here, and onto its undo stack.
///
/// Its paths are absolute while it is open, so that saving it elsewhere, or undoing past that, cannot change what
/// they mean.
class JobDocument : public QObject {
    Q_OBJECT
public:
    /// With a path, the job is as that file has it, and is not trusted yet.
    JobDocument(Connections& connections, Job job, const QString& path = {});

    const Job& job() const { return m_job; }
    const QString& path() const { return m_path; }
    QString title() const;
    QDir folder() const;
    /// Also where a saved connection has changed since the last save wrote it into the file.
    bool isModified() const;
    QUndoStack& undoStack() { return m_undoStack; }

    /// There is always a step, and one that is being edited.
    std::size_t stepIndex() const { return m_stepIndex; }
    const Step& step() const { return m_job.steps[m_stepIndex]; }
    void selectStep(std::size_t index);

    void edit(const Job& job, const Change& change, std::optional<std::size_t> select = {});
    /// Edits from an earlier start. They began as some file, so they are trusted no more than one.
    void restoreEdits(const Job& job);
    /// Adds what follows from the last edit to that edit, so that one undo takes back both.
    void amendStep(const Step& step);
    Binding<Job> jobBinding();
    /// Of whichever step is being edited.
    Binding<Step> stepBinding();

    /// Parameters' values for runs in this window. They are not saved.
    const QMap<QString, QString>& values() const { return m_values; }
    void setValues(const QMap<QString, QString>& values);
    Parameters parameters() const { return knownParameters(m_job, m_values); }

    Connections& connections() const { return m_connections; }
    /// The job's own and the saved ones.
    QStringList connectionNames() const;
    Answer<ConnectionSpec> locate(const QString& name) const;
    /// Where each name that the job uses or defines leads.
    std::vector<ConnectionSpec> locatedConnections() const;
    Environment environment() const;
    /// The first, if any. Its name leads nowhere until one of the next two settles it.
    std::optional<ConnectionConflict> conflict() const;
    void useSavedConnection(const ConnectionConflict& conflict);
    /// Gives the job's connection a name of its own. Throws InvalidError where a parameter holds the name.
    void keepOwnConnection(const ConnectionConflict& conflict);
    /// The name, with a number if the job or the saved connections have it.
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
    /// The fileDigest() of the file as the edits began from it.
    const QByteArray& digest() const { return m_digest; }
    void setDigest(const QByteArray& digest) { m_digest = digest; }
    /// Takes the job as its file now has it. Undo brings back the edits.
    void revert(const Job& job, const QByteArray& digest);
    /// Its own file is replaced only while that has `expected` as its digest. The answer is empty where the job was
    /// saved, and otherwise the file's digest.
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
    /// The file had these as absolute paths, so they stay so.
    QSet<QString> m_absolutePaths;
    Definitions m_seen;
    Definitions m_written;
    QUndoStack m_undoStack;
    Worker m_writer;
};

} // namespace mergedesk
