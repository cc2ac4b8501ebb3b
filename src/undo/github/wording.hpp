// The undoing of one change on GitHub, in words.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/redactor.hpp"
#include "undo/github/resource_kind.hpp"

namespace hubward::undo {

class ChangeWording {
 public:
  ChangeWording(const ResourceKind& kind, const ResourceChange& change, const Redactor& redactor)
      : kind_(kind), change_(change), redactor_(redactor), thing_(kind.called(change.address)) {}

  void add_changes(std::vector<std::string>& lines) const;
  /// For the `fields` that the state `now` has otherwise than the write left them.
  void add_conflicts(const std::vector<std::string>& fields, const Json& now,
                     std::vector<std::string>& lines) const;

 private:
  /// Two values, each quoted and short. Long texts are shown from where they part.
  [[nodiscard]] std::pair<std::string, std::string> contrast(const Json& one,
                                                             const Json& other) const;

  const ResourceKind& kind_;
  const ResourceChange& change_;
  const Redactor& redactor_;
  std::string thing_;
};

}  // namespace hubward::undo
