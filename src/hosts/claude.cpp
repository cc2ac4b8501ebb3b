// Claude Code.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::claude {
namespace {

void add_hook_files(guard::Protected& files, const Environment& environment) {
  add_files(files, user_folder(environment, "CLAUDE_CONFIG_DIR", ".claude"), {"settings.json"});
  add_files(files, ".claude", {"settings.json", "settings.local.json"});
  add_files(files, system_folder("/etc/claude-code", "/Library/Application Support/ClaudeCode"),
            {"managed-settings.json", "managed-settings.d"});
}

}  // namespace

extern constexpr Host host{.name = "claude", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::claude
