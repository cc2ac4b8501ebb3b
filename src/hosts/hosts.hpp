// The agent hosts that hubward knows. Each is declared in a file of its own.
#pragma once

#include <span>
#include <string_view>

#include "base/environment.hpp"
#include "guard/situation.hpp"

namespace hubward::hosts {

struct Host {
  /// As `--host` takes it.
  std::string_view name;
  /// Adds the files through which its hook entries can be changed or switched off.
  void (*add_hook_files)(guard::Protected& files, const Environment& environment);
};

std::span<const Host* const> all_hosts();

/// The hook files of every host, since an agent could unhook its neighbour too.
guard::Protected protected_files(const Environment& environment);

}  // namespace hubward::hosts
