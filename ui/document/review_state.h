#pragma once

#include "run/run.h"

#include <QObject>

namespace mergedesk {

/// What the user has changed in the results of a Compare: the rows excluded and the values edited, for each merge step.
class ReviewState : public QObject {
    Q_OBJECT
public:
    /// Summed over all steps.
    struct Totals {
        std::int64_t rows = 0;
        std::int64_t values = 0;

        bool any() const { return rows > 0 || values > 0; }
    };

    /// Opens the results of a Compare of `job` for review, keeping the changes made so far.
    void adopt(const Report& compared, const Job& job);
    /// Keeps the changes, but allows no more until the next adopt().
    void close() { m_open = false; }
    void clear();

    /// Null unless `results` are open for review.
    const Review* of(const StepResults* results) const;
    /// These two do nothing unless `results` are open for review.
    void setExcluded(const StepResults* results, const std::vector<std::int64_t>& ids, bool excluded);
    void editValue(const StepResults* results, std::int64_t row, int field, const Value& value);

    /// By step, for RunOptions. Execute writes only what these reviews show.
    const std::map<std::size_t, Review>& steps() const { return m_steps; }
    Totals totals() const;
    /// A row has been excluded or included, or a value edited, since the last clear().
    bool isEdited() const { return m_edited; }
    /// No Compare has seen the latest change yet.
    bool isUnchecked() const { return m_unchecked; }

signals:
    /// After setExcluded() or editValue() has changed something.
    void edited();

private:
    std::optional<std::size_t> stepOf(const StepResults* results) const;
    void noteEdit();

    std::map<std::size_t, Review> m_steps;
    bool m_open = false;
    bool m_edited = false;
    bool m_unchecked = false;
};

} // namespace mergedesk
