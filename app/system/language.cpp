#include "system/language.h"

#include "system/platform.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include <atomic>
#include <utility>

namespace mergedesk {
namespace {

using namespace Qt::StringLiterals;

std::atomic<bool> englishEverywhere = false;
thread_local bool englishHere = false;

class Translator final : public QTranslator {
public:
    QString translate(const char* context, const char* text, const char* comment, int count) const override
    {
        if (InEnglish::active() && language() != u"en")
            return {};
        // Our own catalogs have one context, so that a text is translated once wherever it stands.
        const bool ours = filePath().startsWith(u':');
        return QTranslator::translate(ours ? "mergedesk" : context, text, comment, count);
    }
};

/// Returns the language of the catalog that it found, if any.
QString installCatalog(const QLocale& locale, const QString& name, const QString& folder)
{
    auto* translator = new Translator;
    translator->setParent(QCoreApplication::instance());
    if (translator->load(locale, name, u"_"_s, folder))
        QCoreApplication::installTranslator(translator);
    return translator->language();
}

} // namespace

void loadLanguage(const QLocale& locale)
{
    platform::keepLibrariesNeutral();
    // English has a catalog for its plurals. Qt searches the catalog that was installed last first.
    installCatalog(QLocale::English, u"mergedesk"_s, u":/translations"_s);
    const QString language = installCatalog(locale, u"mergedesk"_s, u":/translations"_s);
    if (!language.isEmpty())
        installCatalog(QLocale(language), u"qtbase"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

void switchToEnglish()
{
    englishEverywhere = true;
}

QString numberText(std::int64_t number)
{
    return QLocale().toString(qint64(number));
}

InEnglish::InEnglish(bool wanted) : m_before(std::exchange(englishHere, wanted)) {}

InEnglish::~InEnglish()
{
    englishHere = m_before;
}

bool InEnglish::active()
{
    return englishHere || englishEverywhere;
}

} // namespace mergedesk
