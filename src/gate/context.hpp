// All that a tool can reach. It is made for one call, and holds no credential.
#pragma once

#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "checkout/checkout.hpp"
#include "config/settings.hpp"
#include "decide/decider.hpp"
#include "gate/workspace.hpp"
#include "github/api.hpp"

namespace hubward::gate {

/// The repository that GITHUB_REPO names.
struct Project {
  Project(std::string name, std::optional<github::Repository> on_github, checkout::Clone clone,
          Notify warn)
      : name(std::move(name)),
        on_github(std::move(on_github)),
        checkout(std::move(clone), std::move(warn)) {}

  /// `owner/name`, or an absolute path.
  std::string name;
  /// Empty for a local repository.
  std::optional<github::Repository> on_github;
  checkout::Checkout checkout;
};

struct Context {
  const decide::Caller& caller;
  const config::Settings& settings;
  /// For child processes; it has PATH alone.
  const Environment& environment;
  const Deadline& deadline;
  const Notify& progress;
  /// Able to write only after the gate has admitted a write.
  github::Api github;
  /// Likewise.
  WorkspaceAccess workspace;
  Project* configured_project = nullptr;

  /// Fails, saying what to set, if there is none.
  Result<Project*> project() const {
    if (configured_project != nullptr) return configured_project;
    return fail(Fault::usage, "no repository is set",
                "Set GITHUB_REPO to owner/name, or to the path of a local repository.");
  }
};

}  // namespace hubward::gate
