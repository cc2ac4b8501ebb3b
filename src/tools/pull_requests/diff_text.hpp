// Builds, cuts and filters the text of a git diff.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace hubward::tools::pulls {

/// Builds a file's diff from its entry in GitHub's list of files. That list has neither modes nor
/// the old blobs' ids, so the lines for those are missing.
std::string diff_of_file(const Json& file);

/// Cuts `lines` before the last file, or else the last hunk, that begins in their second half.
/// Returns all of `lines` if there is neither.
std::string_view up_to_boundary(std::string_view lines);

/// Extracts one file's part from a diff that arrives in chunks.
class FileExtractor {
 public:
  /// `path` is the file's name after the change.
  explicit FileExtractor(std::string path) : path_(std::move(path)) {}

  /// Returns the part of `chunk` that belongs to the file.
  std::string feed(std::string_view chunk);

  [[nodiscard]] bool has_found() const { return position_ != Position::before; }
  [[nodiscard]] bool is_past() const { return position_ == Position::past; }

 private:
  enum class Position : std::uint8_t { before, within, past };

  std::string path_;
  Position position_ = Position::before;
  /// The start of a line, held back while it may be a file's header.
  std::string pending_;
  bool is_in_other_line_ = false;
};

}  // namespace hubward::tools::pulls
