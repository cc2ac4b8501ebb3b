#include "base/config/folders.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::config {
namespace {

struct XdgFolder {
  Path Folders::* folder;
  std::string_view variable;
  std::string_view fallback;
  bool is_required = true;
};

constexpr auto xdg_folders =
    std::to_array<XdgFolder>({{&Folders::config, "XDG_CONFIG_HOME", ".config"},
                              {&Folders::state, "XDG_STATE_HOME", ".local/state"},
                              {&Folders::cache, "XDG_CACHE_HOME", ".cache"},
                              {&Folders::data, "XDG_DATA_HOME", ".local/share", false}});

}  // namespace

Folders Folders::find(const Environment& environment) {
  Folders folders{.home = environment.first_of({"HOME"})};
  for (const auto& [folder, variable, fallback, is_required] : xdg_folders) {
    // A relative value would lead into the working directory; the XDG rules say to ignore it.
    if (const Path base = environment.first_of({variable}); base.is_absolute()) {
      folders.*folder = base / "hubward";
    } else if (folders.home.is_absolute()) {
      folders.*folder = folders.home / fallback / "hubward";
    }
  }
  std::error_code removed;
  folders.working = {std::filesystem::current_path(removed)};
  return folders;
}

Result<Folders> Folders::locate(const Environment& environment) {
  Folders folders = find(environment);
  for (const XdgFolder& base : xdg_folders) {
    if (!base.is_required || !(folders.*base.folder).empty()) continue;
    return fail(ErrorKind::usage,
                fmt::format("neither HOME nor {} is an absolute path", base.variable),
                "Set HOME, so that hubward can find its settings and keep its state.");
  }
  return folders;
}

std::vector<Path> Folders::project_settings_files() const {
  std::vector<Path> files;
  for (Path top : working) {
    while (top.has_relative_path() && !is_present(top / ".git")) top = top.parent_path();
    Path file = top / project_settings_name;
    if (top.has_relative_path() && is_present(file) && std::ranges::count(files, file) == 0)
      files.push_back(std::move(file));
  }
  return files;
}

Path Folders::resolve(std::string_view typed) const {
  const bool in_home = consume_prefix(typed, "~/") || (typed == "~" && consume_prefix(typed, "~"));
  std::error_code ignored;
  const Path path =
      std::filesystem::absolute(in_home ? home / typed : Path(typed), ignored).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace hubward::config
