// hubward as git's credential helper for the configured GitHub.
#pragma once

#include <string>

#include "frontends/setup/context.hpp"
#include "frontends/setup/plan.hpp"

namespace hubward::setup {

/// The helpers that git asks for that GitHub, by its system and global settings.
struct Helpers {
  /// hubward's line, or "".
  std::string own;
  /// The programs of those that may store what git hands them. Their arguments may be secret.
  Words storing;
};

Result<Helpers> helpers_in_force(const Context& context);

/// The program that hubward's line runs.
std::string program_of_helper(std::string_view line);

/// Whether `hubward git-credential` has a token to give.
bool has_token_for_git(const Context& context);

Result<> plan_git_helper(Plan& plan, const Context& context);

}  // namespace hubward::setup
