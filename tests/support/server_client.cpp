#include "support/server_client.h"

#include <QProcess>

namespace mergedesk::test {

void startClient(QProcess& process, const Workspace& workspace, const TestDatabase& database, const QByteArray& script)
{
    const ConnectionSpec& spec = database.spec();
    const QString port = QString::number(spec.portOrDefault());
    const QString password = spec.password.value_or(QString());
    QStringList command;
    if (spec.scheme == "sqlite") {
        command = QStringList{"sqlite3", spec.database};
    } else if (spec.scheme == "mysql") {
        command = QStringList{"MYSQL_PWD=" + password, "mariadb",   "--no-defaults",  "--protocol=tcp",
                              "-h" + spec.host,        "-P" + port, "-u" + spec.user, spec.database};
    } else if (spec.scheme == "postgresql") {
        command =
            QStringList{"PGPASSWORD=" + password, "psql", "-h", spec.host, "-p", port, "-U", spec.user, spec.database};
    } else {
        throw Error(ErrorCode::Other, "There is no client for " + spec.scheme);
    }
    process.setStandardInputFile(workspace.write("script.sql", script));
    workspace.start(process, command, "env");
}

CliResult runInClient(const Workspace& workspace, const TestDatabase& database, const QByteArray& script)
{
    QProcess process;
    startClient(process, workspace, database, script);
    return Workspace::finish(process);
}

} // namespace mergedesk::test
