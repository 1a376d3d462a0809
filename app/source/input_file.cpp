#include "source/input_file.h"

#include "system/platform.h"
#include "values/error.h"
#include "values/file_error.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>
#include <QTemporaryFile>

#include <map>
#include <mutex>

namespace mergedesk {
namespace {

class InputDevice : public QIODevice {
public:
    explicit InputDevice(InputFile file) : m_file(std::move(file)) {}

    bool open(OpenMode mode) override { return QIODevice::open(mode | Unbuffered); }
    qint64 size() const override { return m_file.size(); }

protected:
    qint64 readData(char* data, qint64 size) override
    {
        try {
            const QByteArray bytes = m_file.read(pos(), size);
            std::ranges::copy(bytes, data);
            return bytes.size();
        } catch (const Error&) { // An exception must not unwind through the C library that is reading.
            return -1;
        }
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    InputFile m_file;
};

} // namespace

struct InputFile::Shared {
    std::mutex mutex;
    std::unique_ptr<QFile> file;
    qint64 size = 0;
    QDateTime modified;
};

InputFile::InputFile(const QString& path, std::function<void()> checkCancelled)
    : m_name(path == u"-" ? Tr::tr("Standard input") : QFileInfo(path).fileName()),
      m_checkCancelled(std::move(checkCancelled))
{
    // A pipe can be read only once, so its copy is kept for as long as the program runs.
    static std::mutex mutex;
    static std::map<QString, std::shared_ptr<Shared>> pipes;
    const std::scoped_lock lock(mutex);
    if (const auto known = pipes.find(path); known != pipes.end()) {
        m_shared = known->second;
        return;
    }
    const auto require = [&](bool done, const QFile& file) {
        if (!done)
            throw Error(ErrorCode::FileError,
                        Tr::tr("Cannot read %1: %2").arg(QDir::toNativeSeparators(path), file.errorString()));
    };
    auto file = std::make_unique<QFile>();
    const QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (path != u"-")
        file->setFileName(path);
    require(path == u"-" ? file->open(0, mode) : file->open(mode), *file);
    m_shared = std::make_shared<Shared>();
    if (path == u"-" || file->isSequential()) {
        auto copy = std::make_unique<QTemporaryFile>();
        require(copy->open(), *copy);
        copyPipe(file->handle(), *copy);
        require(copy->flush(), *copy);
        file = std::move(copy);
        pipes[path] = m_shared;
    }
    m_shared->size = file->size();
    m_shared->modified = file->fileTime(QFile::FileModificationTime);
    m_shared->file = std::move(file);
}

void InputFile::stopIfCancelled() const
{
    if (m_checkCancelled)
        m_checkCancelled();
}

void InputFile::copyPipe(int pipe, QFileDevice& copy) const
{
    QByteArray bytes(1 << 16, 0);
    for (;;) {
        stopIfCancelled();
        // QFile would wait for a silent pipe, and never notice a cancel.
        const std::optional<qint64> size = platform::readPipe(pipe, bytes, std::chrono::milliseconds(100));
        if (!size)
            continue;
        if (*size == 0)
            return stopIfCancelled();
        if (*size < 0)
            refuse({ErrorCode::FileError, qt_error_string(errno)});
        if (copy.write(bytes.data(), *size) != *size)
            refuse({ErrorCode::FileError, Tr::tr("Cannot copy it to a temporary file: %1").arg(writeError(copy))});
    }
}

qint64 InputFile::size() const
{
    return m_shared->size;
}

QByteArray InputFile::read(qint64 position, qint64 size) const
{
    stopIfCancelled();
    const std::scoped_lock lock(m_shared->mutex);
    QFile& file = *m_shared->file;
    const qint64 wanted = std::clamp<qint64>(m_shared->size - position, 0, size);
    const QByteArray bytes = file.seek(position) ? file.read(wanted) : QByteArray();
    if (file.size() != m_shared->size || file.fileTime(QFile::FileModificationTime) != m_shared->modified)
        refuse({ErrorCode::FileError, Tr::tr("The file changed while it was being read.")});
    if (bytes.size() != wanted)
        refuse({ErrorCode::FileError, file.errorString()});
    return bytes;
}

std::unique_ptr<QIODevice> InputFile::device() const
{
    return std::make_unique<InputDevice>(*this);
}

void InputFile::refuse(const Diagnostic& why, std::int64_t line) const
{
    stopIfCancelled(); // To a library that was reading, a cancel looks like a broken file.
    throw Error(why.withText(line == 0 ? m_name + QStringLiteral(": ") + why.text
                                       : Tr::tr("%1, line %2: %3").arg(m_name, QString::number(line), why.text)));
}

} // namespace mergedesk
