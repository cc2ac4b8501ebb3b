#include "base/config/load.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/config/layer.hpp"
#include "base/config/managed.hpp"
#include "base/config/project.hpp"
#include "base/config/suggestions.hpp"
#include "base/text.hpp"
#include "base/trusted_files.hpp"
#include "base/unicode.hpp"

namespace hubward::config {
namespace {

constexpr std::size_t max_file_bytes = 64_KiB;

void read_file_into(Layer& layer, const Path& file, uid_t owner) {
  if (!file.is_absolute() || !may_be_present(file)) return;
  if (const Result<std::string> text = read_trusted_file(file, max_file_bytes, owner)) {
    layer.read(*text, file.native());
  } else {
    layer.record_total_failure(text.error());
  }
}

Layer managed_layer(const Folders& folders) {
  Layer layer;
  layer.settings.file = folders.system_settings_file();
  // Whoever can write the folder may have removed the file.
  if (const Result<> safe = check_trusted_folder(folders.system, folders.admin_uid)) {
    read_file_into(layer, layer.settings.file, folders.admin_uid);
  } else {
    layer.record_total_failure(safe.error());
  }
  if (!layer.settings.sections.empty()) {
    layer.errors.push_back({ErrorKind::usage, layer.settings.file + " cannot have a table [repo]",
                            "Use a rule with `repositories` in rules.d, or repos.write."});
  }
  layer.settings.has_errors = !layer.errors.empty();
  return layer;
}

void read_variables(Layer& layer, const Environment& environment) {
  for (const Setting& setting : all_settings()) {
    const std::optional<std::string_view> value = environment.find(setting.variable);
    if (value && (!trim(*value).empty() || setting.may_be_empty)) {
      layer.assign(setting, *value, setting.variable);
    }
  }
  for (std::string_view entry : environment.entries()) {
    const std::string_view name = take_until(entry, '=');
    const Setting* meant = trim(entry).empty() ? nullptr : misspelled_setting(name);
    if (meant == nullptr) continue;
    layer.record_error(*meant,
                       {ErrorKind::usage, fmt::format("hubward has no variable {}", abridged(name)),
                        fmt::format("Did you mean {}?", meant->variable)});
  }
}

}  // namespace

Result<> apply_file(Settings& settings, std::string_view text, std::string_view file) {
  Layer layer{.settings = std::move(settings)};
  layer.read(text, file);
  settings = std::move(layer.settings);
  if (!layer.errors.empty()) return fail(layer.errors.front());
  return {};
}

LenientLoad load_settings_leniently(const Folders& folders, const Environment& environment,
                                    const std::vector<FlagValue>& flags) {
  std::optional<Layer> managed;
  if (may_be_present(folders.system)) managed = managed_layer(folders);

  Layer user = managed ? defaults_from(*managed) : Layer();
  read_file_into(user, folders.settings_file(), geteuid());
  read_variables(user, environment);
  for (const auto& [setting, value] : flags) user.assign(*setting, value, setting->flag);
  if (managed) apply_managed_limits(user, *managed);

  for (const Path& file : folders.project_settings_files()) add_project_settings(user, file);

  if (user.may_lack_patterns) user.settings.denied_repositories.emplace_back("*/*");
  user.settings.has_errors = !user.errors.empty();
  return {std::move(user.settings), std::move(user.errors), std::move(user.origins)};
}

Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<FlagValue>& flags) {
  LenientLoad loaded = load_settings_leniently(folders, environment, flags);
  if (!loaded.errors.empty()) return fail(loaded.errors.front());
  return std::move(loaded.settings);
}

}  // namespace hubward::config
