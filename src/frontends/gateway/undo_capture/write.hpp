// A write is one API request that has an inverse. table.cpp says which recorder takes which.
#pragma once

#include <functional>
#include <optional>

#include "classify/github/request.hpp"
#include "undo/github/write_recorder.hpp"

namespace hubward::gateway::capture {

struct Write;
using Recorder = void (*)(const Write& write);

struct Inverse {
  Recorder record = nullptr;
  const undo::ResourceKind* kind = nullptr;
  /// These are the fields that the write may change, separated by spaces. "" stands for all.
  std::string_view fields;
};

/// This is what a request says about itself.
struct Match {
  Inverse inverse;
  /// The address has the repository, and what the path or the node adds. See resources.hpp.
  Json address = Json::object();
  /// This is the REST body, or the mutation's input.
  Json input;
};

/// Returns nothing for a request that has no inverse.
std::optional<Match> find_inverse(const classify::ApiRequest& request);
/// Returns the number of mutations that a GraphQL request may run.
std::size_t count_mutations(const classify::ApiRequest& request);

struct Write : Match {
  undo::WriteRecorder& recorder;
  const github::Api& api;
  /// The first call sends the request, and every call returns its result.
  std::function<Result<Json>()> send;

  /// Sends the request, and returns false if GitHub certainly did not carry it out.
  [[nodiscard]] bool may_have_applied() const {
    const Result<Json> reply = send();
    return reply || reply.error().kind == ErrorKind::uncertain;
  }

  /// Sends the request, and adds a caveat if it may have changed something.
  void send_unrecorded(std::string_view reason) const {
    if (may_have_applied())
      recorder.add_caveat(fmt::format("The change is not recorded, since {}.", reason));
  }

  void send_unrecorded(const Error& error) const {
    send_unrecorded("a state could not be read: " + error.cause);
  }

  /// Returns the address with further members.
  [[nodiscard]] Json address_with(const Json& more) const {
    Json joined = address;
    joined.update(more);
    return joined;
  }
};

// Each recorder makes at most two requests of its own. These are in edits.cpp.
void edit(const Write& write);
/// The names in the input say which fields of an issue or a pull request may change.
void edit_issue(const Write& write);
void edit_pull(const Write& write);
void edit_comment(const Write& write);
void edit_gist(const Write& write);
void edit_label(const Write& write);
void delete_label(const Write& write);
void merge_pull(const Write& write);

// These are in creations.cpp. A REST reply describes what was created.
void created_numbered(const Write& write);
void created_comment(const Write& write);
void created_gist(const Write& write);
void created_review(const Write& write);
// The client chooses what a GraphQL reply holds, and under which names, so these check with GitHub.
void create_issue(const Write& write);
void create_pull(const Write& write);
void add_comment(const Write& write);
void add_review(const Write& write);
void submit_review(const Write& write);
void add_node(const Write& write);
void add_reaction(const Write& write);
void create_label(const Write& write);

// These are in refs.cpp.
void create_ref(const Write& write);
void update_ref(const Write& write);
void delete_ref(const Write& write);
void commit_file(const Write& write);
void commit_on_branch(const Write& write);

/// Records a ref's move with its caveats. A tip is "" where the ref does not exist.
void record_move(undo::WriteRecorder& recorder, std::string_view repository, std::string_view ref,
                 std::string_view from, std::string_view to);

}  // namespace hubward::gateway::capture
