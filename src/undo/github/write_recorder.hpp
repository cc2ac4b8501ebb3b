// What one call changes on GitHub, as its handler goes along. Nothing here can make a write fail.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/redactor.hpp"
#include "undo/github/resource_kind.hpp"

namespace hubward::undo {

/// One request's change to one thing.
struct ResourceEdit {
  const ResourceKind& kind;
  Json address;
  /// Those that it may change, so that what others do meanwhile is not taken for its work. "label"
  /// stands for "label bug" too. With none, all count.
  std::vector<std::string> fields;
  /// GitHub's object as it was, if the call has read it already.
  const Json* found = nullptr;
  /// The state afterwards is that in the reply, unless it is given here or has to be read.
  std::optional<Json> outcome;
  bool reads_again = false;
};

class WriteRecorder {
 public:
  /// `reader` cannot write.
  WriteRecorder(github::Api reader, const Redactor& redactor)
      : reader_(std::move(reader)), redactor_(redactor) {}

  /// Until then it neither reads nor keeps anything.
  void open() { is_open_ = true; }
  [[nodiscard]] bool is_open() const { return is_open_; }

  /// Gives what `write` gives, and notes the states before and after it.
  Result<Json> follow(const ResourceEdit& edit, const std::function<Result<Json>()>& write);
  /// For a thing that the call has made, by GitHub's object for it.
  void made(const ResourceKind& kind, Json address, const Json& object);
  /// For states that the handler knows.
  void note(const ResourceKind& kind, ResourceChange change);
  /// For a part of the call that cannot be undone, and why.
  void leave(std::string sentence);

  /// Oldest first, as the journal keeps them.
  [[nodiscard]] const Json& changes() const { return changes_; }
  [[nodiscard]] const std::vector<std::string>& gaps() const { return gaps_; }

 private:
  Result<Json> state_at(const ResourceEdit& edit) const;

  github::Api reader_;
  const Redactor& redactor_;
  bool is_open_ = false;
  Json changes_ = Json::array();
  std::size_t bytes_ = 0;
  std::vector<std::string> gaps_;
};

}  // namespace hubward::undo
