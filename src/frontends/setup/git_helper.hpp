// These functions make hubward git's credential helper for the configured GitHub.
#pragma once

#include "frontends/setup/context.hpp"
#include "frontends/setup/plan.hpp"
#include "protocols/git/credential_helpers.hpp"

namespace hubward::setup {

/// Finds the helpers that git asks for the configured GitHub, by its system and global config.
Result<git::CredentialHelpers> active_helpers(const Context& context);

/// Returns whether `hubward git-credential` has a token to give.
bool has_token_for_git(const Context& context);

Result<> plan_git_helper(Plan& plan, const Context& context);

}  // namespace hubward::setup
