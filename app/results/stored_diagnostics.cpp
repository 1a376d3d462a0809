#include "results/stored_diagnostics.h"

#include <QDataStream>
#include <QIODevice>

namespace mergedesk {

void addDiagnostics(std::span<const Diagnostic> diagnostics, Batch& cells)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setVersion(QDataStream::Qt_6_0);
    for (const Diagnostic& each : diagnostics) {
        const QLatin1String key = errorKey(each.code);
        out << QByteArray::fromRawData(key.data(), key.size()) << each.text.toUtf8()
            << each.columns.join(QChar::Null).toUtf8() << quint8(each.remedy) << each.server.sqlState
            << qint32(each.server.number);
    }
    cells.add(std::string_view(bytes.constData(), std::size_t(bytes.size())));
}

Diagnostics readDiagnostics(Cell cell)
{
    QDataStream in(QByteArray::fromRawData(cell.text.data(), std::ssize(cell.text)));
    in.setVersion(QDataStream::Qt_6_0);
    Diagnostics diagnostics;
    while (!in.atEnd()) {
        QByteArray key;
        QByteArray text;
        QByteArray columns;
        quint8 remedy = 0;
        ServerDetails server;
        in >> key >> text >> columns >> remedy >> server.sqlState >> server.number;
        if (in.status() != QDataStream::Ok)
            break;
        diagnostics.push_back({errorCodeOfKey(QLatin1String(key)).value_or(ErrorCode::Other), QString::fromUtf8(text),
                               QString::fromUtf8(columns).split(QChar::Null, Qt::SkipEmptyParts), Remedy(remedy),
                               server});
    }
    return diagnostics;
}

} // namespace mergedesk
