#include "services/demo.h"

#include "db/connection.h"

#include <QFile>
#include <QResource>

namespace mergedesk {

QString writeDemo(const QString& folder)
{
    const auto contentsOf = [](const QString& name) { return QResource(":/demo/" + name).uncompressedData(); };
    const QDir dir(folder);
    const QString job = u"demo.mergedesk"_s;
    const QString database = u"demo.sqlite"_s;
    const QStringList names{job, u"products.csv"_s, database};
    for (const QString& name : names) {
        if (dir.exists(name))
            throw InvalidError(
                Tr::tr("%1 is there already. Choose an empty folder for the demo.").arg(dir.filePath(name)));
    }
    if (!dir.mkpath(u"."_s))
        throw Error(ErrorCode::FileError, Tr::tr("Cannot make the folder %1.").arg(folder));
    for (const QString& name : names) {
        QFile file(dir.filePath(name));
        // An empty file is an empty SQLite database.
        if (!file.open(QIODevice::NewOnly) || (name != database && file.write(contentsOf(name)) < 0) || !file.flush())
            throw Error(ErrorCode::FileError, Tr::tr("Cannot write %1: %2").arg(file.fileName(), file.errorString()));
    }
    const std::unique_ptr<Connection> connection = openConnection(ConnectionSpec::parse("sqlite:" + database, dir));
    const Dialect& dialect = *connection->dialect();
    const QStringList statements = QString::fromUtf8(contentsOf(u"demo.sql"_s)).split(u";\n"_s, Qt::SkipEmptyParts);
    connection->executeAll(dialect.transactions().begin(Access::Write) + statements + dialect.transactions().commit());
    return dir.absoluteFilePath(job);
}

} // namespace mergedesk
