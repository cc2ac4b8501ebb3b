// The workspace is a tool's only access to the user's own checkouts. The server runs outside the
// agent's sandbox, so it needs the user's approval to run a hook or configured program that changed
// after start-up: the agent may have planted it.
#pragma once

#include <thread>

#include "base/config/folders.hpp"
#include "protocols/github/api.hpp"
#include "tools/api/call_plan.hpp"
#include "tools/api/reply.hpp"
#include "tools/workspace/git/commit.hpp"
#include "tools/workspace/git/startup_files.hpp"

namespace hubward::api {

/// A workspace lasts as long as the process. Its constructor touches no file.
class Workspace {
 public:
  Workspace(const Environment& environment, const config::Folders& folders,
            const Redactor& redactor);

  /// Starts a background scan of the hooks and config of nearby repositories.
  void scan_nearby();

  /// A sandboxed agent's checkouts are worked on only from within its sandbox.
  [[nodiscard]] bool is_sandboxed() const { return !sandbox_.empty(); }

 private:
  friend class WorkspaceAccess;

  const config::Folders& folders_;
  const Redactor& redactor_;
  Environment environment_;
  /// This is the session folder of the caller's sandbox, or "".
  Path sandbox_;
  git::StartupFiles startup_files_;
  std::jthread scan_thread_;
};

/// This callback fails unless the tool runner authorizes the plan.
using Reauthorize = std::function<Result<>(CallPlan)>;

/// This class is one call's handle to the workspace.
class WorkspaceAccess {
 public:
  struct OpenCheckout {
    git::WorkTree tree;
    /// `directory` is the requested folder, with symlinks resolved.
    Path directory;
  };

  WorkspaceAccess(Workspace* workspace, const Deadline& deadline, const Notify& progress,
                  github::Access access, Reauthorize reauthorize, const SecretValues& accepted,
                  std::function<Path()> agent_directory)
      : workspace_(workspace),
        deadline_(deadline),
        progress_(progress),
        access_(access),
        reauthorize_(std::move(reauthorize)),
        accepted_(accepted),
        agent_directory_(std::move(agent_directory)) {}

  [[nodiscard]] bool is_sandboxed() const {
    return workspace_ != nullptr && workspace_->is_sandboxed();
  }
  /// Calls a tool of the workspace in the sandbox, where the project's hooks have to run.
  Result<Reply> call_in_sandbox(std::string_view tool, const Json& arguments) const;

  /// Fails if `directory` is left out or relative, and the agent may be working in another
  /// checkout.
  Result<> check_unambiguous(std::string_view directory) const;

  /// Returns the checkout around `directory`, if git can safely be run there.
  Result<OpenCheckout> open(std::string_view directory) const;

  /// Returns what the commit would contain. The repository is only read.
  Result<git::StagedCommit> preview(const git::WorkTree& tree, const git::CommitPlan& plan) const;

  /// Fails unless the tool runner has authorized a write. Scans the finished commit for secrets
  /// again, since hooks may add to it.
  Result<git::CommitOutcome> commit(const git::WorkTree& tree, const git::CommitPlan& plan) const;

 private:
  Result<> authorize_hooks(const git::WorkTree& tree) const;
  Result<> scan_commit(const git::WorkTree& tree, const git::Strings& bases,
                       const std::string& commit) const;
  Result<std::unique_ptr<git::ScratchFolder>> scratch_for(const git::WorkTree& tree) const;

  Workspace* workspace_;
  const Deadline& deadline_;
  const Notify& progress_;
  github::Access access_;
  Reauthorize reauthorize_;
  /// The call is authorized to add these likely secrets.
  const SecretValues& accepted_;
  /// Returns where the hook last saw the agent work, or "".
  std::function<Path()> agent_directory_;
};

}  // namespace hubward::api
