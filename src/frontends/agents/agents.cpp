#include "frontends/agents/agents.hpp"

#include <algorithm>
#include <array>

namespace hubward::hosts {

#define HOST(id)          \
  namespace id {          \
  extern const Host host; \
  }
#include "frontends/agents/list.inc"
#undef HOST

std::span<const Host* const> all_hosts() {
#define HOST(id) &id::host,
  static constexpr std::array hosts = {
#include "frontends/agents/list.inc"
  };
#undef HOST
  return hosts;
}

const Host* find_host(std::string_view name) {
  const auto found = std::ranges::find(all_hosts(), name, &Host::name);
  return found == all_hosts().end() ? nullptr : *found;
}

guard::Protected protected_files(const Environment& environment) {
  constexpr std::size_t room_for_all = 64;
  guard::Protected files;
  files.reserve(room_for_all);
  for (const Host* host : all_hosts()) host->add_hook_files(files, environment);
  return files;
}

}  // namespace hubward::hosts
