#pragma once

#include <QLocale>

namespace mergedesk {

/// Loads MergeDesk's and Qt's text for the first of the locale's languages that MergeDesk has, or else English. Call
/// it once the application object exists.
void loadLanguage(const QLocale& locale = QLocale::system());

/// From now on all text is English: for a run whose messages go to a program.
void switchToEnglish();

/// A count for people, with its digits grouped as the locale has it.
QString numberText(std::int64_t number);

/// While it lives, the text that this thread makes is English.
class InEnglish {
public:
    explicit InEnglish(bool wanted = true);
    ~InEnglish();
    Q_DISABLE_COPY_MOVE(InEnglish)

    /// Lets a worker thread take over the setting of the thread that started it.
    static bool active();

private:
    bool m_before;
};

} // namespace mergedesk
