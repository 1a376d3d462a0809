#pragma once

#include <QFileDevice>

namespace mergedesk {

/// Why the last write failed. Qt notes no error where a write stops partway, as on a full disk, so errno has it.
inline QString writeError(const QFileDevice& file)
{
    return file.error() == QFileDevice::NoError ? qt_error_string() : file.errorString();
}

} // namespace mergedesk
