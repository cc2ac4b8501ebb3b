#include "tools/pull_requests/diff_text.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"

namespace hubward::tools::pulls {
namespace {

constexpr std::string_view file_header = "diff --git ";
/// This fits two paths of the maximum length, with every byte escaped.
constexpr std::size_t max_header_bytes = 40_KiB;

/// Returns the path as git writes it: C-quoted if it holds anything but plain ASCII.
std::string quoted_path(std::string_view side, std::string_view path) {
  constexpr std::string_view special = "\a\b\t\n\v\f\r\"\\";
  constexpr std::string_view letters = "abtnvfr\"\\";
  std::string name(side);
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (const std::size_t at = special.find(c); at != std::string_view::npos) {
      name += {'\\', letters[at]};
    } else if (byte < ' ' || byte > '~') {
      name += fmt::format("\\{:03o}", byte);
    } else {
      name += c;
    }
  }
  return contains(name, '\\') ? fmt::format("\"{}\"", name) : name;
}

/// Returns whether this is the header of `path`. Names may hold spaces: `a b/x` must not match `x`.
bool is_header_of(std::string_view header, std::string_view path) {
  std::string_view names = take_line(header).substr(file_header.size());
  const std::size_t half = names.size() / 2;
  const std::size_t side = names.find('/');
  const bool is_same_name =
      side < half && names.substr(side, half - side) == names.substr(half + 1 + side);
  if (is_same_name) names.remove_prefix(half);
  return std::ranges::any_of(
      std::array{quoted_path("b/", path), fmt::format("b/{}", path)}, [&](const std::string& name) {
        return is_same_name ? names == ' ' + name : names.ends_with(' ' + name);
      });
}

}  // namespace

std::string diff_of_file(const Json& file) {
  const std::string_view status = string_at(file, "status");
  const std::string_view path = string_at(file, "filename");
  const std::string_view former = string_at(file, "previous_filename");
  const std::string before = quoted_path("a/", former.empty() ? path : former);
  const std::string after = quoted_path("b/", path);

  std::string text = fmt::format("{}{} {}\n", file_header, before, after);
  if (!former.empty()) {
    text += fmt::format("{0} from {1}\n{0} to {2}\n", status == "copied" ? "copy" : "rename",
                        quoted_path("", former), quoted_path("", path));
  }
  if (const std::string_view patch = string_at(file, "patch"); !patch.empty()) {
    text += fmt::format("--- {}\n+++ {}\n{}{}", status == "added" ? "/dev/null" : before,
                        status == "removed" ? "/dev/null" : after, patch,
                        patch.ends_with('\n') ? "" : "\n");
  }
  return text;
}

std::string_view up_to_boundary(std::string_view lines) {
  for (const std::string_view boundary : {"\ndiff --git ", "\n@@ "}) {
    const std::size_t at = lines.rfind(boundary);
    if (at != std::string_view::npos && at >= lines.size() / 2) return lines.substr(0, at + 1);
  }
  return lines;
}

std::string FileExtractor::feed(std::string_view chunk) {
  std::string extracted;
  while (!chunk.empty() && !is_past()) {
    const std::string_view part = chunk.substr(0, std::min(chunk.find('\n'), chunk.size()) + 1);
    chunk.remove_prefix(part.size());
    const bool ends_line = part.ends_with('\n');
    pending_ += part;
    if (!is_in_other_line_ && pending_.size() <= max_header_bytes) {
      if (!ends_line && file_header.starts_with(pending_.substr(0, file_header.size()))) continue;
      if (pending_.starts_with(file_header)) {
        if (is_header_of(pending_, path_)) {
          position_ = Position::within;
        } else if (has_found()) {
          position_ = Position::past;
        }
      }
    }
    if (position_ == Position::within) extracted += pending_;
    pending_.clear();
    is_in_other_line_ = !ends_line;
  }
  return extracted;
}

}  // namespace hubward::tools::pulls
