#include "run/change_loader.h"

#include "plan/rule_scope.h"
#include "run/staging.h"

namespace mergedesk {

ChangeLoader::ChangeLoader(MergeWork& work, const SievePlan& plan)
    : m_work(work), m_plan(plan), m_rows(work.plan.changes.columns.size()), m_insert(verdict::insert.toStdString()),
      m_update(verdict::update.toStdString())
{
}

void ChangeLoader::add(const Batch& staged, std::size_t row, bool matched)
{
    m_rows.addCells(staged, row, 0, staged.width() - 1);
    m_rows.add(matched ? m_update : m_insert);
    for (const std::size_t field : m_plan.locatorFields)
        m_rows.add(matched ? staged.at(row, field) : Cell{{}, Cell::Null});
    for (std::size_t column = staged.width() + m_plan.locatorFields.size(); column < m_rows.width(); ++column)
        m_rows.add(Cell{{}, Cell::Null});
    ++(matched ? m_updates : m_inserts);
}

void ChangeLoader::loadIfFull()
{
    if (m_rows.buffer().size() >= 2 * Batch::fullBytes)
        load();
}

void ChangeLoader::load()
{
    m_allLoaded = loadChanges(m_work, m_rows) && m_allLoaded;
    m_rows.reset(m_rows.width());
}

void ChangeLoader::finish()
{
    load();
    m_work.foreseenRows = m_inserts + m_updates;
    if (!m_allLoaded)
        return;
    MergeWork::Tally& tally = m_work.tally.emplace();
    if (m_inserts > 0)
        tally[verdict::insert] = {m_inserts, m_inserts};
    if (m_updates > 0)
        tally[verdict::update] = {m_updates, m_updates};
}

} // namespace mergedesk
