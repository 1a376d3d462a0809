#include "outcomes/page_cache.h"

namespace mergedesk {

void PageCache::reset(Reader reader, std::vector<ResultRow> firstPage)
{
    m_pages.clear();
    m_reader = std::move(reader);
    if (!firstPage.empty())
        m_pages[0].rows = std::move(firstPage);
}

const ResultRow* PageCache::find(int row) const
{
    const auto page = m_pages.find(row / pageRows);
    const auto place = std::size_t(row % pageRows);
    return page != m_pages.end() && place < page->second.rows.size() ? &page->second.rows[place] : nullptr;
}

const ResultRow* PageCache::fetch(int row)
{
    const int page = row / pageRows;
    if (m_pages.contains(page) || !m_reader)
        return find(row);
    if (std::ssize(m_pages) >= keptPages) {
        const bool firstIsFarthest = page - m_pages.begin()->first > m_pages.rbegin()->first - page;
        m_pages.erase(firstIsFarthest ? m_pages.begin() : std::prev(m_pages.end()));
    }
    m_pages[page].request.start(
        m_worker, [read = m_reader, page](Canceller&) { return read(page * pageRows); },
        [this, page](const Answer<std::vector<ResultRow>>& answer) {
            if (!answer.value)
                return emit failed(answer.error);
            m_pages[page].rows = *answer.value;
            emit loaded(page * pageRows);
        });
    return nullptr;
}

} // namespace mergedesk
