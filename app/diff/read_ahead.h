#pragma once

#include "system/language.h"
#include "values/batch.h"

#include <array>
#include <condition_variable>
#include <functional>
#include <thread>
#include <tuple>
#include <utility>

namespace mergedesk {

/// Fills a few items ahead on a thread of its own. Items are reused, and so is their memory.
template <typename Item>
class ReadAhead {
public:
    /// `fill` returns false at the end. What it throws comes out of take(), after the items before it.
    explicit ReadAhead(std::function<bool(Item&)> fill)
        : m_thread([this, fill = std::move(fill), english = InEnglish::active()](const std::stop_token& stop) {
              const InEnglish likeTheCaller(english);
              work(fill, stop);
          })
    {
    }

    /// The next item, which is the caller's until the next call. Null at the end.
    Item* take()
    {
        std::unique_lock lock(m_mutex);
        m_released = m_taken;
        m_changed.notify_all();
        m_changed.wait(lock, [this] { return m_taken < m_filled || m_ended; });
        if (m_taken < m_filled)
            return &m_items[m_taken++ % m_items.size()];
        if (m_error)
            std::rethrow_exception(m_error);
        return nullptr;
    }

    /// Whether take() would return at once.
    bool ready()
    {
        const std::scoped_lock lock(m_mutex);
        return m_taken < m_filled || m_ended;
    }

private:
    static bool isHuge(Batch& rows) { return rows.buffer().size() > 8 * Batch::fullBytes; }
    static bool isHuge(auto& item) { return isHuge(item.rows); }

    void work(const std::function<bool(Item&)>& fill, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        while (!m_ended && m_changed.wait(lock, stop, [this] { return m_filled - m_released < m_items.size(); }) &&
               !stop.stop_requested()) {
            Item& item = m_items[m_filled % m_items.size()];
            lock.unlock();
            bool filled = false;
            std::exception_ptr error;
            try {
                filled = fill(item);
            } catch (...) {
                error = std::current_exception();
            }
            const bool huge = filled && isHuge(item);
            lock.lock();
            m_filled += filled ? 1 : 0;
            m_ended = !filled;
            m_error = error;
            m_changed.notify_all();
            // One row can be 128 MB, so no second such item is filled beside it, and its memory is not kept.
            if (huge && m_changed.wait(lock, stop, [this] { return m_released == m_filled; }))
                std::ignore = std::exchange(item, Item());
        }
    }

    std::array<Item, 4> m_items;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::size_t m_filled = 0;
    std::size_t m_taken = 0;
    std::size_t m_released = 0;
    bool m_ended = false;
    std::exception_ptr m_error;
    std::jthread m_thread;
};

} // namespace mergedesk
