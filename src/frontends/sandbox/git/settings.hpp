// Decides which of git's settings enter a sandbox, and which may leave it.
#pragma once

#include "base/redactor.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::sandbox {

/// Returns the entries that hold no credential, with logins taken out of addresses.
git::Config settings_for_sandbox(std::span<const git::ConfigEntry> entries,
                                 const Redactor& redactor);

/// Returns whether an entry that was made in a sandbox can start no program outside. `all` has the
/// repository's other entries.
bool is_harmless_setting(const git::ConfigEntry& entry, const git::Config& all);

std::vector<std::string> values_of(const git::Config& config, std::string_view key);
/// Returns each key whose values differ, once.
std::vector<std::string> changed_keys(const git::Config& before, const git::Config& after);

}  // namespace hubward::sandbox
