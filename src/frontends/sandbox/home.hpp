// The sandbox gets a home folder of its own, with the user's programs and a copy of a few settings.
#pragma once

#include "frontends/sandbox/layout.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::sandbox {

/// Fills `layout.environment` with the harmless ones of the user's variables.
void filter_variables(Layout& layout, const Environment& user);

/// `program` is the one to run, which may lie anywhere.
Result<> make_home(Layout& layout, const std::string& program);

/// Writes git's global settings. `extra` goes last.
Result<> configure_git(Layout& layout, const git::ConfigListing& user, const git::Config& extra);

}  // namespace hubward::sandbox
