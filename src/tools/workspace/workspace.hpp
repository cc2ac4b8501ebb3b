// A tool's only way to the user's own checkouts. The server runs outside the host's sandbox, so it
// runs no hook or configured program that came about after it started, unless a person has
// approved it: the agent may have put it there.
#pragma once

#include <thread>

#include "base/config/folders.hpp"
#include "protocols/github/api.hpp"
#include "tools/api/call_plan.hpp"
#include "tools/workspace/git/commit.hpp"
#include "tools/workspace/git/startup_files.hpp"

namespace hubward::api {

/// What lasts as long as the process. Making it touches no file.
class Workspace {
 public:
  Workspace(const Environment& environment, const config::Folders& folders,
            const Redactor& redactor);

  /// Starts learning, in the background, how the repositories nearby are set up.
  void survey();

 private:
  friend class WorkspaceAccess;

  const config::Folders& folders_;
  const Redactor& redactor_;
  Environment environment_;
  git::StartupFiles baseline_;
  std::jthread repo_fetcher_;
};

/// Fails unless the tool runner admits the intent.
using Reauthorize = std::function<Result<>(CallPlan)>;

/// What one call gets of it.
class WorkspaceAccess {
 public:
  struct Place {
    git::WorkTree tree;
    /// The folder that was asked for, without symlinks.
    Path directory;
  };

  WorkspaceAccess(Workspace* workspace, const Deadline& deadline, const Notify& progress,
                  github::Access access, Reauthorize consent, const SecretValues& accepted)
      : workspace_(workspace),
        deadline_(deadline),
        progress_(progress),
        access_(access),
        consent_(std::move(consent)),
        accepted_(accepted) {}

  /// The checkout around `directory`, if git can safely be run there.
  Result<Place> open(std::string_view directory) const;

  /// What the commit would hold. The repository is only read.
  Result<git::StagedCommit> preview(const git::WorkTree& tree, const git::CommitPlan& plan) const;

  /// Only after the tool runner has admitted a write. The finished commit is screened once more,
  /// since hooks may add to it.
  Result<git::CommitOutcome> commit(const git::WorkTree& tree, const git::CommitPlan& plan) const;

 private:
  Result<> seek_consent(const git::WorkTree& tree) const;
  Result<> screen_commit(const git::WorkTree& tree, const git::Words& bases,
                         const std::string& commit) const;
  Result<std::unique_ptr<git::ScratchFolder>> scratch_for(const git::WorkTree& tree) const;

  Workspace* workspace_;
  const Deadline& deadline_;
  const Notify& progress_;
  github::Access access_;
  Reauthorize consent_;
  /// The likely secrets that the call has been allowed to add.
  const SecretValues& accepted_;
};

}  // namespace hubward::api
