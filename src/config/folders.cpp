#include "config/folders.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::config {

Result<Folders> Folders::locate(const Environment& environment) {
  Folders folders{.home = environment.first_of({"HOME"})};
  const auto locate_one = [&](std::string_view variable, const char* usual) -> Result<Path> {
    // A relative value would lead into the working directory; the XDG rules say to ignore it.
    if (const Path base = environment.first_of({variable}); base.is_absolute()) {
      return base / "hubward";
    }
    if (folders.home.is_absolute()) return folders.home / usual / "hubward";
    return fail(Fault::usage, fmt::format("neither HOME nor {} is an absolute path", variable),
                "Set HOME, so that hubward can find its settings and keep its state.");
  };
  folders.config = TRY(locate_one("XDG_CONFIG_HOME", ".config"));
  folders.state = TRY(locate_one("XDG_STATE_HOME", ".local/state"));
  folders.cache = TRY(locate_one("XDG_CACHE_HOME", ".cache"));
  return folders;
}

Path Folders::resolve(std::string_view typed) const {
  const bool in_home = consume_prefix(typed, "~/") || (typed == "~" && consume_prefix(typed, "~"));
  std::error_code ignored;
  const Path path =
      std::filesystem::absolute(in_home ? home / typed : Path(typed), ignored).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace hubward::config
