#include "base/config/translations.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/trusted_files.hpp"
#include "base/unicode.hpp"

namespace hubward::config {
namespace {

constexpr std::size_t max_translations_bytes = 1_MiB;

std::string to_upper_case(std::string_view text) {
  std::string capitals(text);
  for (char& c : capitals) {
    if (is_lower(c)) c = static_cast<char>(c - 'a' + 'A');
  }
  return capitals;
}

/// Other variables have the same prefix, and some of those contain secrets.
bool is_translation_key(std::string_view key) {
  return key == "SERVER_NAME" || key == "SERVER_TITLE" || key.starts_with("TOOL_") ||
         key.starts_with("PROMPT_") || key.starts_with("RESOURCE_");
}

}  // namespace

Result<Translations> Translations::load(const Folders& folders, const Environment& environment) {
  Translations texts;
  texts.file_ = folders.config / "github-mcp-server-config.json";
  if (may_be_present(texts.file_)) {
    const auto malformed = [&](std::string_view cause) {
      return fail(ErrorKind::usage, fmt::format("{}: {}", texts.file_.native(), cause),
                  "It must hold a JSON object whose values are text.");
    };
    const std::string content =
        TRY(read_trusted_file(texts.file_, max_translations_bytes, geteuid()));
    const Result<Json> entries = parse_json(content);
    if (!entries) return malformed(entries.error().cause);
    if (!entries->is_object()) return malformed("the JSON is not an object");
    for (const auto& [key, value] : entries->items()) {
      if (!value.is_string()) return malformed(abridged(key) + " is not text");
      texts.overridden_[to_upper_case(key)] = value.get<std::string>();
    }
  }
  for (std::string_view entry : environment.entries()) {
    if (!consume_prefix(entry, "GITHUB_MCP_")) continue;
    const std::string key(take_until(entry, '='));
    if (is_translation_key(key)) texts.overridden_[key] = entry;
  }
  return texts;
}

std::string_view Translations::get(std::string_view key, std::string_view fallback) {
  std::string name = to_upper_case(key);
  const auto found = overridden_.find(name);
  if (found != overridden_.end() && !found->second.empty()) return found->second;
  defaults_.emplace(std::move(name), fallback);
  return fallback;
}

Result<> Translations::save() const {
  std::map<std::string, std::string> all(defaults_.begin(), defaults_.end());
  all.insert(overridden_.begin(), overridden_.end());
  TRY(create_folders(file_.parent_path()));
  return replace_file(file_, to_text(all, 2) + '\n');
}

}  // namespace hubward::config
