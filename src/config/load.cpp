#include "config/load.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "config/toml_file.hpp"

namespace hubward::config {
namespace {

constexpr std::size_t max_file_bytes = 64_KiB;

std::string canonical_key(std::string_view key) { return replace_all(lowered(key), "-", "_"); }

Result<> check_format(const Entry& version) {
  if (parse_integer(version.value) == settings_format) return {};
  return fail(Fault::usage,
              fmt::format("{}: this hubward reads settings of version {}, not {}", version.place,
                          settings_format, abridged(version.value)),
              "Upgrade hubward.");
}

Failure unknown_key(const Entry& entry) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) keys.push_back(setting.key);
  return fail(Fault::usage,
              fmt::format("{}: there is no setting {}", entry.place, abridged(entry.key)),
              suggest(canonical_key(entry.key), keys, "`hubward reference settings` lists them."));
}

Result<> apply_variables(Settings& settings, const Environment& environment) {
  for (const Setting& setting : all_settings()) {
    const std::optional<std::string_view> value = environment.find(setting.variable);
    if (!value || (trim(*value).empty() && !setting.may_be_empty)) continue;
    TRY(setting.assign(settings, *value, setting.variable));
  }
  return {};
}

}  // namespace

Result<> apply_file(Settings& settings, std::string_view text, std::string_view file) {
  std::map<std::string, Entry> entries;
  for (const Entry& entry : TRY(read_toml(text, file))) {
    const auto [earlier, is_new] = entries.emplace(canonical_key(entry.key), entry);
    if (is_new) continue;
    return fail(Fault::usage, fmt::format("{}: {} is also set at {}", entry.place,
                                          abridged(entry.key), earlier->second.place));
  }
  if (const auto version = entries.extract("version")) TRY(check_format(version.mapped()));

  for (const auto& [key, entry] : entries) {
    const auto setting = std::ranges::find(all_settings(), key, &Setting::key);
    if (setting == all_settings().end()) return unknown_key(entry);
    TRY(setting->assign(settings, entry.value, fmt::format("{}: {}", entry.place, key)));
  }
  return {};
}

Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<GivenFlag>& flags) {
  Settings settings;
  const Path file = folders.settings_file();
  if (is_present(file)) {
    const std::string text = TRY(read_file(file, max_file_bytes));
    TRY(apply_file(settings, text, file.native()));
  }
  TRY(apply_variables(settings, environment));
  for (const auto& [setting, value] : flags) TRY(setting->assign(settings, value, setting->flag));
  return settings;
}

}  // namespace hubward::config
