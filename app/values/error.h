#pragma once

#include "values/diagnostic.h"

#include <QCoreApplication>
#include <QString>

#include <memory>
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
    explicit Error(Diagnostic diagnostic);
    Error(ErrorCode code, QString text, Remedy remedy = Remedy::None) : Error({code, std::move(text), {}, remedy}) {}

    const Diagnostic& diagnostic() const { return *m_diagnostic; }
    QString message() const { return QString::fromUtf8(what()); }

private:
    /// Shared, because copying an exception must not throw.
    std::shared_ptr<const Diagnostic> m_diagnostic;
};

/// The call or the job is wrong, so trying again cannot help.
class InvalidError : public Error {
public:
    using Error::Error;
    explicit InvalidError(QString text, Remedy remedy = Remedy::None)
        : Error(ErrorCode::Invalid, std::move(text), remedy)
    {
    }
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
    Cancelled() : Error(ErrorCode::Cancelled, Tr::tr("Cancelled.")) {}
};

/// An Error's own diagnostic, or one that classes any other exception.
Diagnostic diagnosticOf(const std::exception& error);

} // namespace mergedesk
