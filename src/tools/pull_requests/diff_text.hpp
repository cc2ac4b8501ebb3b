// The text of a git diff: its files' headers, and where it can be cut.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace hubward::tools::pulls {

/// A file's part of the diff, from its entry in GitHub's list of files. That list has neither modes
/// nor the old blobs' ids, so their lines are missing.
std::string diff_of_file(const Json& file);

/// The start of whole `lines`, up to the last file or else hunk that begins in their second half.
/// With neither, all of them.
std::string_view up_to_boundary(std::string_view lines);

/// Picks one file's part out of a diff that arrives in pieces.
class FilePicker {
 public:
  /// The file's name after the change.
  explicit FilePicker(std::string path) : path_(std::move(path)) {}

  /// What the next piece adds to the file's part.
  std::string pick(std::string_view piece);

  [[nodiscard]] bool has_found() const { return place_ != Place::before; }
  [[nodiscard]] bool is_past() const { return place_ == Place::past; }

 private:
  enum class Place : std::uint8_t { before, within, past };

  std::string path_;
  Place place_ = Place::before;
  /// The start of a line, held back while it may be a file's header.
  std::string held_;
  bool is_in_other_line_ = false;
};

}  // namespace hubward::tools::pulls
