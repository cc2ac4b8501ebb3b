#include "base/config/suggestions.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::config {
namespace {

constexpr std::string_view reference_hint = "`hubward reference settings` lists them.";
constexpr std::string_view own_prefix = "hubward_";

/// The keys of these tables are the names of rules and packs.
constexpr auto free_form_tables =
    std::to_array<std::string_view>({"rules", "packs", "pack_override"});

std::vector<std::string_view> all_tables() {
  std::vector<std::string_view> tables(free_form_tables.begin(), free_form_tables.end());
  for (const Setting& setting : all_settings()) {
    tables.push_back(setting.key.substr(0, setting.key.find('.')));
  }
  return tables;
}

/// Returns the setting's variable without its first word, in lower case.
std::string stem_of(const Setting& setting) {
  return lowered(setting.variable.substr(setting.variable.find('_') + 1));
}

std::size_t missing_letters(std::string_view wanted, std::string given) {
  std::size_t lacking = 0;
  for (const char letter : wanted) {
    const std::size_t at = given.find(letter);
    if (at == std::string::npos) {
      ++lacking;
    } else {
      given.erase(at, 1);
    }
  }
  return lacking;
}

/// This is stricter than `suggest`, since a match stops the server: HOOK is not a typo of HOST.
bool is_typo_of(const std::string& typed, const std::string& name) {
  constexpr std::size_t max_short_name = 7;
  const std::size_t max_typos = name.size() > max_short_name ? 2 : 1;
  return missing_letters(name, typed) <= max_typos && missing_letters(typed, name) <= max_typos &&
         !suggest(typed, std::array{std::string_view(name)}, "").empty();
}

}  // namespace

bool is_known_table(std::string_view table) { return std::ranges::count(all_tables(), table) > 0; }

std::string suggest_table(std::string_view table) {
  return suggest(table, all_tables(), reference_hint);
}

std::string suggest_key(std::string_view key) {
  const std::string_view name = key.substr(key.rfind('.') + 1);
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) {
    // The key is in the wrong table, or is spelt like its variable.
    if (setting.key.substr(setting.key.find('.') + 1) == name || stem_of(setting) == name) {
      if (name != "enabled") return fmt::format("Did you mean {}?", setting.key);
    }
    keys.push_back(setting.key);
  }
  const std::string_view table = key.substr(0, key.find('.'));
  const bool is_in_unknown_table = table != key && !is_known_table(table);
  return suggest(key, keys, is_in_unknown_table ? suggest_table(table) : reference_hint);
}

const Setting* misspelled_setting(std::string_view variable) {
  if (!equal_ignoring_case(variable.substr(0, own_prefix.size()), own_prefix) ||
      std::ranges::count(all_settings(), variable, &Setting::variable) > 0) {
    return nullptr;
  }
  const std::string typed = lowered(variable.substr(own_prefix.size()));
  const Setting* near = nullptr;
  for (const Setting& setting : all_settings()) {
    // Kubernetes sets HUBWARD_PORT and the like for a service of that name.
    if (setting.is_unsupported || setting.table() == "http") continue;
    const std::string stem = stem_of(setting);
    if (typed == stem || typed == replace_all(setting.key, ".", "_")) return &setting;
    // HUBWARD_WRITE_TOKEN is a credential, not a typo of HUBWARD_WRITE_TOKEN_COMMAND.
    const bool is_prefix = stem.starts_with(typed + '_') &&
                           setting.managed_limit != ManagedLimit::none &&
                           !setting.key.starts_with("credential.");
    if (near == nullptr && (is_prefix || is_typo_of(typed, stem))) near = &setting;
  }
  return near;
}

}  // namespace hubward::config
