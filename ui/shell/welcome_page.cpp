#include "shell/welcome_page.h"

#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QFileInfo>

namespace mergedesk {

WelcomePage::WelcomePage()
    : m_column(new QWidget), m_demo(pushButton("tryDemo", tr("Try the demo"), [this] { emit demoAsked(); })),
      m_new(pushButton("startJob", tr("New job"), [this] { emit newAsked(); }))
{
    setObjectName("page");
    auto* mark = new QLabel;
    mark->setPixmap(QIcon(":/icons/mergedesk.svg").pixmap(56));
    mark->setFixedSize(56, 56);
    auto* buttons = new QWidget;
    rowIn(buttons, {m_new, pushButton("browseJobs", tr("Open a job…"), [this] { emit openAsked(); }), m_demo, nullptr});
    stackIn(m_column, {mark, plainLabel(tr("Make a table match its source"), "title"),
                       paragraph(tr("Drop a CSV, Excel or JSON file on a table in the tree, or start a job and pick a "
                                    "source. You see the SQL and each row's outcome before anything is written."),
                                 "muted"),
                       buttons})
        ->setSpacing(14);
    m_column->setFixedWidth(fontMetrics().averageCharWidth() * 68);
    auto* layout = new QVBoxLayout(this);
    layout->addStretch(2);
    auto* centred = new QWidget;
    rowIn(centred, {nullptr, m_column, nullptr});
    layout->addWidget(centred);
    layout->addStretch(3);
}

void WelcomePage::offer(const QStringList& recentJobs, bool firstTime)
{
    setStyleProperty(m_demo, "tone", firstTime ? "primary" : "");
    setStyleProperty(m_new, "tone", firstTime ? "" : "primary");
    setFocusProxy(firstTime ? m_demo : m_new);
    if (m_recent) {
        m_recent->hide();
        m_recent->deleteLater();
    }
    m_recent = new QWidget;
    QVBoxLayout* layout = stackIn(m_recent, {plainLabel(tr("Recent jobs"), "heading")});
    layout->setContentsMargins(0, 10, 0, 0);
    constexpr int shownJobs = 6;
    for (const QString& path : recentJobs.mid(0, shownJobs)) {
        QPushButton* link =
            pushButton("recentJob", plainCaption(QFileInfo(path).fileName()), [this, path] { emit recentAsked(path); });
        link->setProperty("tone", "link");
        link->setToolTip(plainTip(path));
        layout->addWidget(link, 0, Qt::AlignLeft);
    }
    m_column->layout()->addWidget(m_recent);
    m_recent->setVisible(!recentJobs.isEmpty());
}

} // namespace mergedesk
