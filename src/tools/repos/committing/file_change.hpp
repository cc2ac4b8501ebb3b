// What a caller asks for one file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::committing {

struct Edit {
  std::string old_text;
  std::string new_text;
};

struct FileChange {
  enum class Kind : std::uint8_t { write, edit, remove };

  std::string path;
  std::optional<std::string> content;
  std::string encoding;
  std::vector<Edit> edits;
  bool removes = false;
  std::optional<bool> executable;
  /// The blob that the caller takes the file to be, or "".
  std::string sha;

  /// Fails unless exactly one kind is asked for.
  Result<Kind> kind() const;
  /// `content`, decoded.
  Result<std::string> bytes() const;
  /// `text` after each edit in turn. Every other byte stays as it is.
  Result<std::string> edited(std::string text) const;
};

/// All but `sha`.
std::vector<api::Binding<FileChange>> file_change_bindings();

}  // namespace hubward::tools::committing
