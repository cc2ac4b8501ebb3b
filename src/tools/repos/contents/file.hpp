// This class reads a file of any size, and keeps only as much as one result can show.
#pragma once

#include <optional>
#include <string>

#include "tools/api/line_window.hpp"
#include "tools/repos/contents/location.hpp"

namespace hubward::tools::contents {

class File {
 public:
  /// Reads the blob that the entry's SHA names, whatever has been pushed since.
  static Result<File> read(const api::Context& context, const Entry& entry, const LineRange& range);

  /// Detects a symlink, which GitHub reports as its target file except for the SHA.
  [[nodiscard]] std::optional<std::string> link_target() const;

  /// Returns the file as an attachment. `heading` replaces the usual status line.
  [[nodiscard]] api::Reply reply(Json heading = {}) &&;

 private:
  File(const Entry& entry, const LineRange& range, std::size_t budget);

  bool feed(std::string_view chunk);
  [[nodiscard]] bool is_binary() const;
  [[nodiscard]] std::string status(std::string_view kind) const;
  [[nodiscard]] api::Page binary_page(std::size_t budget) const;
  Result<api::Page> text_page(std::string_view kept, std::size_t budget) const;

  std::string uri_;
  std::string sha_;
  std::string download_url_;
  std::size_t size_;
  LineRange range_;
  LineWindow window_;
  /// The file's first bytes give its media type. A binary file is shown only if it fits in them.
  std::string head_;
  std::size_t max_head_size_;
  bool content_matches_sha_ = false;
};

}  // namespace hubward::tools::contents
