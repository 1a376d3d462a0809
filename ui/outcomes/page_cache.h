#pragma once

#include "results/step_results.h"
#include "work/worker.h"

#include <QObject>

#include <map>

namespace mergedesk {

/// The few pages of result rows that are near those in view. Pages are read on a worker, so memory stays bounded and
/// the window never waits on the disk.
class PageCache : public QObject {
    Q_OBJECT
public:
    static constexpr int pageRows = 128;
    static constexpr int keptPages = 16;
    /// Returns up to `pageRows` rows, starting at position `first`. It runs on the worker.
    using Reader = std::function<std::vector<ResultRow>(int first)>;

    explicit PageCache(Worker& worker) : m_worker(worker) {}

    /// Drops all pages, including those being read. `firstPage` may be given if it has been read already.
    void reset(Reader reader = {}, std::vector<ResultRow> firstPage = {});
    /// Null unless the row's page is in the cache.
    const ResultRow* find(int row) const;
    /// Like find(), but starts reading a missing page. That may evict another, which invalidates its rows.
    const ResultRow* fetch(int row);

signals:
    /// The page that starts at position `first` has been read.
    void loaded(int first);
    void failed(const QString& error);

private:
    struct Page {
        std::vector<ResultRow> rows;
        Request request;
    };

    Worker& m_worker;
    Reader m_reader;
    std::map<int, Page> m_pages;
};

} // namespace mergedesk
