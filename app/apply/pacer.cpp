#include "apply/pacer.h"

namespace mergedesk {

Pacer::Pacer(const Step& step, Monitor& monitor, const Connect& /*connect*/) : m_step(step), m_monitor(monitor) {}

void Pacer::start(std::int64_t totalRows)
{
    m_total = totalRows;
    m_done = 0;
}

std::int64_t Pacer::nextBatch()
{
    if (m_done > 0)
        m_monitor.canceller.sleep(m_step.pause);
    return m_step.commitSize;
}

void Pacer::committed(std::int64_t rows, double /*seconds*/)
{
    m_done += rows;
    m_monitor.progress(Progress::Writing, m_done, double(m_done) / double(m_total));
}

} // namespace mergedesk
