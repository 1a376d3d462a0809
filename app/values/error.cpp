#include "values/error.h"

namespace mergedesk {

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.message().toStdString()),
      m_diagnostic(std::make_shared<const Diagnostic>(std::move(diagnostic)))
{
}

Diagnostic diagnosticOf(const std::exception& error)
{
    if (const auto* known = dynamic_cast<const Error*>(&error))
        return known->diagnostic();
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return {outOfMemory ? ErrorCode::LimitExceeded : ErrorCode::Internal, QString::fromUtf8(error.what())};
}

} // namespace mergedesk
