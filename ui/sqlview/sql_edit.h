#pragma once

#include "widgets/binding.h"

#include <QPlainTextEdit>

class QCompleter;
class QSyntaxHighlighter;

namespace mergedesk {

/// Highlighted SQL. Ctrl+Space completes the word at the cursor.
class SqlEdit : public QPlainTextEdit {
    Q_OBJECT
    /// The user property, through which an item view reads and writes its cell editor.
    Q_PROPERTY(QString sql READ sql WRITE setSql USER true)
public:
    /// Without completions it is read-only. With `lines` it is a form's box of that height.
    explicit SqlEdit(Names completions = {}, int lines = 0);

    /// Exactly as it was set or typed: toPlainText() would turn a no-break space in a string into a plain one.
    QString sql() const;
    /// Keeps the place that is scrolled to.
    void setSql(const QString& text);

signals:
    void typed(const QString& sql);
    /// Ctrl+Enter was pressed, or the box was left, after typing.
    void finished(const QString& sql);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish();
    void offerCompletions();
    QTextCursor wordAtCursor() const;

    Names m_completions;
    QSyntaxHighlighter* m_highlighter;
    QCompleter* m_completer = nullptr;
    bool m_dark;
    bool m_setting = false;
    bool m_unfinished = false;
    QString m_known;
};

/// The text as an SQL comment.
QString sqlComment(QString text);

} // namespace mergedesk
