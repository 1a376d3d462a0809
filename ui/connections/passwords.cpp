#include "connections/passwords.h"

#include "profiles/profiles.h"
#include "widgets/dialogs.h"
#include "widgets/parts.h"
#include "work/worker.h"

#include <QLineEdit>

#include <future>

namespace mergedesk {

std::unique_ptr<Connection> Passwords::open(ConnectionSpec spec, double lockTimeout)
{
    if (!spec.password)
        spec.password = recall(spec);
    std::optional<QString> tried = spec.password;
    return logIn(spec, lockTimeout, [&](const ConnectionSpec& asking, const QString& refusal) {
        const std::scoped_lock turn(m_promptMutex);
        // Another thread may have asked while this one waited for its turn.
        if (const auto known = recall(spec); known && known != tried)
            return tried = known;
        tried = prompt(asking, tried ? refusal : QString());
        remember(spec, tried);
        return tried;
    });
}

void Passwords::remember(const ConnectionSpec& spec, const std::optional<QString>& password)
{
    const std::scoped_lock lock(m_mutex);
    m_typed.insert(spec.url(), password);
}

std::optional<QString> Passwords::recall(const ConnectionSpec& spec)
{
    const std::scoped_lock lock(m_mutex);
    return m_typed.value(spec.url());
}

std::optional<QString> Passwords::prompt(const ConnectionSpec& spec, const QString& refusal) const
{
    // Destroying the reply wakes the worker, so a window that closes cannot leave it waiting.
    struct Reply {
        std::optional<QString> password;
        std::promise<std::optional<QString>> promise;
        ~Reply() { promise.set_value(password); }
    };
    auto reply = std::make_shared<Reply>();
    auto answer = reply->promise.get_future();
    onGuiThread([window = m_window, spec, refusal, reply = std::move(reply)] {
        if (!window)
            return;
        auto* dialog = new Dialog(window, Tr::tr("Log in"), Tr::tr("Log in"));
        auto* edit = new QLineEdit;
        edit->setObjectName("password");
        edit->setAccessibleName(Tr::tr("Password"));
        edit->setEchoMode(QLineEdit::Password);
        dialog->add(paragraph(Tr::tr("Password for %1").arg(spec.name), "heading"));
        dialog->add(paragraph(spec.url(), "muted"));
        if (!refusal.isEmpty())
            dialog->add(paragraph(refusal, "error"));
        dialog->add(edit);
        dialog->add(paragraph(Tr::tr("It is kept in memory until MergeDesk closes."), "muted"));
        QObject::connect(dialog, &QDialog::accepted, dialog, [edit, reply] { reply->password = edit->text(); });
        edit->setFocus();
        dialog->open();
    });
    return answer.get();
}

} // namespace mergedesk
