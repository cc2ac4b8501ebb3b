// OpenAI's Codex CLI.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::codex {
namespace {

void add_hook_files(guard::Protected& files, const Environment& environment) {
  add_files(files, user_folder(environment, "CODEX_HOME", ".codex"),
            {"hooks.json", "config.toml", ".env"});
  add_files(files, ".codex", {"hooks.json", "config.toml"});
  add_files(files, "/etc/codex",
            {"hooks.json", "config.toml", "managed_config.toml", "requirements.toml"});
}

}  // namespace

extern constexpr Host host{.name = "codex", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::codex
