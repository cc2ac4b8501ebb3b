// Gemini CLI.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::gemini {
namespace {

void add_hook_files(guard::Protected& files, const Environment& environment) {
  add_files(files, user_folder(environment, "GEMINI_CLI_HOME", ""), {".gemini/settings.json"});
  add_files(files, ".gemini", {"settings.json", ".env"});
  add_files(files, system_folder("/etc/gemini-cli", "/Library/Application Support/GeminiCli"),
            {"settings.json", "system-defaults.json"});
}

}  // namespace

extern constexpr Host host{.name = "gemini", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::gemini
