#include "base/config/load.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/config/layer.hpp"
#include "base/config/managed.hpp"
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
    layer.lose_everything(text.error());
  }
}

Layer administrators_layer(const Folders& folders) {
  Layer layer;
  layer.settings.file = folders.system_settings_file();
  // Whoever can write the folder may have removed the file.
  if (const Result<> safe = check_trusted_folder(folders.system, folders.administrator)) {
    read_file_into(layer, layer.settings.file, folders.administrator);
  } else {
    layer.lose_everything(safe.error());
  }
  layer.settings.is_faulty = !layer.problems.empty();
  return layer;
}

void read_variables(Layer& layer, const Environment& environment) {
  for (const Setting& setting : all_settings()) {
    const std::optional<std::string_view> value = environment.find(setting.variable);
    if (value && (!trim(*value).empty() || setting.may_be_empty)) {
      layer.give(setting, *value, setting.variable);
    }
  }
  for (std::string_view entry : environment.entries()) {
    const std::string_view name = take_until(entry, '=');
    const Setting* meant = trim(entry).empty() ? nullptr : setting_missed_by(name);
    if (meant == nullptr) continue;
    layer.lose(*meant, {ErrorKind::usage, fmt::format("hubward has no variable {}", abridged(name)),
                        fmt::format("Did you mean {}?", meant->variable)});
  }
}

}  // namespace

Result<> apply_file(Settings& settings, std::string_view text, std::string_view file) {
  Layer layer{.settings = std::move(settings)};
  layer.read(text, file);
  settings = std::move(layer.settings);
  if (!layer.problems.empty()) return fail(layer.problems.front());
  return {};
}

LenientLoad load_settings_leniently(const Folders& folders, const Environment& environment,
                                    const std::vector<GivenFlag>& flags) {
  std::optional<Layer> administrator;
  if (may_be_present(folders.system)) administrator = administrators_layer(folders);

  Layer user = administrator ? defaults_from(*administrator) : Layer();
  read_file_into(user, folders.settings_file(), geteuid());
  read_variables(user, environment);
  for (const auto& [setting, value] : flags) user.give(*setting, value, setting->flag);
  if (administrator) hold_to_floor(user, *administrator);

  if (user.has_lost_patterns) user.settings.denied_repositories.emplace_back("*/*");
  user.settings.is_faulty = !user.problems.empty();
  return {std::move(user.settings), std::move(user.problems)};
}

Result<Settings> load_settings(const Folders& folders, const Environment& environment,
                               const std::vector<GivenFlag>& flags) {
  LenientLoad loaded = load_settings_leniently(folders, environment, flags);
  if (!loaded.problems.empty()) return fail(loaded.problems.front());
  return std::move(loaded.settings);
}

}  // namespace hubward::config
