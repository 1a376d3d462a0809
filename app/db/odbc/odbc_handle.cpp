#include "db/odbc/odbc_handle.h"

#include "values/error.h"

#include <QRegularExpression>
#include <QStringList>

#include <array>

namespace mergedesk {

OdbcHandle::OdbcHandle() : m_type(SQL_HANDLE_ENV)
{
    if (!SQL_SUCCEEDED(SQLAllocHandle(m_type, SQL_NULL_HANDLE, &m_handle)))
        throw Error(ErrorCode::ServerError, Tr::tr("The ODBC driver manager cannot start."));
    SQLSetEnvAttr(m_handle, SQL_ATTR_ODBC_VERSION, numberAttribute(SQL_OV_ODBC3), 0);
}

OdbcHandle::OdbcHandle(SQLSMALLINT type, const OdbcHandle& parent) : m_type(type)
{
    const SQLRETURN result = SQLAllocHandle(type, parent.get(), &m_handle);
    if (!SQL_SUCCEEDED(result))
        throw Error(ErrorCode::ServerError, messageOf(parent.errors(result)));
}

OdbcHandle::~OdbcHandle()
{
    if (m_type == SQL_HANDLE_DBC) {
        // Some drivers refuse to disconnect in mid-transaction, and others would commit.
        SQLEndTran(m_type, m_handle, SQL_ROLLBACK);
        SQLDisconnect(m_handle);
    }
    SQLFreeHandle(m_type, m_handle);
}

std::vector<OdbcDiagnostic> OdbcHandle::errors(SQLRETURN result) const
{
    std::vector<OdbcDiagnostic> found;
    if (result == SQL_SUCCESS)
        return found;
    std::array<SQLWCHAR, 6> state{};
    std::array<SQLWCHAR, 2048> text{};
    SQLINTEGER code = 0;
    SQLSMALLINT size = 0;
    const auto read = [](const auto& wide) { return QStringView(wide.data()).toString(); };
    for (SQLSMALLINT record = 1;
         SQL_SUCCEEDED(SQLGetDiagRecW(m_type, m_handle, record, state.data(), &code, text.data(), text.size(), &size));
         ++record) {
        const OdbcDiagnostic diagnostic{read(state), code, read(text)};
        // The driver manager reports a library that it cannot load as a mere warning.
        if (diagnostic.isError() || (result == SQL_ERROR && m_type == SQL_HANDLE_DBC && diagnostic.code == 0))
            found.push_back(diagnostic);
    }
    if (found.empty() && result < 0)
        found.push_back({"HY000", code, size > 0 ? read(text) : Tr::tr("The ODBC driver failed and gave no reason.")});
    return found;
}

QString messageOf(const std::vector<OdbcDiagnostic>& errors)
{
    static const QRegularExpression noise(R"(\A(\[[^\]]*\])+|\AERROR: |;\s*Error while [^\n]*\z)");
    constexpr qsizetype mostMessages = 4;
    QStringList messages;
    for (const OdbcDiagnostic& error : errors)
        messages << QString(error.message).remove(noise).simplified();
    messages.removeDuplicates();
    return messages.mid(0, mostMessages).join(u' ');
}

} // namespace mergedesk
