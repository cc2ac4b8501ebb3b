// `look_up` finds what a repository has at a path. `list_directory` or `read_blob` then reads it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/api/line_window.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::contents {

struct Location {
  RepoArgs repository;
  /// An empty ref means the default branch.
  std::string ref;
  /// An empty path means the root.
  std::string path;

  /// Returns the location's `repo://` resource URI.
  [[nodiscard]] std::string uri() const;
  /// Resolves a symlink at this location. Returns nothing if `target` leaves the repository.
  [[nodiscard]] std::optional<Location> follow_link(std::string_view target) const;
};

struct Entry {
  /// The location's ref is fully qualified, where that is known.
  Location location;
  /// `metadata` is the contents API's reply. For a directory, it has `entries`.
  Json metadata;
  std::vector<std::string> notes;
};

/// Tries a bare ref as a branch, then as a tag. The error for a missing path lists near matches.
Result<Entry> look_up(const github::Api& github, Location location);

/// Returns the directory's entries as an array. `range` counts each entry as a line.
Result<api::Reply> list_directory(const github::Api& github, const Entry& directory,
                                  const LineRange& range);

struct Blob {
  /// This is set for a symlink, which GitHub reports as its target file except for the SHA.
  std::optional<std::string> link_target;
  /// The reply's page has a status line as its data, and the file as its attachment.
  api::Reply reply;
};

/// Reads the blob that the entry's SHA names, whatever has been pushed since.
Result<Blob> read_blob(const api::Context& context, const Entry& entry, const LineRange& range);

}  // namespace hubward::tools::contents
