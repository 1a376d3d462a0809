#include "work/worker.h"

#include <QCoreApplication>
#include <QSet>
#include <QThread>

#include <condition_variable>
#include <deque>
#include <mutex>

namespace mergedesk {

namespace {

/// Qt's own queue would hide from ThreadSanitizer how a task gets from one thread to another.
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
class Worker::Thread : public QThread {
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

Worker::~Worker()
{
    if (!m_thread)
        return;
    endingThreads().insert(m_thread);
    QObject::connect(m_thread, &QThread::finished, m_thread, [thread = m_thread] {
        thread->wait();
        endingThreads().remove(thread);
        thread->deleteLater();
    });
    m_thread->tasks.add({});
}

void Worker::post(std::function<void()> task)
{
    if (!m_thread) {
        m_thread = new Thread;
        m_thread->start();
    }
    m_thread->tasks.add(std::move(task));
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
