#pragma once

#include <QLocale>

#include <vector>

namespace mergedesk {

/// Loads MergeDesk's and Qt's text for the first of the locale's languages that MergeDesk has, or else English. Call
/// it once the application object exists.
void loadLanguage(const QLocale& locale = QLocale::system());

/// The engine's messages name settings as a job file does. Each pair is a part of such a message, and what a front says
/// in its place. The first is to be translated exactly as it stands in the translation of its message.
using Wording = std::vector<std::pair<const char*, const char*>>;
/// From now on. The parts are swapped before a message is filled, so no name or value is touched.
void useWording(const Wording& wording);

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

    /// For handing on to a thread that shares the work.
    static bool active();

private:
    bool m_before;
};

} // namespace mergedesk
