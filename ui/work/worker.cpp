#include "work/worker.h"

#include <QCoreApplication>
#include <QSet>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <mutex>

namespace mergedesk {

namespace {

/// Used instead of Qt's event queue, whose locks ThreadSanitizer cannot see.
class TaskQueue {
public:
    void add(std::function<void()> task)
    {
        const std::scoped_lock lock(m_mutex);
        m_tasks.push_back(std::move(task));
        m_added.notify_one();
    }

    std::function<void()> take()
    {
        std::unique_lock lock(m_mutex);
        m_added.wait(lock, [this] { return !m_tasks.empty(); });
        auto task = std::move(m_tasks.front());
        m_tasks.pop_front();
        return task;
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_added;
    std::deque<std::function<void()>> m_tasks;
};

/// Does one task on the GUI thread for each event.
class GuiMailbox : public QObject {
public:
    GuiMailbox() { moveToThread(QCoreApplication::instance()->thread()); }

    TaskQueue tasks;

private:
    void customEvent(QEvent* /*event*/) override { tasks.take()(); }
};

QSet<QThread*>& endingThreads()
{
    static QSet<QThread*> threads;
    return threads;
}

} // namespace

// It has no event loop: a task that waits in one, as the keychain does, must not have the next one start inside it.
class WorkerThread : public QThread {
public:
    /// An empty task ends the thread.
    TaskQueue tasks;

private:
    void run() override
    {
        while (const auto task = tasks.take())
            task();
    }
};

void onGuiThread(std::function<void()> task)
{
    static auto* const mailbox = new GuiMailbox; // Never destroyed, since its last tasks would outlive the application.
    mailbox->tasks.add(std::move(task));
    QCoreApplication::postEvent(mailbox, new QEvent(QEvent::User));
}

std::shared_ptr<const void> Owner::hold(std::shared_ptr<const void> object) const
{
    const void* const address = object.get();
    return {address, [thread = m_thread, object = std::move(object)](const void*) mutable {
                std::exchange(thread, nullptr)->tasks.add([last = std::move(object)]() mutable { last.reset(); });
            }};
}

Worker::~Worker()
{
    if (!m_thread)
        return;
    WorkerThread* thread = m_thread.get();
    endingThreads().insert(thread);
    QObject::connect(thread, &QThread::finished, thread, [thread] {
        thread->wait();
        endingThreads().remove(thread);
        thread->deleteLater();
    });
}

const std::shared_ptr<WorkerThread>& Worker::thread()
{
    if (!m_thread) {
        // The last holder only tells the thread to end. ~Worker() has arranged for its deletion by then.
        m_thread.reset(new WorkerThread, [](WorkerThread* ending) { ending->tasks.add({}); });
        m_thread->start();
    }
    return m_thread;
}

void Worker::post(std::function<void()> task)
{
    thread()->tasks.add(std::move(task));
}

Owner Worker::owner()
{
    return Owner(thread());
}

void Worker::finishAll()
{
    while (!endingThreads().isEmpty())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void Request::drop()
{
    if (const auto canceller = std::exchange(m_canceller, nullptr))
        canceller->cancel();
}

} // namespace mergedesk
