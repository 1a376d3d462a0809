#pragma once

#include <QObject>
#include <QString>

#include <functional>
#include <optional>

namespace mergedesk {

/// Describes an edit for the undo stack.
struct Change {
    QString what;
    /// Edits typed into one box, one after the other, are undone together.
    const QObject* typedIn = nullptr;
};

/// A value that lives elsewhere, as an editor reads and writes it.
template <typename T>
struct Binding {
    std::function<T()> get;
    std::function<void(const T&, const Change&)> set;

    /// Binds to a variable, which must outlive the editor.
    static Binding to(T& value)
    {
        return {[&value] { return value; }, [&value](const T& given, const Change&) { value = given; }};
    }

    /// A binding to a value derived from this one. `write` takes the whole value and the new part.
    template <typename Part>
    Binding<Part> as(std::function<Part(const T&)> read, std::function<void(T&, const Part&)> write) const
    {
        return {[get = get, read] { return read(get()); },
                [whole = *this, write](const Part& part, const Change& change) {
                    T value = whole.get();
                    write(value, part);
                    whole.set(value, change);
                }};
    }

    template <typename Part, typename Whole>
    Binding<Part> operator[](Part Whole::*member) const
    {
        return as<Part>([member](const T& whole) { return whole.*member; },
                        [member](T& whole, const Part& part) { whole.*member = part; });
    }

    void edit(const QString& what, const std::function<void(T&)>& change) const
    {
        T value = get();
        change(value);
        set(value, {what});
    }
};

/// An enumeration or a switch as its place in a list of choices.
template <typename T>
Binding<int> asIndex(const Binding<T>& binding)
{
    return binding.template as<int>([](const T& value) { return int(value); },
                                    [](T& value, int index) { value = T(index); });
}

/// An optional switch as the choices "not set", "on" and "off".
inline Binding<int> asIndex(const Binding<std::optional<bool>>& binding)
{
    return binding.as<int>(
        [](const std::optional<bool>& value) { return value ? 2 - int(*value) : 0; },
        [](std::optional<bool>& value, int index) { value = index == 0 ? std::nullopt : std::optional(index == 1); });
}

inline Binding<double> asNumber(const Binding<int>& binding)
{
    return binding.as<double>([](int value) { return value; }, [](int& value, double given) { value = int(given); });
}

/// Names as one line, with commas between them.
inline Binding<QString> asLine(const Binding<QStringList>& binding)
{
    return binding.as<QString>([](const QStringList& names) { return names.join(", "); },
                               [](QStringList& names, const QString& line) {
                                   names.clear();
                                   for (const QString& name : line.split(u','))
                                       names << name.trimmed();
                                   names.removeAll(QString());
                               });
}

/// Gives the names that a box offers, when it needs them.
using Names = std::function<QStringList()>;

} // namespace mergedesk
