// The steps of classifying a push: where it goes, which refs it updates, what their commits hold,
// and which actions follow from that.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "classify/shell/programs/git/commands.hpp"
#include "classify/shell/programs/git/history.hpp"

namespace hubward::guard::programs {

// push_target.cpp
struct PushTarget {
  /// This is the remote's name or address, as passed to git.
  std::string remote;
  /// This has the format of `Action::repository`.
  std::string repository;
  /// This is true if the target is on GitHub, or may be one of the checkout's remotes that are.
  bool is_github = false;
  /// This is true if the commits leave this machine, from or to a repository on GitHub.
  bool may_expose_secrets = false;
  /// The tracking refs of these remotes show what the target has.
  std::set<std::string> tracking_remotes;
  /// This maps full ref names on the target to the ids of their tracking refs.
  std::multimap<std::string, std::string> refs;
  /// These are the short names of the known default branches, and of those that may be the default.
  std::set<std::string> default_branches;
  std::set<std::string> presumed_default_branches;

  static PushTarget find(const GitCall& call, std::string remote, std::string repository);

  /// Returns `Action::old_id` for a rewrite of a side branch that was found to drop nobody else's
  /// commit.
  [[nodiscard]] std::optional<std::string> checked_id(const std::string& ref,
                                                      const PushFindings& findings) const;
};

// destinations.cpp
struct Destination {
  /// This is the ref's full name on the remote. It may be partly unknown.
  std::string ref;
  /// There are no tips for a deletion, or for a source that does not exist.
  Tips tips;
  /// This is true if the refspec starts with `+`.
  bool is_forced = false;
};

using Destinations = std::vector<Destination>;

/// Lists each ref once, for `git push`, `send-pack` or `http-push`. Where the result depends on the
/// remote's refs, every possible ref is listed. The tags of `--follow-tags` are included only if
/// the shell text creates them.
Destinations destinations_of(const GitCall& call, const std::string& remote);

bool follows_tags(const GitCall& call);

// push_contents.cpp
/// A lease is what `--force-with-lease` specifies for one ref.
struct Lease {
  /// The remote ref must be at this revision. If it is unset, the tracking ref is used.
  std::optional<std::string> expected;

  static std::optional<Lease> of(const Arguments& arguments, const std::string& ref);
};

/// Describes a simulated commit for a summary. Its id depends only on content, and is not final.
std::string simulated_commit(std::string_view id);

/// Finds nothing if `ClassifierInput::inspection` is null. `folder` is as in `push::PlannedPush`.
PushFindings inspect_push(const GitCall& call, const PushTarget& target,
                          const Destinations& destinations, const std::string& folder);

/// Reports the secrets in the commit that HEAD has just got.
void scan_new_commit(const GitCall& call);

// push_report.cpp
/// Reports a `push` and its further effects for each destination. `folder` is as in
/// `push::PlannedPush`.
PushFindings report_push(const GitCall& call, const PushTarget& target,
                         const Destinations& destinations, const std::string& folder = {});

/// Reports a push of the current branch by a program other than git.
void report_push_of_head(Classifier& classifier, GitSettings& settings, const std::string& remote,
                         const std::string& repository, Span words);

/// Reports the secrets that another program would send, by pushing HEAD to a new repository.
void report_first_push(Classifier& classifier, GitSettings& settings, const std::string& repository,
                       Span words);

}  // namespace hubward::guard::programs
