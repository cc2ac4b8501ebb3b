// All that a tool can reach. It is made for one call, and holds no credential.
#pragma once

#include <optional>
#include <string>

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
  /// For child processes; it has PATH alone.
  const Environment& environment;
  const Deadline& deadline;
  const Notify& progress;
  /// Able to write only after the tool runner has admitted a write.
  github::Api github;
  /// Likewise.
  WorkspaceAccess workspace;
  /// Null where no checkout tool can be called.
  CloneRegistry* clones = nullptr;
  /// For a write that has an inverse to note what it changes.
  undo::WriteRecorder& trail;

  /// Fails, saying what to set, if there is none.
  Result<const DefaultRepo*> project() const {
    if (clones != nullptr && clones->project() != nullptr) return clones->project();
    return fail(ErrorKind::usage, "no repository is set",
                "Set GITHUB_REPO to owner/name, or to the path of a local repository.");
  }
};

}  // namespace hubward::api
