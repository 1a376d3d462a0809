#pragma once

#include <QCoreApplication>
#include <QString>

#include <stdexcept>

namespace mergedesk {

using namespace Qt::StringLiterals;

/// The translation context of the engine's messages.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(mergedesk)
};

/// Something went wrong that the user can understand from the message.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// The call or the job is wrong, so trying again cannot help.
class InvalidError : public Error {
public:
    using Error::Error;
};

/// What the program relies on does not hold. No row is to blame, and no setting lets the run go on.
class InternalError : public std::runtime_error {
public:
    explicit InternalError(const QString& what)
        : std::runtime_error(Tr::tr("Internal error: %1.").arg(what).toStdString())
    {
    }
};

class Cancelled : public Error {
public:
    Cancelled() : Error(Tr::tr("Cancelled.")) {}
};

} // namespace mergedesk
