#pragma once

#include "db/canceller.h"

#include <QPointer>
#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace mergedesk {

/// The result of work on another thread: a value, or an error message.
template <typename T>
struct Answer {
    std::optional<T> value;
    QString error;
};

/// Runs `work`, and turns what it throws into the answer's error.
template <typename Work>
auto attempt(const Work& work) -> Answer<decltype(work())>
{
    try {
        return {work(), {}};
    } catch (const std::exception& error) {
        return {std::nullopt, QString::fromUtf8(error.what())};
    }
}

void onGuiThread(std::function<void()> task);

class WorkerThread;

/// The rule of ownership in ui/: an object whose destructor can block, because it deletes files or closes a connection,
/// goes through own() where it is made. Any thread may then copy and drop the pointer, and the object is destroyed on
/// the worker's thread once the last copy has gone.
class Owner {
public:
    template <typename T>
    std::shared_ptr<T> own(std::shared_ptr<T> object) const
    {
        T* const address = object.get();
        return object ? std::shared_ptr<T>(hold(std::move(object)), address) : nullptr;
    }

private:
    friend class Worker;
    explicit Owner(std::shared_ptr<WorkerThread> thread) : m_thread(std::move(thread)) {}
    std::shared_ptr<const void> hold(std::shared_ptr<const void> object) const;

    std::shared_ptr<WorkerThread> m_thread;
};

/// A thread that runs its tasks in order. Use a Worker on the GUI thread only.
class Worker {
public:
    Worker() = default;
    /// Returns at once. The thread ends once its tasks are done and its objects destroyed.
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void post(std::function<void()> task);
    /// A handle that any thread may use. It keeps the worker's thread alive.
    Owner owner();

    /// Runs `work`, which cannot be cancelled. `done` gets the answer on the GUI thread, if `asker` still lives.
    template <typename Work, typename Done>
    void ask(QObject* asker, Work work, Done done)
    {
        post([guard = QPointer<QObject>(asker), work, done] {
            onGuiThread([guard, done, answer = attempt(work)] {
                if (guard)
                    done(answer);
            });
        });
    }

    /// Waits for the threads of workers that are gone. For the end of the program, when no window is left.
    static void finishAll();

private:
    const std::shared_ptr<WorkerThread>& thread();

    std::shared_ptr<WorkerThread> m_thread;
};

/// Work of which only the latest counts. Starting again, or destroying the Request, cancels it and drops its answer.
class Request {
public:
    Request() = default;
    ~Request() { drop(); }
    Request(const Request&) = delete;
    Request& operator=(const Request&) = delete;

    /// `work` takes a Canceller; `done` gets the answer on the GUI thread.
    template <typename Work, typename Done>
    void start(Worker& worker, Work work, Done done)
    {
        drop();
        m_canceller = std::make_shared<Canceller>();
        worker.post([this, canceller = m_canceller, work, done] {
            if (canceller->cancelled())
                return;
            onGuiThread([this, canceller, done, answer = attempt([&] { return work(*canceller); })] {
                if (canceller->cancelled())
                    return;
                m_canceller.reset();
                done(answer);
            });
        });
    }

    void drop();
    bool pending() const { return m_canceller != nullptr; }

private:
    std::shared_ptr<Canceller> m_canceller;
};

} // namespace mergedesk
