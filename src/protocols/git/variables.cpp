#include "protocols/git/variables.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::git {

Environment environment_with(Environment base, const Environment& more,
                             std::span<const ConfigEntry> settings) {
  for (std::string_view entry : more.entries()) {
    const std::string_view name = take_until(entry, '=');
    base.set(name, entry);
  }
  base.set("GIT_CONFIG_COUNT", fmt::to_string(settings.size()));
  for (std::size_t place = 0; place < settings.size(); ++place) {
    base.set(fmt::format("GIT_CONFIG_KEY_{}", place), settings[place].key);
    base.set(fmt::format("GIT_CONFIG_VALUE_{}", place), settings[place].value);
  }
  return base;
}

}  // namespace hubward::git
