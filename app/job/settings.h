#pragma once

#include "job/json.h"
#include "job/parameters.h"

#include <functional>

namespace mergedesk {

/// One JSON object of a job, being read or written. Each part of the job lists its settings once, for both reading and
/// writing.
class Settings {
public:
    /// What all the objects of one step, or of the job itself, share.
    struct Scope {
        bool reading = true;
        /// For messages: "Step 2".
        QString owner;
        QMap<QString, QString>* placeholders = nullptr;
        /// When reading: fills these in, if given.
        const Parameters* parameters = nullptr;
    };
    using Describe = std::function<void(Settings&)>;

    /// Reads `json` through `describe`, and refuses any setting that it does not list.
    static void read(const Json& json, const Scope& scope, const Describe& describe, const QString& place = {});
    static Json write(const Scope& scope, const Describe& describe, const QString& place = {});

    bool reading() const { return m_scope.reading; }
    /// The text with parameters filled in, where this reading fills them in.
    QString filledIn(const QString& text) const;
    [[noreturn]] void refuse(const char* key, const QString& complaint) const;

    // A member that holds its default is not written, and a setting that is not there leaves its member alone.
    void text(const char* key, QString& member, const QString& standard = {});
    void text(const char* key, std::optional<QString>& member);
    /// Parameters stay in place, for the dialect to quote.
    void sql(const char* key, QString& member);
    void flag(const char* key, bool& member, bool standard = false);
    void flag(const char* key, std::optional<bool>& member);
    void count(const char* key, int& member);
    void count(const char* key, std::optional<int>& member);
    /// A count, or "auto", for which the member holds `automatic`.
    void countOrAuto(const char* key, int& member, int automatic);
    void amount(const char* key, double& member, double standard, double most);
    void constant(const char* key, std::optional<Constant>& member);
    /// A list, or one text alone.
    void texts(const char* key, QStringList& member, bool isSql = false);
    /// An object of texts, in which parameters stay in place.
    void pairs(const char* key, std::vector<std::pair<QString, QString>>& member);
    void pairs(const char* key, QMap<QString, QString>& member);

    /// `names` stand for the values 0, 1, 2 and so on. The first is the default, and may be unnamed.
    template <typename Choice>
    void choice(const char* key, Choice& member, const QStringList& names)
    {
        int index = int(member);
        choose(key, index, names);
        member = Choice(index);
    }

    /// An object that is omitted when it is empty.
    void object(const char* key, const Describe& describe);
    /// An object whose presence means something, even when it is empty.
    template <typename Part>
    void optional(const char* key, std::optional<Part>& member, void (*describe)(Settings&, Part&))
    {
        if (reading() && take(key))
            member.emplace();
        if (member)
            keep(key, nested(m_in ? take(key) : nullptr, key, [&](Settings& inner) { describe(inner, *member); }));
    }
    /// `true`, `false`, or an object, which means true unless it says "enabled": false.
    void toggle(const char* key, bool& enabled, bool standard, const Describe& describe);

    /// A list of objects. Where `shortKey` is given, a text stands for an object with that one setting.
    template <typename Item>
    void list(const char* key, std::vector<Item>& items, void (*describe)(Settings&, Item&),
              const char* shortKey = nullptr)
    {
        if (reading())
            items.resize(listed(key).size());
        eachItem(key, items.size(), shortKey, [&](Settings& inner, std::size_t i) { describe(inner, items[i]); });
    }

    /// For a setting of its own shape: its JSON when reading, or null where it is not there.
    const Json* take(const char* key);
    /// When writing, sets a setting's JSON.
    void keep(const char* key, Json json);

private:
    Settings(const Scope& scope, const Json* in, QString place) : m_scope(scope), m_in(in), m_place(std::move(place)) {}

    QString placeOf(const char* key) const { return m_place + u'/' + QLatin1String(key); }
    QString textOf(const char* key, const Json& json, bool isSql) const;
    /// Reads or writes a setting that is not text, and so may be given as a placeholder.
    void scalar(const char* key, const Json& current, const Json& standard, const QString& wanted,
                const std::function<bool(const Json&)>& assign);
    void choose(const char* key, int& index, const QStringList& names);
    Json nested(const Json* json, const QString& key, const Describe& describe) const;
    Json listed(const char* key);
    void eachItem(const char* key, std::size_t size, const char* shortKey,
                  const std::function<void(Settings&, std::size_t)>& describe);

    const Scope& m_scope;
    const Json* m_in;
    Json m_out = Json::object();
    QString m_place;
    QStringList m_known;
};

/// Throws InvalidError, naming `what`, for an object or a list.
Constant constantOf(const Json& json, const QString& what);
Json constantJson(const Constant& constant);

} // namespace mergedesk
