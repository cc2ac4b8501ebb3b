#include "frontends/sandbox/git/settings_sync.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {
namespace {

constexpr std::size_t max_config_bytes = 4_MiB;
constexpr std::chrono::seconds git_timeout{10};

/// Returns "remote.NAME.url" for a key of a remote that decides where its pushes go, or else "".
std::string address_key_of(std::string_view key) {
  if (!key.starts_with("remote.") ||
      (!consume_suffix(key, ".url") && !consume_suffix(key, ".pushurl")))
    return {};
  return std::string(key) + ".url";
}

}  // namespace

SettingsSync::SettingsSync(Path git_folder, const Environment& environment,
                           const Redactor& redactor)
    : git_folder_(std::move(git_folder)),
      git_(git::Profile::isolated, "/", environment),
      redactor_(redactor) {}

bool SettingsSync::may_change(const Path& file, const std::string& key, const git::Config& inside,
                              const git::Config& outside) const {
  const auto is_harmless = [&](const git::ConfigEntry& entry) {
    if (entry.key != key) return true;
    // A submodule's git folder names its work tree.
    if (key == "core.worktree")
      return is_below(file, "modules") &&
             is_below(resolved(git_folder_ / file.parent_path() / entry.value),
                      git_folder_.parent_path());
    return is_harmless_setting(entry, outside);
  };
  const std::string address = address_key_of(key);
  // The user's next push would go elsewhere, with no gateway to judge it.
  const bool redirects = !address.empty() && !values_of(outside, address).empty() &&
                         !own_addresses_.contains({file, address});
  const bool changes_format =
      file == "config" && (key == "extensions.objectformat" || key == "extensions.refstorage");
  const bool removes_other = address.empty() && !std::ranges::all_of(outside, is_harmless);
  return !redirects && !changes_format && !removes_other &&
         std::ranges::all_of(inside, is_harmless);
}

/// git makes the edit, so it takes the file's lock and keeps its comments.
Result<> SettingsSync::store(const Path& file, const std::string& key,
                             const std::vector<std::string>& values, bool replaces) const {
  const Deadline deadline(git_timeout);
  const std::string path = git_folder_ / file;
  if (replaces)
    TRY(git_.run({.arguments = {"config", "--file", path, "--unset-all", "--", key}}, deadline));
  for (const std::string& value : values)
    TRY(git_.run({.arguments = {"config", "--file", path, "--add", "--", key, value}}, deadline));
  return {};
}

std::optional<std::string> SettingsSync::merge(const Path& file, std::string_view inside_text,
                                               const SafeFolder& outside) {
  const auto read_outside = [&] {
    return git::parse_config(outside.read(file, max_config_bytes).value_or(""));
  };
  git::Config inside = git::parse_config(inside_text);
  git::Config real = read_outside();
  std::vector<std::string> exported = changed_keys(last_[file].inside, inside);
  last_[file].inside = inside;
  // A branch may name a remote only once that has its address.
  std::ranges::sort(exported, {}, [](const std::string& key) {
    return std::pair(address_key_of(key).empty(), std::string_view(key));
  });
  for (const std::string& key : exported) {
    const std::vector<std::string> values = values_of(inside, key);
    const std::vector<std::string> current = values_of(real, key);
    if (values == current) continue;
    if (!may_change(file, key, inside, real) || !store(file, key, values, !current.empty())) {
      withheld.insert(key);
      continue;
    }
    if (key == address_key_of(key)) own_addresses_.emplace(file, key);
    real = read_outside();
  }

  const git::Config shown = settings_for_sandbox(real, redactor_);
  bool is_changed = false;
  for (const std::string& key : changed_keys(last_[file].outside, shown)) {
    const std::vector<std::string> values = values_of(shown, key);
    if (values == values_of(inside, key)) continue;
    std::erase_if(inside, [&](const git::ConfigEntry& entry) { return entry.key == key; });
    for (const std::string& value : values) inside.push_back({key, value});
    is_changed = true;
  }
  proposed_ = {std::move(inside), shown};
  if (is_changed) return git::format_config(proposed_.inside);
  confirm_import(file);
  return std::nullopt;
}

}  // namespace hubward::sandbox
