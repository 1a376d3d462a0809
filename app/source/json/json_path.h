#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace mergedesk {

/// One step into a document: an array's element, or else an object's member.
struct PathStep {
    std::optional<std::size_t> index;
    QString key;
};

/// Reads $.address.city, $.tags[1] or $['a b']; the "$." may be omitted. Throws InvalidError for anything else.
std::vector<PathStep> parsePath(const QString& path);
/// The path to an object's member.
QString pathTo(const QString& parent, const QString& key);

} // namespace mergedesk
