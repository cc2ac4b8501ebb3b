#pragma once

#include "base/config/runtime.hpp"
#include "classify/push/authors.hpp"
#include "credentials/github_session.hpp"
#include "enforce/live_rules.hpp"
#include "frontends/gateway/sites.hpp"
#include "frontends/gateway/upstream.hpp"

namespace hubward::gateway {

/// All the requests of one gateway share this state.
struct State {
  State(config::Runtime runtime, credentials::GitHubSession& github, store::Store& store)
      : runtime(std::move(runtime)), github(github), store(store) {}

  [[nodiscard]] Path scratch_folder() const { return runtime.folders.cache / "gateway/requests"; }
  [[nodiscard]] Path mirrors_folder() const { return runtime.folders.cache / "gateway/mirrors"; }

  config::Runtime runtime;
  credentials::GitHubSession& github;
  store::Store& store;
  Sites sites{github.host};
  enforce::LiveRules rules{runtime};
  Upstream upstream{github.credential_provider, github.network};
  /// This cache holds what ids stand for, and the credentials of LFS transfers.
  std::unique_ptr<store::Store> cache = store::memory_store(100'000);
  /// The user commits under this identity, if it is known.
  push::Identity user;
  /// This callback hears of a request that waits while its client can show nothing.
  Notify on_wait = ignore_progress;
};

}  // namespace hubward::gateway
