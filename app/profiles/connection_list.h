#pragma once

#include "db/connection_spec.h"

#include <functional>
#include <vector>

// The file of saved connections. It holds no password.
namespace mergedesk {

struct SavedConnection {
    ConnectionSpec spec;
    /// If false, the keychain is not asked for a password, so it never prompts to be unlocked needlessly.
    bool inKeychain = false;
};
using ConnectionList = std::vector<SavedConnection>;

ConnectionList readConnectionList();
/// Reads, edits and replaces the list while no other program can.
void editConnectionList(const std::function<void(ConnectionList&)>& edit);

} // namespace mergedesk
