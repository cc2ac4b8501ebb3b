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

std::string_view line_at(std::string_view text, std::size_t number) {
  while (number-- > 1) take_line(text);
  return take_line(text);
}

/// Makes each setting with choices its sternest, if the `damaged` text mentions it or that choice.
/// Without a text, anything may have been lost.
void tighten(Settings& settings, std::optional<std::string_view> damaged) {
  const std::string text = lowered(damaged.value_or(""));
  for (const Setting& setting : all_settings()) {
    if (setting.choices.empty()) continue;
    const std::string_view name = setting.key.substr(setting.key.find('.') + 1);
    const std::string_view sternest = setting.choices.substr(setting.choices.rfind(' ') + 1);
    if (!damaged || contains(text, name) || contains(text, sternest)) {
      std::ignore = setting.assign(settings, sternest, setting.key);
    }
  }
}

Result<> check_format(const Entry& version, std::string_view place) {
  if (parse_integer(version.value) == settings_format) return {};
  return fail(Fault::usage,
              fmt::format("{}: this hubward reads settings of version {}, not {}", place,
                          settings_format, abridged(version.value)),
              "Upgrade hubward.");
}

Failure unknown_key(const Entry& entry, std::string_view place) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) keys.push_back(setting.key);
  return fail(Fault::usage, fmt::format("{}: there is no setting {}", place, abridged(entry.key)),
              suggest(canonical_key(entry.key), keys, "`hubward reference settings` lists them."));
}

Result<> apply_entry(Settings& settings, const Entry& entry, const std::string& place) {
  const std::string whole_key = canonical_key(entry.key);
  const std::string origin = fmt::format("{}: {}", place, abridged(entry.key));
  std::string_view key = whole_key;
  const auto written_name = [&] { return entry.key.substr(entry.key.find('.') + 1, key.size()); };

  if (consume_prefix(key, "rules.")) {
    std::string value = TRY(choose(rule_choices, entry.value, origin));
    settings.rules.push_back({written_name(), std::move(value), place});
    return {};
  }
  if (consume_prefix(key, "packs.") || consume_prefix(key, "pack_override.")) {
    consume_suffix(key, ".enabled");
    const std::optional<bool> enabled = parse_boolean(entry.value);
    if (!enabled) return fail(Fault::usage, origin + " must be true or false");
    settings.packs.push_back({written_name(), *enabled ? "on" : "off", place});
    return {};
  }
  // Buckler's switch for its log. hubward always keeps one.
  if (key == "version" || key == "core.audit_log") return {};
  // Buckler's manuals give the tier two places. If both are used, the sterner value holds.
  if (key == "tier") key = "core.tier";
  const bool was_strict = settings.tier == "strict";

  const auto setting = std::ranges::find(all_settings(), key, &Setting::key);
  if (setting == all_settings().end()) return unknown_key(entry, place);
  TRY(setting->assign(settings, entry.value, origin));
  if (was_strict) settings.tier = "strict";
  return {};
}

std::vector<Error> salvage_file(Settings& settings, std::string_view text, std::string_view file) {
  auto [entries, faults] = read_toml(text, file);
  const auto place_of = [&](const Entry& entry) { return fmt::format("{}:{}", file, entry.line); };
  for (const Entry& entry : entries) {
    if (canonical_key(entry.key) != "version") continue;
    if (const Result<> known = check_format(entry, place_of(entry)); !known) {
      tighten(settings, std::nullopt);
      return {known.error()};
    }
  }

  std::map<std::string, const Entry*> seen;
  for (const Entry& entry : entries) {
    const auto [earlier, is_new] = seen.emplace(canonical_key(entry.key), &entry);
    const Result<> applied =
        is_new ? apply_entry(settings, entry, place_of(entry))
               : fail(Fault::usage, fmt::format("{}: {} is also set at {}", place_of(entry),
                                                abridged(entry.key), place_of(*earlier->second)));
    if (!applied) faults.push_back({entry.line, applied.error()});
  }

  std::vector<Error> problems;
  for (auto& [line, error] : faults) {
    // In UTF-16, no line would seem to mention anything.
    const bool is_illegible = line == 0 || contains(text, '\0');
    tighten(settings, is_illegible ? std::nullopt : std::optional(line_at(text, line)));
    problems.push_back(std::move(error));
  }
  return problems;
}

}  // namespace

Result<> apply_file(Settings& settings, std::string_view text, std::string_view file) {
  const std::vector<Error> problems = salvage_file(settings, text, file);
  if (!problems.empty()) return fail(problems.front());
  return {};
}

Salvaged salvage_settings(const Folders& folders, const Environment& environment,
                          const std::vector<GivenFlag>& flags) {
  Salvaged salvaged;
  Settings& settings = salvaged.settings;
  if (const Path file = folders.settings_file(); file.is_absolute() && is_present(file)) {
    const Result<std::string> text = read_file(file, max_file_bytes);
    if (!text) tighten(settings, std::nullopt);
    salvaged.problems =
        text ? salvage_file(settings, *text, file.native()) : std::vector{text.error()};
  }

  const auto assign = [&](const Setting& setting, std::string_view value, std::string_view origin) {
    const Result<> assigned = setting.assign(settings, value, origin);
    if (assigned) return;
    tighten(settings, setting.key);
    salvaged.problems.push_back(assigned.error());
  };
  for (const Setting& setting : all_settings()) {
    const std::optional<std::string_view> value = environment.find(setting.variable);
    if (value && (!trim(*value).empty() || setting.may_be_empty)) {
      assign(setting, *value, setting.variable);
    }
  }
  for (const auto& [setting, value] : flags) assign(*setting, value, setting->flag);
  return salvaged;
}

Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<GivenFlag>& flags) {
  Salvaged salvaged = salvage_settings(folders, environment, flags);
  if (!salvaged.problems.empty()) return fail(salvaged.problems.front());
  return std::move(salvaged.settings);
}

}  // namespace hubward::config
