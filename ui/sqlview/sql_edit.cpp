#include "sqlview/sql_edit.h"

#include "widgets/theme.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>

#include <QAbstractItemView>
#include <QApplication>
#include <QCompleter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

namespace mergedesk {

namespace {

KSyntaxHighlighting::Repository& syntaxRepository()
{
    static const auto repository = [] {
        auto made = std::make_unique<KSyntaxHighlighting::Repository>();
        made->addCustomSearchPath(QStringLiteral(":"));
        return made;
    }();
    return *repository;
}

/// Colours by the window's theme instead of an editor theme of its own.
class SqlHighlighter : public KSyntaxHighlighting::SyntaxHighlighter {
public:
    explicit SqlHighlighter(QTextDocument* document) : SyntaxHighlighter(document)
    {
        setTheme(syntaxRepository().defaultTheme());
        setDefinition(syntaxRepository().definitionForName(QStringLiteral("MergeDesk SQL")));
    }

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format& format) override
    {
        using Style = KSyntaxHighlighting::Theme;
        switch (format.textStyle()) {
        case Style::Keyword:
        case Style::ControlFlow:
            return setFormat(offset, length, colors().accent);
        case Style::String:
        case Style::Char:
        case Style::SpecialChar:
            return setFormat(offset, length, colors().green);
        case Style::DecVal:
        case Style::Float:
            return setFormat(offset, length, colors().amber);
        case Style::Variable:
            return setFormat(offset, length, colors().purple);
        case Style::Comment:
            return setFormat(offset, length, colors().muted);
        default:
            return;
        }
    }
};

bool asksForCompletion(const QKeyEvent& key)
{
    return key.key() == Qt::Key_Space && key.modifiers() == Qt::ControlModifier;
}

} // namespace

SqlEdit::SqlEdit(Names completions, int lines)
    : m_completions(std::move(completions)), m_highlighter(new SqlHighlighter(document())), m_dark(colors().dark)
{
    setFont(codeFont());
    setTabChangesFocus(true);
    if (!m_completions) {
        setReadOnly(true);
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        document()->setDocumentMargin(10);
        return;
    }
    setProperty("boxed", true);
    if (lines > 0) {
        setFixedHeight(QFontMetrics(codeFont()).lineSpacing() * lines + 12);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }
    m_completer = new QCompleter(this);
    m_completer->setWidget(this);
    m_completer->setModel(new QStringListModel(m_completer));

    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& word) { wordAtCursor().insertText(word); });
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        // Qt also signals a change when the text is only highlighted.
        if (m_setting || std::exchange(m_known, sql()) == sql())
            return;
        m_unfinished = true;
        emit typed(sql());
    });
}

QString SqlEdit::sql() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n').replace(QChar::LineSeparator, u'\n');
}

void SqlEdit::setSql(const QString& text)
{
    if (text == sql())
        return;
    const QScopedValueRollback setting(m_setting, true);
    const int scrolled = verticalScrollBar()->value();
    setPlainText(text);
    verticalScrollBar()->setValue(scrolled);
    m_known = sql();
    m_unfinished = false;
}

bool SqlEdit::event(QEvent* event)
{
    if (event->type() == QEvent::StyleChange && std::exchange(m_dark, colors().dark) != colors().dark)
        m_highlighter->rehighlight();
    return QPlainTextEdit::event(event);
}

void SqlEdit::keyPressEvent(QKeyEvent* event)
{
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool completing = m_completer && m_completer->popup()->isVisible();
    if (completing && (enter || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape))
        return event->ignore(); // The completer acts on these.
    if (enter && event->modifiers() & Qt::ControlModifier)
        return finish();
    if (m_completer && asksForCompletion(*event))
        return offerCompletions();
    QPlainTextEdit::keyPressEvent(event);
    if (completing && !event->text().isEmpty()) {
        if (wordAtCursor().hasSelection())
            offerCompletions();
        else
            m_completer->popup()->hide();
    }
}

void SqlEdit::focusOutEvent(QFocusEvent* event)
{
    QPlainTextEdit::focusOutEvent(event);
    // Switching windows or opening the completions or the context menu does not finish the edit.
    const QWidget* popup = QApplication::activePopupWidget();
    const bool ownPopup = popup && m_completer && (popup == m_completer->popup() || popup->parent() == this);
    if (!ownPopup && event->reason() != Qt::ActiveWindowFocusReason)
        finish();
}

void SqlEdit::finish()
{
    if (std::exchange(m_unfinished, false))
        emit finished(sql());
}

QTextCursor SqlEdit::wordAtCursor() const
{
    static const QRegularExpression word(R"([\w.${"]*$)", QRegularExpression::UseUnicodePropertiesOption);
    QTextCursor cursor = textCursor();
    const auto length = word.match(cursor.block().text().left(cursor.positionInBlock())).capturedLength();
    cursor.setPosition(cursor.position());
    cursor.setPosition(cursor.position() - int(length), QTextCursor::KeepAnchor);
    return cursor;
}

void SqlEdit::offerCompletions()
{
    // Match completions without their identifier quotes, which nobody types.
    static const QRegularExpression quotes("[\"`\\[\\]]");
    const QString typed = wordAtCursor().selectedText().remove(quotes);
    QStringList words = m_completions();
    words.removeIf([&typed](QString word) { return !word.remove(quotes).contains(typed, Qt::CaseInsensitive); });
    static_cast<QStringListModel*>(m_completer->model())->setStringList(words);
    QAbstractItemView* popup = m_completer->popup();
    popup->setFont(codeFont());
    QRect place = cursorRect();
    place.setWidth(popup->sizeHintForColumn(0) + 30);
    m_completer->complete(place);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

QString sqlComment(QString text)
{
    return "-- " + text.replace(u'\n', "\n-- ");
}

} // namespace mergedesk
