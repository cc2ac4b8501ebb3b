// Agent Zero.
#include "hosts/hosts.hpp"
#include "hosts/places.hpp"

namespace hubward::hosts::agent_zero {
namespace {

void add_hook_files(guard::Protected& files, const Environment& /*environment*/) {
  add_files(files, "/a0/usr/plugins/github", {"extensions"});
}

}  // namespace

extern constexpr Host host{.name = "agent-zero", .add_hook_files = add_hook_files};

}  // namespace hubward::hosts::agent_zero
