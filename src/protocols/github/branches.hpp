// Reads, creates and fast-forwards a repository's branches on GitHub. Nothing here forces one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocols/github/api.hpp"

namespace hubward::github {

/// `refs/heads/main` gives `main`, so that no branch is created with that prefix in its name.
std::string short_branch_name(std::string_view branch);

struct BranchHead {
  enum class State : std::uint8_t { found, no_such_branch, empty_repository };

  State state = State::found;
  std::string sha;
  /// This is GitHub's JSON object for the ref.
  Json ref;
};

class Branches {
 public:
  Branches(const Api& api, Route repository) : api_(api), repository_(std::move(repository)) {}

  Result<std::string> default_branch() const;
  /// A repository that the token cannot see also gives `no_such_branch`.
  Result<BranchHead> find(std::string_view branch) const;
  /// Returns the error for a branch that `find` did not find.
  Failure explain_missing(std::string_view branch) const;

  // Both functions return GitHub's JSON object for the ref.
  Result<Json> create(std::string_view branch, std::string_view sha) const;
  Result<Json> fast_forward(std::string_view branch, std::string_view sha) const;

 private:
  const Api& api_;
  Route repository_;
};

/// Returns the error for a branch that somebody else changed while a commit was being made.
Failure branch_moved_error(std::string_view branch);

}  // namespace hubward::github
