// Finds what a repository has at a path.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::contents {

struct Place {
  InRepository repository;
  /// "" for the default branch.
  std::string ref;
  /// "" for the root.
  std::string path;

  /// Its name as a `repo://` resource.
  [[nodiscard]] std::string uri() const;
  /// Where a symbolic link here leads, unless that is outside the repository.
  [[nodiscard]] std::optional<Place> through(std::string_view target) const;
};

struct Entry {
  /// With the ref spelt out, as far as it is known.
  Place place;
  /// GitHub's account of it. That of a directory has `entries`.
  Json facts;
  std::vector<std::string> notes;
};

/// A bare name is a branch before it is a tag. The error for a missing path names near matches.
Result<Entry> look_up(const github::Api& github, Place place);

}  // namespace hubward::tools::contents
