// Records what a tool call changes on GitHub. A failure to record never makes a write fail.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "undo/github/resource_kind.hpp"

namespace hubward::undo {

/// Describes the change that one request makes to one resource.
struct ResourceEdit {
  const ResourceKind& kind;
  Json address;
  /// The request may change these fields; other people's concurrent edits to the rest are ignored.
  /// "label" also covers "label bug". An empty list covers all fields.
  std::vector<std::string> fields;
  /// The caller passes GitHub's object from before the write if it has already fetched it.
  const Json* old_object = nullptr;
  /// The new state is taken from the reply, unless it is given here or `refetch` is set.
  std::optional<Json> new_state;
  bool refetch = false;
};

class WriteRecorder {
 public:
  /// `reader` must be read-only.
  WriteRecorder(github::Api reader, const Redactor& redactor)
      : reader_(std::move(reader)), redactor_(redactor) {}

  /// The recorder reads and records nothing until it is enabled.
  void enable() { is_enabled_ = true; }
  [[nodiscard]] bool is_enabled() const { return is_enabled_; }

  /// Runs `write`, records the states before and after it, and returns its result.
  Result<Json> record_edit(const ResourceEdit& edit, const std::function<Result<Json>()>& write);
  /// Records a resource that the call created. `object` is GitHub's object for it.
  void record_creation(const ResourceKind& kind, Json address, const Json& object);
  /// Records a change whose states the handler already knows.
  void record_change(const ResourceKind& kind, ResourceChange change);
  /// Records a sentence saying that part of the call cannot be undone, and why.
  void add_caveat(std::string caveat);

  /// Returns the changes oldest first, in the journal's format.
  [[nodiscard]] const Json& changes() const { return changes_; }
  [[nodiscard]] const std::vector<std::string>& caveats() const { return caveats_; }

 private:
  Result<Json> fetch_state(const ResourceEdit& edit) const;

  github::Api reader_;
  const Redactor& redactor_;
  bool is_enabled_ = false;
  Json changes_ = Json::array();
  std::size_t bytes_ = 0;
  std::vector<std::string> caveats_;
};

}  // namespace hubward::undo
