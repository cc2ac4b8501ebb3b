// A scratch home, and a folder beside it that stands for the administrator's.
#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/config/load.hpp"
#include "support/testing.hpp"

namespace hubward {

struct AdministeredHome {
  Scratch root;
  config::Folders folders{.config = root / "user", .system = root / "etc", .admin_uid = geteuid()};
  Environment environment;

  Path administrator(std::string_view text) const { return root.write("etc/config.toml", text); }
  Path user(std::string_view text) const { return root.write("user/config.toml", text); }

  [[nodiscard]] Result<config::Settings> load() const {
    return config::load_settings(folders, environment);
  }
  [[nodiscard]] config::Settings salvage() const {
    return config::load_settings_leniently(folders, environment).settings;
  }

  static void set_mode(const Path& path, mode_t mode) { ASSERT_EQ(chmod(path.c_str(), mode), 0); }
};

}  // namespace hubward
