#include "base/config/layer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/config/load.hpp"
#include "base/config/suggestions.hpp"
#include "base/config/toml_file.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"

namespace hubward::config {
namespace {

std::string canonical_key(std::string_view key) { return replace_all(lowered(key), "-", "_"); }

/// Describes a line, with its table and key as far as they can be told in a broken file.
struct LineContext {
  std::string_view line;
  std::string_view table;
  /// This is the key of the last assignment, since a list may span many lines.
  std::string_view key;

  [[nodiscard]] bool is_in_repo_lists() const {
    const std::string words =
        lowered(fmt::format("{} {} {}", table, key, line.substr(0, line.find('='))));
    const std::string name = lowered(trim(key.substr(key.rfind('.') + 1)));
    // If line breaks were lost, the lists may appear later in the line.
    const std::string whole = lowered(line);
    return contains(words, "repos") || name == "allow" || name == "deny" ||
           contains(lowered(table), "[repo.") || contains(whole, "repo.") ||
           contains(whole, "[repos") || contains(whole, "repos.");
  }
};

LineContext find_line(std::string_view text, std::size_t number) {
  LineContext found;
  text = without_byte_order_mark(text);
  while (number-- > 0) {
    found.line = trim(take_line(text));
    const std::string_view code = found.line.substr(0, found.line.find('#'));
    if (code.starts_with('[') && !contains(code, '/')) {
      std::tie(found.table, found.key) = std::pair(code, "");
    } else if (contains(code, '=') && !contains(code.substr(0, code.find('=')), '/')) {
      found.key = code.substr(0, code.find('='));
    }
  }
  return found;
}

/// Gives a setting its strictest choice if the `damaged` text mentions the setting or that choice.
/// Without a text, anything may have been lost, so this applies to all settings with choices.
void tighten(Settings& settings, std::optional<std::string_view> damaged) {
  const std::string text = lowered(damaged.value_or(""));
  for (const Setting& setting : all_settings()) {
    if (setting.choices.empty()) continue;
    const std::string_view name = setting.key.substr(setting.key.find('.') + 1);
    const std::string_view strictest = setting.choices.substr(setting.choices.rfind(' ') + 1);
    if (!damaged || contains(text, name) || contains(text, strictest)) {
      std::ignore = setting.assign(settings, strictest, setting.key);
    }
  }
}

/// Guesses the stricter decision that a damaged line under `[rules]` was meant to set.
void guess_rule(Settings& settings, const LineContext& damaged, std::string location) {
  const auto word_in = [](std::string_view text) {
    std::string word = lowered(text);
    std::erase_if(word, [](char c) { return !is_alphanumeric(c) && !contains("-_.", c); });
    return word;
  };
  const std::string_view code = damaged.line.substr(0, damaged.line.find('#'));
  const std::size_t end_of_key = std::min(code.find_first_of("=: \t"), code.size());
  const std::string key = word_in(code.substr(0, end_of_key));
  const std::string value = word_in(code.substr(end_of_key));
  const std::string name = key.substr(key.rfind('.') + 1);
  const bool is_rule_line = contains(lowered(damaged.table), "rule") || key.starts_with("rule") ||
                            name.starts_with("ask-") || name.starts_with("deny-");
  if (!is_rule_line || code.starts_with('[') || value.empty() ||
      is_among(value, "allow off nudge false"))
    return;
  settings.rules.push_back({name, value == "ask" ? "ask" : "deny", std::move(location), true});
}

Result<> check_format(const Entry& version, std::string_view location) {
  if (parse_integer(version.value) == settings_format) return {};
  return fail(ErrorKind::usage,
              fmt::format("{}: this hubward reads settings of version {}, not {}", location,
                          settings_format, abridged(version.value)),
              "Upgrade hubward.");
}

Result<> check_empty_table(const Entry& entry, std::string_view location) {
  const std::string table = canonical_key(entry.key.substr(0, entry.key.find('.')));
  if (table == "repo" && contains(entry.key, '/')) return {};
  if (!is_known_table(table)) {
    return fail(ErrorKind::usage,
                fmt::format("{}: there is no table {}", location, abridged(entry.key)),
                suggest_table(table));
  }
  if (!contains(entry.key, '.') || table.starts_with("pack")) return {};
  return fail(ErrorKind::usage, fmt::format("{}: {} has no value", location, abridged(entry.key)));
}

/// A repository's name may have dots, so the key is taken apart from its end.
Result<> apply_to_section(Settings& settings, const Entry& entry, const std::string& location) {
  const std::string origin = fmt::format("{}: {}", location, abridged(entry.key));
  const std::string key = canonical_key(entry.key);
  const std::size_t start = key.find('.') + 1;
  const std::size_t last_dot = key.rfind('.');
  std::string_view table = std::string_view(key).substr(0, last_dot);
  const bool is_rule = consume_suffix(table, ".rules");
  const std::string_view name = std::string_view(key).substr(last_dot + 1);
  if (table.size() < start || !(is_rule || is_among(name, "tier read_only"))) {
    return fail(ErrorKind::usage,
                fmt::format("{}: there is no setting {}", location, abridged(entry.key)),
                R"(A table [repo."OWNER/NAME"] takes tier, read_only and rules.RULE.)");
  }
  Settings parsed;
  TRY(setting_named("repos.deny")
          ->assign(parsed, entry.key.substr(start, table.size() - start), origin));
  if (parsed.denied_repositories.size() != 1)
    return fail(ErrorKind::usage, origin + " must name one repository or pattern");
  const std::string& pattern = parsed.denied_repositories.front();
  auto section = std::ranges::find(settings.sections, pattern, &RepoSection::pattern);
  if (section == settings.sections.end()) {
    const auto is_narrower = [&](const RepoSection& other) {
      const auto fixed = [](std::string_view text) { return text.find_first_of("*?["); };
      return fixed(other.pattern) > fixed(pattern);
    };
    section =
        settings.sections.insert(std::ranges::find_if(settings.sections, is_narrower), {pattern});
  }
  if (is_rule) {
    std::string value = TRY(parse_choice(rule_choices, entry.value, origin));
    section->rules.push_back({entry.key.substr(last_dot + 1), std::move(value), location});
  } else if (name == "tier") {
    section->tier = TRY(parse_choice(setting_named("core.tier")->choices, entry.value, origin));
  } else {
    TRY(setting_named("tools.read_only")->assign(parsed, entry.value, origin));
    section->is_read_only = parsed.read_only;
  }
  return {};
}

Result<> apply_entry(Layer& layer, const Entry& entry, const std::string& location) {
  Settings& settings = layer.settings;
  const std::string whole_key = canonical_key(entry.key);
  const std::string origin = fmt::format("{}: {}", location, abridged(entry.key));
  std::string_view key = whole_key;
  const auto written_name = [&] { return entry.key.substr(entry.key.find('.') + 1, key.size()); };

  if (key.starts_with("repo.")) return apply_to_section(settings, entry, location);
  if (consume_prefix(key, "rules.")) {
    std::string value = TRY(parse_choice(rule_choices, entry.value, origin));
    settings.rules.push_back({written_name(), std::move(value), location});
    return {};
  }
  if (consume_prefix(key, "packs.") || consume_prefix(key, "pack_override.")) {
    consume_suffix(key, ".enabled");
    const std::optional<bool> enabled = parse_boolean(entry.value);
    if (!enabled) return fail(ErrorKind::usage, origin + " must be true or false");
    settings.packs.push_back({written_name(), *enabled ? "on" : "off", location});
    return {};
  }
  // This is Buckler's switch for its log. hubward always keeps a log.
  if (key == "version" || key == "core.audit_log") return {};
  // Buckler documents two keys for the tier. If both are set, the stricter value wins.
  if (key == "tier") key = "core.tier";

  const Setting* setting = setting_named(key);
  if (setting == nullptr) {
    return fail(ErrorKind::usage,
                fmt::format("{}: there is no setting {}", location, abridged(entry.key)),
                suggest_key(key));
  }
  const std::string earlier_tier = layer.origins.contains(setting) ? settings.tier : "";
  TRY(setting->assign(settings, entry.value, origin));
  settings.tier = stricter_tier(settings.tier, earlier_tier);
  layer.origins[setting] = location;
  return {};
}

}  // namespace

void Layer::read(std::string_view text, std::string_view file) {
  auto [entries, empty_tables, bad_lines] = read_toml(text, file);
  const auto location_of = [&](const Entry& entry) {
    return fmt::format("{}:{}", file, entry.line);
  };
  for (const Entry& entry : entries) {
    if (canonical_key(entry.key) != "version") continue;
    if (const Result<> known = check_format(entry, location_of(entry)); !known) {
      record_total_failure(known.error());
      return;
    }
  }

  std::map<std::string, const Entry*> seen;
  for (const Entry& entry : entries) {
    const auto [earlier, is_new] = seen.emplace(canonical_key(entry.key), &entry);
    const Result<> applied =
        is_new ? apply_entry(*this, entry, location_of(entry))
               : fail(ErrorKind::usage,
                      fmt::format("{}: {} is also set at {}", location_of(entry),
                                  abridged(entry.key), location_of(*earlier->second)));
    if (!applied) bad_lines.push_back({entry.line, applied.error()});
  }
  for (const Entry& table : empty_tables) {
    const Result<> known = check_empty_table(table, location_of(table));
    if (!known) bad_lines.push_back({table.line, known.error()});
  }

  for (auto& [line, error] : bad_lines) {
    // In UTF-16, no line would seem to mention anything.
    if (line == 0 || contains(text, '\0')) {
      record_total_failure(std::move(error));
      continue;
    }
    const LineContext damaged = find_line(text, line);
    tighten(settings, damaged.line);
    guess_rule(settings, damaged, fmt::format("{}:{}", file, line));
    may_lack_patterns = may_lack_patterns || damaged.is_in_repo_lists();
    errors.push_back(std::move(error));
  }
}

void Layer::assign(const Setting& setting, std::string_view value, std::string_view origin) {
  if (const Result<> assigned = setting.assign(settings, value, origin); !assigned) {
    record_error(setting, assigned.error());
    return;
  }
  origins[&setting] = origin;
}

void Layer::record_error(const Setting& setting, Error error) {
  tighten(settings, setting.key);
  may_lack_patterns = may_lack_patterns || setting.is_pattern_list;
  errors.push_back(std::move(error));
}

void Layer::record_total_failure(Error error) {
  tighten(settings, std::nullopt);
  may_lack_patterns = true;
  errors.push_back(std::move(error));
}

}  // namespace hubward::config
