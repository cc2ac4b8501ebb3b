// Cursor.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::cursor {
namespace {

void add_hook_files(guard::Protected& files, const Environment& environment) {
  add_files(files, named_by(environment, "HOME"), {".cursor/hooks.json"});
  add_files(files, ".cursor", {"hooks.json"});
  add_files(files, system_folder("/etc/cursor", "/Library/Application Support/Cursor"),
            {"hooks.json"});
}

}  // namespace

extern constexpr Host host{.name = "cursor", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::cursor
