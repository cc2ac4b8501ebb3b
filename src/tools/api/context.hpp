// A context is everything that a tool can use. It lasts for one call and contains no credential.
#pragma once

#include "base/config/settings.hpp"
#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "enforce/enforcer.hpp"
#include "protocols/github/api.hpp"
#include "tools/pipeline/clone_registry.hpp"
#include "tools/workspace/workspace.hpp"
#include "undo/github/write_recorder.hpp"

namespace hubward::api {

struct Context {
  const enforce::Caller& caller;
  const config::Settings& settings;
  const Redactor& redactor;
  /// Child processes get this environment, which has only PATH.
  const Environment& environment;
  const Deadline& deadline;
  const Notify& progress;
  /// `github` and `workspace` can write only after the tool runner has authorized a write.
  github::Api github;
  WorkspaceAccess workspace;
  /// The registry is null if no checkout tool is enabled.
  CloneRegistry* clones = nullptr;
  /// A write that can be undone records its changes here.
  undo::WriteRecorder& write_recorder;
  /// A local caller works in this directory.
  Path directory;

  /// Fails, and says what to set, if GITHUB_REPO is not set.
  Result<const DefaultRepo*> default_repo() const {
    if (clones != nullptr && clones->default_repo() != nullptr) return clones->default_repo();
    return fail(ErrorKind::usage, "no repository is set",
                "Set GITHUB_REPO to owner/name, or to the path of a local repository.");
  }
};

}  // namespace hubward::api
