#pragma once

#include <QString>

#include <sql.h>
#include <sqlext.h>

#include <vector>

namespace mergedesk {

/// One message of a driver or its server.
struct OdbcDiagnostic {
    QString state;
    int code = 0;
    QString message;

    bool isError() const { return !state.startsWith(u"00") && !state.startsWith(u"01") && !state.startsWith(u"02"); }
};

/// Owns an environment, a connection or a statement of the driver manager.
class OdbcHandle {
public:
    /// An environment.
    OdbcHandle();
    OdbcHandle(SQLSMALLINT type, const OdbcHandle& parent);
    ~OdbcHandle();
    OdbcHandle(const OdbcHandle&) = delete;
    OdbcHandle& operator=(const OdbcHandle&) = delete;

    SQLHANDLE get() const { return m_handle; }
    /// The errors of the last call, which returned `result`. A call can report success with errors among its messages.
    std::vector<OdbcDiagnostic> errors(SQLRETURN result) const;

private:
    SQLSMALLINT m_type;
    SQLHANDLE m_handle = SQL_NULL_HANDLE;
};

/// The messages as one text, without the drivers' prefixes.
QString messageOf(const std::vector<OdbcDiagnostic>& errors);

/// Text for a call that reads it, and is declared without const.
inline SQLWCHAR* wideText(const QString& text)
{
    return const_cast<SQLWCHAR*>(text.utf16());
}

/// An attribute that is a number travels in place of a pointer.
inline SQLPOINTER numberAttribute(SQLULEN number)
{
    return reinterpret_cast<SQLPOINTER>(number); // NOLINT(performance-no-int-to-ptr)
}

} // namespace mergedesk
