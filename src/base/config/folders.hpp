#pragma once

#include <string_view>

#include <sys/types.h>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/result.hpp"

namespace hubward::config {

/// Where an administrator's settings belong.
inline constexpr std::string_view system_folder = "/etc/hubward";

/// hubward's own folders, by the XDG rules. None of them need exist.
struct Folders {
  Path home;
  Path config;
  Path state;
  Path cache;
  /// For programs that hubward installs. Even `locate` may leave it empty.
  Path data;
  /// No variable moves it, since that would lower the floor.
  Path system = system_folder;
  /// Who must own the files there.
  uid_t administrator = 0;

  static Result<Folders> locate(const Environment& environment);
  /// As `locate`, but a folder that the environment does not tell is left empty.
  static Folders find(const Environment& environment);

  [[nodiscard]] Path settings_file() const { return config / "config.toml"; }
  [[nodiscard]] Path secrets_file() const { return config / "secrets.env"; }
  /// Holds `gh`, a link to hubward, for the front of an agent's PATH.
  [[nodiscard]] Path wrapper_folder() const { return data / "bin"; }
  /// The real one, from `hubward install-gh`.
  [[nodiscard]] Path installed_gh() const { return data / "libexec/gh"; }
  [[nodiscard]] Path state_file() const { return state / "state.db"; }
  [[nodiscard]] Path rules_folder() const { return config / "rules.d"; }
  [[nodiscard]] Path system_settings_file() const { return system / "config.toml"; }
  [[nodiscard]] Path system_rules_folder() const { return system / "rules.d"; }
  [[nodiscard]] Path audit_file() const { return state / "audit.jsonl"; }
  [[nodiscard]] Path nudges_folder() const { return state / "nudges"; }
  [[nodiscard]] Path checkpoints_folder() const { return state / "checkpoints"; }
  /// Nothing new is written there: it has what the first release saved for an undo.
  [[nodiscard]] Path snapshots_folder() const { return state / "snapshots"; }

  /// Makes a typed path absolute and plain. No shell stands behind a settings file or an agent
  /// host's configuration, so `~` is understood here.
  [[nodiscard]] Path resolve(std::string_view typed) const;
};

}  // namespace hubward::config
