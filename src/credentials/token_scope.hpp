// Makes an installation's token no wider than the settings need, so that GitHub enforces them too.
#pragma once

#include "credentials/source.hpp"
#include "enforce/policy/repo_filter.hpp"
#include "protocols/github/api.hpp"

namespace hubward::credentials {

struct TokenScope {
  policy::RepoFilter reach;
  bool only_reads = false;
};

/// GitHub's reply, with `token` and `expires_at`. `as_app` speaks with the App's own signature.
/// Fails if the token could do more than was asked.
Result<Json> mint_token(const SourceContext& context, const github::Api& as_app,
                        const TokenScope& narrowing, const Deadline& deadline);

}  // namespace hubward::credentials
