// Makes an installation's token no wider than the settings need, so that GitHub enforces them too.
#pragma once

#include "credentials/source.hpp"
#include "enforce/policy/repo_filter.hpp"
#include "protocols/github/api.hpp"

namespace hubward::credentials {

struct TokenScope {
  policy::RepoFilter repo_filter;
  bool read_only = false;
};

/// Returns GitHub's reply, with `token` and `expires_at`. `as_app` authenticates as the App itself.
/// Fails if the token could do more than was requested.
Result<Json> mint_token(const SourceContext& context, const github::Api& as_app,
                        const TokenScope& scope, const Deadline& deadline);

}  // namespace hubward::credentials
