// Describes the undo of one change on GitHub.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/redactor.hpp"
#include "undo/github/resource_kind.hpp"

namespace hubward::undo {

class ChangeDescriber {
 public:
  ChangeDescriber(const ResourceKind& kind, const ResourceChange& change, const Redactor& redactor)
      : kind_(kind),
        change_(change),
        redactor_(redactor),
        resource_(kind.describe(change.address)) {}

  /// `found` is GitHub's object for the resource.
  void add_changes(const Json& found, std::vector<std::string>& lines) const;
  /// Adds a line for each of `fields`, whose values in `now` differ from what the write left.
  void add_conflicts(const std::vector<std::string>& fields, const Json& now,
                     std::vector<std::string>& lines) const;

 private:
  /// Quotes and shortens two values. Long texts are shown from where they start to differ.
  [[nodiscard]] std::pair<std::string, std::string> format_pair(const Json& one,
                                                                const Json& other) const;

  const ResourceKind& kind_;
  const ResourceChange& change_;
  const Redactor& redactor_;
  std::string resource_;
};

}  // namespace hubward::undo
