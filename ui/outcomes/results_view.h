#pragma once

#include "document/job_runner.h"
#include "results/row_search.h"

#include <QWidget>

class QLineEdit;
class QStackedWidget;

namespace mergedesk {

class CountsGrid;
class EmptyState;
class OutcomeBar;
class OutcomeFilter;
class ResultsGrid;
class ResultsModel;
class ReviewPane;
class SqlEdit;

/// A report's steps, rows and messages, with the means to find and export rows.
class ResultsView : public QWidget {
    Q_OBJECT
public:
    /// Both are null for a past run.
    ResultsView(const JobDocument* document, JobRunner* runner);

    /// Starts with the step that needs attention, or else with `step`.
    void showReport(const std::shared_ptr<const Report>& report, std::size_t step);
    void showStep(std::size_t step);
    /// Shows this in place of a report.
    void say(const QString& title, const QString& text);
    const std::shared_ptr<const Report>& report() const { return m_report; }
    /// Null unless the shown rows can be excluded and edited.
    const Review* review() const;
    /// Puts a button beside the search box.
    void addTool(QWidget* button);
    /// Tints the bar above the rows red.
    void showProduction(bool production);

    /// Asks for a file, and writes the rows that the grid is showing, in its order.
    void exportRows();
    void focusSearch();
    void togglePane();

private:
    void chooseRows(bool anew);
    void showRows();
    void fitGrid();
    const StepReport* shownStep() const;
    std::shared_ptr<const StepResults> shownRows() const;

    const JobDocument* m_document;
    JobRunner* m_runner;
    std::shared_ptr<const Report> m_report;
    RowQuery m_query;
    CountsGrid* m_steps;
    OutcomeFilter* m_filter;
    QWidget* m_filterBar;
    ResultsModel* m_model;
    ResultsGrid* m_grid;
    SqlEdit* m_messages;
    EmptyState* m_empty;
    QStackedWidget* m_pages;
    QLineEdit* m_search;
    OutcomeBar* m_bar;
    ReviewPane* m_pane;
    bool m_wantsPane = true;
    Worker m_exporter;
};

} // namespace mergedesk
