#include "window/driver.h"

#include "profiles/profiles.h"
#include "shell/job_view.h"
#include "widgets/grid.h"

#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTreeView>

namespace mergedesk::test {

namespace {

/// There is no window manager to hand the focus back after a dialog.
void activate(QWidget& widget)
{
    QWidget* window = widget.window();
    await(
        [window] {
            window->activateWindow();
            return QApplication::activeWindow() == window;
        },
        "an active window");
}

void typeInto(QWidget& box, const QString& text)
{
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        return QTest::keyClick(&box, Qt::Key_Delete);
    QKeyEvent keys(QEvent::KeyPress, Qt::Key_unknown, Qt::NoModifier, text);
    QApplication::sendEvent(&box, &keys);
}

void pickFrom(QComboBox& box, const QString& item)
{
    await([&] { return box.findText(item) >= 0; }, item + " in " + box.objectName());
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

QModelIndex childCalled(const QAbstractItemModel& model, const QModelIndex& parent, int column, const QString& text)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        if (model.index(row, column, parent).data() == text)
            return model.index(row, column, parent);
    }
    return {};
}

QStringList tooltipsOf(const QWidget& widget)
{
    QStringList tips{widget.toolTip()};
    if (const auto* bar = qobject_cast<const QTabBar*>(&widget)) {
        for (int tab = 0; tab < bar->count(); ++tab)
            tips << bar->tabToolTip(tab);
    }
    const auto* view = qobject_cast<const QAbstractItemView*>(&widget);
    const QAbstractItemModel* model = view ? view->model() : nullptr;
    constexpr int most = 20;
    for (int row = 0; model && row < std::min(most, model->rowCount()); ++row) {
        for (int column = 0; column < std::min(most, model->columnCount()); ++column)
            tips << model->index(row, column).data(Qt::ToolTipRole).toString()
                 << model->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString();
    }
    return tips;
}

template <typename T>
T& openDialog()
{
    await([] { return qobject_cast<T*>(QApplication::activeModalWidget()) != nullptr; },
          T::staticMetaObject.className());
    return *qobject_cast<T*>(QApplication::activeModalWidget());
}

} // namespace

void await(const std::function<bool()>& condition, const QString& what)
{
    constexpr int patience = 20'000;
    if (QTest::qWaitFor(condition, patience))
        return;
    for (const QWidget* widget : QApplication::allWidgets()) {
        if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->isVisible() && label->wordWrap())
            qWarning() << "On the screen:" << label->text();
    }
    throw Error(ErrorCode::Other, "Waited in vain for " + what);
}

Home::Home()
{
    for (const auto& [variable, folder] : {std::pair("XDG_CONFIG_HOME", "config"), {"XDG_DATA_HOME", "data"}}) {
        qputenv(variable, path(folder).toUtf8());
        setVariable(variable, path(folder));
    }
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("config"));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

Home::~Home()
{
    Worker::finishAll();
}

void Home::saveAs(const QString& name, ConnectionSpec spec)
{
    spec.name = name;
    saveConnection(spec);
}

Driver::Driver(const QString& job) : m_window(std::make_unique<MainWindow>())
{
    m_window->resize(1280, 720);
    m_window->show();
    activate(*m_window);
    if (job.isEmpty())
        return;
    m_window->openJob(job);
    await([this] { return m_window->currentJob() != nullptr; }, "the job");
}

Driver::~Driver()
{
    m_window.reset();
    Worker::finishAll();
}

const Job& Driver::job() const
{
    return m_window->currentJob()->document().job();
}

const Step& Driver::step() const
{
    return m_window->currentJob()->document().step();
}

QWidget* Driver::front() const
{
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
}

QWidget* Driver::lookFor(const QString& name) const
{
    const QList<QWidget*> named = front()->findChildren<QWidget*>(name);
    const auto shown = std::ranges::find_if(named, &QWidget::isVisible);
    return shown == named.end() ? nullptr : *shown;
}

QWidget& Driver::shownWidget(const QString& name) const
{
    await([&] { return shows(name); }, name);
    return *lookFor(name);
}

QWidget& Driver::focused(const QString& name) const
{
    // What has only just been shown has no size until it is laid out.
    QCoreApplication::processEvents();
    QWidget& target = shownWidget(name);
    await([&] { return target.isEnabled(); }, name + " to be enabled");
    activate(target);
    target.setFocus();
    return target;
}

QString Driver::text(const QString& name) const
{
    const QWidget* shown = lookFor(name);
    for (const char* property : {"currentText", "plainText", "text"}) {
        if (shown && shown->property(property).isValid())
            return shown->property(property).toString();
    }
    return {};
}

void Driver::awaitText(const QString& name, const QString& part) const
{
    await([&] { return text(name).contains(part); }, part + " in " + name);
}

void Driver::trigger(const QString& action) const
{
    auto* found = m_window->findChild<QAction*>(action);
    await([&] { return found && found->isEnabled(); }, action);
    found->trigger();
}

void Driver::click(const QString& name) const
{
    QWidget& target = focused(name);
    QTest::mouseClick(&target, Qt::LeftButton, {}, {8, target.height() / 2});
}

void Driver::type(const QString& name, const QString& text) const
{
    QWidget& box = focused(name);
    typeInto(box, text);
    if (auto* list = qobject_cast<QComboBox*>(&box); list && QApplication::activePopupWidget())
        QApplication::activePopupWidget()->hide();
    box.clearFocus();
}

void Driver::choose(const QString& name, const QString& item) const
{
    pickFrom(dynamic_cast<QComboBox&>(focused(name)), item);
}

void Driver::openPage(const QString& title) const
{
    for (auto* bar : front()->findChildren<QTabBar*>()) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabText(tab).startsWith(title))
                return QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        }
    }
    throw Error(ErrorCode::Other, "No page is called " + title);
}

void Driver::addRow(const QString& name, const QStringList& cells) const
{
    QWidget& editor = focused(name);
    auto& grid = *editor.findChild<Grid*>();
    QTest::mouseClick(editor.findChild<QWidget*>("addRow"), Qt::LeftButton);
    const int row = grid.model()->rowCount() - 1;
    for (int column = 0; column < cells.size(); ++column) {
        if (cells[column].isEmpty())
            continue;
        const QModelIndex index = grid.model()->index(row, column);
        grid.setCurrentIndex(index);
        if (!grid.indexWidget(index))
            QTest::keyClick(&grid, Qt::Key_F2);
        QWidget* box = grid.indexWidget(index);
        // No events run meanwhile: without a window manager, a list that has closed can take the focus away late.
        if (auto* list = qobject_cast<QComboBox*>(box))
            list->setCurrentText(cells[column]);
        else
            typeInto(*box, cells[column]);
        grid.setFocus();
    }
}

void Driver::answer(const QString& button) const
{
    for (QAbstractButton* offered : openDialog<QMessageBox>().buttons()) {
        if (offered->text().remove(u'&') == button) {
            offered->click();
            return QCoreApplication::processEvents();
        }
    }
    throw Error(ErrorCode::Other, "No answer is called " + button);
}

QString Driver::question() const
{
    return openDialog<QMessageBox>().text();
}

void Driver::giveFile(const QString& path) const
{
    auto& dialog = openDialog<QFileDialog>();
    typeInto(focused("fileNameEdit"), path);
    if (QWidget* proposals = QApplication::activePopupWidget())
        proposals->hide();
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::processEvents();
}

void Driver::accept() const
{
    const QPointer<QWidget> dialog = shownWidget("accept").window();
    click("accept");
    await([&] { return !dialog; }, "the dialog to close");
}

QModelIndex Driver::cell(const QString& grid, int column, const QString& text) const
{
    const QAbstractItemModel& model = *widget<QAbstractItemView>(grid).model();
    await([&] { return childCalled(model, {}, column, text).isValid(); }, text + " in " + grid);
    return childCalled(model, {}, column, text);
}

void Driver::clickCell(const QString& grid, const QModelIndex& index) const
{
    auto& view = dynamic_cast<QAbstractItemView&>(focused(grid));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

QStringList Driver::rows(const QString& grid, const QStringList& headings) const
{
    const auto* view = qobject_cast<QAbstractItemView*>(lookFor(grid));
    QStringList texts;
    for (int row = 0; view && row < view->model()->rowCount(); ++row) {
        QStringList cells;
        for (const QString& heading : headings) {
            for (int column = 0; column < view->model()->columnCount(); ++column) {
                if (view->model()->headerData(column, Qt::Horizontal) != heading)
                    continue;
                const QModelIndex index = view->model()->index(row, column);
                const QString before = index.data(BeforeRole).toString();
                cells << (before.isEmpty() ? QString() : before + " → ") + index.data().toString();
            }
        }
        texts << cells.join(u'|');
    }
    return texts;
}

QModelIndex Driver::reveal(const TestDatabase& database, const QString& connection, const QString& table) const
{
    auto& tree = widget<QTreeView>("connectionTree");
    QPersistentModelIndex node = cell("connectionTree", 0, connection);
    while (node.data() != table) {
        tree.expand(node);
        const QModelIndex parent = node;
        await(
            [&] {
                for (const QString& name : {table, database.spec().database, QString("public"), QString("dbo")}) {
                    if (const QModelIndex child = childCalled(*tree.model(), parent, 0, name); child.isValid())
                        return (node = child).isValid();
                }
                return false;
            },
            table + " in the tree");
    }
    return node;
}

void Driver::drop(const QString& file, const QModelIndex& node) const
{
    auto& tree = widget<QTreeView>("connectionTree");
    tree.scrollTo(node);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    const QPoint point = tree.visualRect(node).center();
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(tree.viewport(), &enter);
    QApplication::sendEvent(tree.viewport(), &drop);
}

void Driver::dismiss() const
{
    const QPointer<QWidget> dialog = &openDialog<QDialog>();
    QTest::keyClick(dialog, Qt::Key_Escape);
    await([&] { return !dialog; }, "the dialog to close");
}

void Driver::openUndo(bool overwrite) const
{
    const JobView* before = m_window->currentJob();
    trigger("history");
    cell("runs", 8, "Kept");
    if (overwrite)
        click("overwrite");
    accept();
    await([&] { return m_window->currentJob() != before; }, "the undo");
    awaitRun();
}

void Driver::awaitRun() const
{
    await([this] { return !m_window->currentJob()->runner().isRunning(); }, "the run's end");
}

void Driver::compare() const
{
    click("compare");
    awaitRun();
}

void Driver::execute() const
{
    click("execute");
    accept();
    awaitRun();
}

void Driver::audit() const
{
    QStringList faults;
    for (QWidget* widget : m_window->findChildren<QWidget*>()) {
        const QString name = widget->metaObject()->className() + (u' ' + widget->objectName());
        const auto* label = qobject_cast<const QLabel*>(widget);
        if ((label && label->text().contains("<b>") && label->textFormat() != Qt::PlainText) ||
            !tooltipsOf(*widget).filter("<b>").isEmpty())
            faults << "markup in " + name;
        // A box inside another, such as a list's own line of text, goes by that one's name.
        const bool control = widget->isVisible() && widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy() &&
                             !qobject_cast<QComboBox*>(widget->parentWidget()) && !widget->inherits("QTabBar") &&
                             !widget->inherits("QComboBoxListView");
        if (control && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
            faults << "no accessible name for " + name;
    }
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
}

void Driver::photograph(const QString& name) const
{
    audit();
    const QString folder = qEnvironmentVariable("MERGEDESK_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    for (const QString theme : {"dark", "light"}) {
        trigger(theme + "Theme");
        // Layouts and the first page of rows settle.
        QTest::qWait(300);
        QPixmap picture = m_window->grab();
        QPainter painter(&picture);
        for (QWidget* above : {QApplication::activeModalWidget(), QApplication::activePopupWidget()}) {
            if (!above)
                continue;
            const QRect place(m_window->mapFromGlobal(above->mapToGlobal(QPoint())), above->size());
            painter.fillRect(place.adjusted(-1, -1, 1, 1), Qt::gray);
            painter.drawPixmap(place.topLeft(), above->grab());
        }
        painter.end();
        if (!picture.save(QDir(folder).filePath(name + (theme == "dark" ? "-dark.png" : ".png"))))
            throw Error(ErrorCode::Other, "Cannot write into " + folder);
    }
}

} // namespace mergedesk::test
