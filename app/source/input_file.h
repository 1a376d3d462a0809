#pragma once

#include "values/diagnostic.h"

#include <QFileDevice>

#include <functional>
#include <memory>

namespace mergedesk {

/// A source file's bytes, which any number of readers may go through, each at its own place.
class InputFile {
public:
    /// "-" is standard input. That, and any other pipe, is first copied to a temporary file.
    explicit InputFile(const QString& path, std::function<void()> checkCancelled = {});

    /// For messages.
    const QString& name() const { return m_name; }
    qint64 size() const;
    /// Fewer than `size` bytes only at the end.
    QByteArray read(qint64 position, qint64 size) const;
    /// For a library that seeks. It is not yet open.
    std::unique_ptr<QIODevice> device() const;

    /// Throws Error with the file's name, and the line if there is one, before the text.
    [[noreturn]] void refuse(const Diagnostic& why, std::int64_t line = 0) const;

private:
    struct Shared;

    void stopIfCancelled() const;
    void copyPipe(int pipe, QFileDevice& copy) const;

    QString m_name;
    std::function<void()> m_checkCancelled;
    std::shared_ptr<Shared> m_shared;
};

} // namespace mergedesk
