// `look_up` finds what a repository has at a path.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::contents {

struct Place {
  InRepository repository;
  /// An empty ref means the default branch.
  std::string ref;
  /// An empty path means the root.
  std::string path;

  /// Returns the location's `repo://` resource URI.
  [[nodiscard]] std::string uri() const;
  /// Resolves a symlink at this location. Returns nothing if `target` leaves the repository.
  [[nodiscard]] std::optional<Place> through(std::string_view target) const;
};

struct Entry {
  /// The location's ref is fully qualified, where that is known.
  Place place;
  /// `metadata` is the contents API's reply. For a directory, it has `entries`.
  Json facts;
  std::vector<std::string> notes;
};

/// Tries a bare ref as a branch, then as a tag. The error for a missing path lists near matches.
Result<Entry> look_up(const github::Api& github, Place place);

}  // namespace hubward::tools::contents
