// GitHub Copilot CLI.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::copilot {
namespace {

void add_hook_files(guard::Protected& files, const Environment& environment) {
  add_files(files, user_folder(environment, "COPILOT_HOME", ".copilot"),
            {"hooks", "settings.json", "config.json"});
  add_files(files, ".github", {"hooks", "copilot/settings.json", "copilot/settings.local.json"});
  add_files(files, "/etc/github-copilot", {"policy.d"});
}

}  // namespace

extern constexpr Host host{.name = "copilot", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::copilot
