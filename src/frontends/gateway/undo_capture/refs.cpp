// Records the refs that a write moves. A new tip is never simply read afterwards, when it could be
// somebody else's.
#include "protocols/git/refs.hpp"

#include "base/text.hpp"
#include "frontends/gateway/undo_capture/write.hpp"
#include "protocols/github/branches.hpp"
#include "undo/github/resources/git_helpers.hpp"

namespace hubward::gateway::capture {
namespace {

namespace kinds = undo::resources;

/// Returns the parameter that REST names `rest`, and GraphQL `graphql`.
std::string_view parameter(const Write& write, std::string_view rest, std::string_view graphql) {
  return string_at(write.input, write.address.contains("node") ? graphql : rest);
}

std::string requested_tip(const Write& write) { return lowered(parameter(write, "sha", "oid")); }

void record_own_move(const Write& write, std::string_view ref, std::string_view from,
                     std::string_view to) {
  record_move(write.recorder, string_at(write.address, "repository"), ref, from, to);
}

void set_ref(const Write& write, std::string_view ref, std::string_view to, bool creates) {
  const Result<std::string> from = kinds::tip_of(write.address, ref, write.api);
  if (!from) {
    write.send_unrecorded(from.error());
    return;
  }
  if (from->empty() != creates) {
    write.send_unrecorded("the ref's earlier tip is unknown");
    return;
  }
  if (write.may_have_applied()) record_own_move(write, ref, *from, to);
}

/// Returns "" for a repository's first commit.
std::string_view first_parent(const Json& commit) {
  const Json& parents = member(commit, "parents");
  return parents.empty() ? "" : string_at(parents.front(), "sha");
}

Result<Json> commit_at_tip(const Write& write, std::string_view ref) {
  const std::string tip = TRY(kinds::tip_of(write.address, ref, write.api));
  return kinds::commit_at(write.address, tip, write.api);
}

}  // namespace

void record_move(undo::WriteRecorder& recorder, std::string_view repository, std::string_view ref,
                 std::string_view from, std::string_view to) {
  if (from == to) return;
  recorder.record_change(kinds::ref, kinds::ref_change(repository, ref, from, to));
  if (!to.empty()) {
    recorder.add_caveat(
        "The commits can still be read on GitHub by their ids, and others may have fetched them.");
    recorder.add_caveat(
        "What they set off stays, such as workflow runs, closed issues and merged pull requests.");
  } else if (ref.starts_with(git::branch_prefix)) {
    recorder.add_caveat("A pull request that GitHub closed with the branch stays closed.");
  } else if (ref.starts_with(git::tag_prefix)) {
    recorder.add_caveat("A release that became a draft without its tag stays one.");
  }
}

void create_ref(const Write& write) {
  set_ref(write, parameter(write, "ref", "name"), requested_tip(write), true);
}

void update_ref(const Write& write) {
  // Without a new tip, the record would say that the ref was deleted.
  if (const std::string to = requested_tip(write); !to.empty())
    set_ref(write, string_at(write.address, "ref"), to, false);
}

void delete_ref(const Write& write) { set_ref(write, string_at(write.address, "ref"), "", false); }

void commit_file(const Write& write) {
  const Json commit = member(write.send().value_or(Json()), "commit");
  if (string_at(commit, "sha").empty()) {
    write.send_unrecorded("its commit is unknown");
    return;
  }
  Result<std::string> branch = github::short_branch_name(string_at(write.input, "branch"));
  if (branch->empty())
    branch = github::Branches(write.api, kinds::repository_route(write.address)).default_branch();
  if (!branch) {
    write.send_unrecorded(branch.error());
    return;
  }
  record_own_move(write, std::string(git::branch_prefix) + *branch, first_parent(commit),
                  string_at(commit, "sha"));
}

void commit_on_branch(const Write& write) {
  // After an unknown outcome, a commit on the expected head may be somebody else's.
  if (!write.send()) return;
  const std::string_view ref = string_at(write.address, "ref");
  const Result<Json> commit = commit_at_tip(write, ref);
  if (!commit) {
    write.send_unrecorded(commit.error());
    return;
  }
  if (!equal_ignoring_case(first_parent(*commit), string_at(write.input, "expectedHeadOid"))) {
    write.send_unrecorded("the branch moved again at once");
    return;
  }
  record_own_move(write, ref, first_parent(*commit), string_at(*commit, "sha"));
}

}  // namespace hubward::gateway::capture
