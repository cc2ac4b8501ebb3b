// A `FileChange` is what a caller requests for one file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/text_edits.hpp"

namespace hubward::tools::committing {

struct FileChange {
  enum class Kind : std::uint8_t { write, edit, remove };

  std::string path;
  std::optional<std::string> content;
  std::string encoding;
  std::vector<TextEdit> edits;
  bool removes = false;
  std::optional<bool> executable;
  /// `sha` is the blob id that the caller expects the file to have, or is empty.
  std::string sha;

  /// Fails unless exactly one kind is asked for.
  Result<Kind> kind() const;
  /// Returns `content`, decoded.
  Result<std::string> bytes() const;
  /// Applies each edit to `text` in turn. Every other byte stays as it is.
  Result<std::string> edited(std::string text) const;
};

/// Returns the bindings of all members except `sha`.
std::vector<api::Binding<FileChange>> file_change_bindings();

}  // namespace hubward::tools::committing
