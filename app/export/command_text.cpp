#include "export/command_text.h"

#include "export/portable.h"
#include "job/parameters.h"
#include "values/names.h"

#include <QRegularExpression>
#include <QStandardPaths>

namespace mergedesk {
namespace {

QString posixWord(QString word, bool cron)
{
    static const QRegularExpression plain(uR"(\A[A-Za-z0-9_@+=:,./-]+\z)"_s);
    if (word.contains(plain))
        return word;
    word.replace(u'\'', uR"('"'"')"_s);
    if (cron) {
        // Cron ends the command at a line break or a bare %, and crons disagree on what two backslashes are.
        word.replace(u'\\', uR"(\'')"_s).replace(u'%', uR"(\%)"_s).replace(u'\n', uR"('"$nl"')"_s);
    }
    return u'\'' + word + u'\'';
}

QString powerShellWord(QString word)
{
    // Typographic quotes close a string too, and a pasted line break may change its form.
    static const QRegularExpression plain(uR"(\A(--)?[a-z]+\z)"_s);
    static const QRegularExpression control(uR"([\t\r\n])"_s);
    static const QRegularExpression single(uR"((['\x{2018}-\x{201B}]))"_s);
    static const QRegularExpression special(uR"(([`$"\x{201C}-\x{201E}]))"_s);
    if (word.contains(plain))
        return word;
    if (!word.contains(control))
        return u'\'' + word.replace(single, u"\\1\\1"_s) + u'\'';
    word.replace(special, u"`\\1"_s).replace(u'\t', u"`t"_s).replace(u'\r', u"`r"_s).replace(u'\n', u"`n"_s);
    return u'"' + word + u'"';
}

/// Cron has almost no PATH.
QString programPath()
{
    const QString name = u"mergedesk-cli"_s;
    const QString beside = QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()});
    return beside.isEmpty() ? name : QDir::toNativeSeparators(beside);
}

QString cronLine(const QString& schedule, const QString& command)
{
    static const QRegularExpression form(uR"(\A(@[a-z]+|[\w*,/~-]+( +[\w*,/~-]+){4})\z)"_s);
    if (!schedule.contains(form))
        throw InvalidError(
            Tr::tr("%1 is not a schedule, such as \"0 2 * * *\" or @hourly.").arg(quotedValue(schedule)));
    constexpr qsizetype longestCommand = 998;
    if (command.toUtf8().size() > longestCommand)
        throw InvalidError(
            Tr::tr("Cron takes a command of up to %1 bytes. Put the values into the job instead.").arg(longestCommand));
    return schedule + u' ' + command;
}

} // namespace

QString shellText(const QStringList& words, Shell shell)
{
    QStringList quoted;
    for (const QString& word : words) {
        if (word.contains(QChar()))
            throw InvalidError(Tr::tr("A command cannot hold the NUL character of %1.").arg(quotedValue(word)));
        quoted << (shell == Shell::PowerShell ? powerShellWord(word) : posixWord(word, shell == Shell::Cron));
    }
    if (shell == Shell::PowerShell)
        quoted.prepend(u"&"_s);
    if (shell == Shell::Cron && words.join(QString()).contains(u'\n'))
        quoted.prepend(uR"(nl=$(printf '\n.'); nl=${nl\%.};)"_s);
    return quoted.join(u' ');
}

CommandText runCommand(const Job& job, const Environment& environment, const CommandOptions& options)
{
    const Parameters known = knownParameters(job, environment.parameters);
    QStringList secrets = secretParameters(job, environment);
    secrets.removeIf([&](const QString& name) { return !environment.parameters.contains(name); });
    QStringList words{programPath(), u"run"_s, QDir::toNativeSeparators(QFileInfo(options.path).absoluteFilePath())};
    if (options.history)
        words << u"--history"_s;
    for (const auto& [name, value] : environment.parameters.asKeyValueRange())
        words << u"--set"_s << name + u'=' + (secrets.contains(name) ? QString() : value);

    CommandText command;
    QMap<QString, ConnectionSpec> named;
    for (const auto& [name, connection] : job.connections.asKeyValueRange()) {
        const QString& url = connection.url;
        if (std::ranges::any_of(secrets, [&url](const QString& each) { return url.contains("${" + each + u'}'); }))
            named[name] = ConnectionSpec::parse(substitute(url, known), environment.folder);
    }
    for (const auto& [name, url] : options.connections.asKeyValueRange())
        named[name] = ConnectionSpec::parse(url);
    for (const auto& [name, spec] : named.asKeyValueRange()) {
        words << u"--connection"_s << name + u'=' + spec.url();
        if (spec.password)
            command.notices << Tr::tr("The password of connection %1 is omitted.").arg(quotedValue(name));
    }
    if (const QStringList unset = unsetParameters(job, environment.parameters); !unset.isEmpty())
        command.notices << Tr::tr("A run needs --set for: %1.").arg(unset.join(u", "));

    command.text = shellText(words, options.shell);
    if (options.shell == Shell::Cron) {
        command.text = cronLine(options.schedule, command.text);
        command.notices << Tr::tr("Cron cannot open the keychain. Where a server wants a password, use "
                                  "MERGEDESK_PASSWORD_<NAME> or the driver's own file.");
    }
    // Older versions put a word with spaces in quotes, and escape nothing in it.
    static const QRegularExpression mangled(uR"("|\s.*\\\z)"_s, QRegularExpression::DotMatchesEverythingOption);
    if (options.shell == Shell::PowerShell && !words.filter(mangled).isEmpty())
        command.text.prepend(u"if ($PSVersionTable.PSVersion -lt '7.3') { throw 'Needs PowerShell 7.3' }; "_s);
    return command;
}

} // namespace mergedesk
