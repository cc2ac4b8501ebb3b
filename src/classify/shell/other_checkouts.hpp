// Finds the checkouts, other than the starting one, from which a command reads files.
#pragma once

#include <set>
#include <string>

#include "classify/shell/input.hpp"
#include "enforce/policy/action.hpp"

namespace hubward::guard {

class OtherCheckouts {
 public:
  explicit OtherCheckouts(const ClassifierInput& input) : input_(input) {}

  /// `path` must be absolute and known. It may name a file or a folder.
  void note_read(Path path, Span words, shell::Budget& budget);
  /// Records a recursive read of `folder`, which covers the checkouts up to two levels below it.
  void note_read_below(const std::string& folder, Span words, shell::Budget& budget);
  /// Returns a `read` for each GitHub remote of those checkouts, with the checkout as its path.
  [[nodiscard]] const policy::Actions& reads() const { return reads_; }

 private:
  const ClassifierInput& input_;
  /// The upward search has already visited these paths.
  std::set<std::string> searched_;
  policy::Actions reads_;
};

}  // namespace hubward::guard
