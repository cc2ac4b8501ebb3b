// Tracks file content through variables, pipes and filters. A file appears in the text as a
// `shell::Reference`, which counts as unknown if it is executed. It is read only if it is sent.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "classify/shell/file_set.hpp"
#include "classify/shell/token_files.hpp"

namespace hubward::guard {

/// A selector returns at least the part of a text that a filter would print.
using Selector = std::function<std::string(std::string_view)>;

class FileContents {
 public:
  /// This limit covers everything that one command sends.
  static constexpr std::size_t max_scanned_bytes = 64_MiB;

  FileContents(const ClassifierInput& input, shell::Budget& budget)
      : tokens_(input), budget_(budget) {}

  /// Returns unknown text, which is secret if the file holds the token. `path` must be resolved.
  std::string reference_to(const std::string& path);
  std::string reference_to(const FileSet& files);
  /// Returns a reference of the given kind that stands for `text`.
  std::string wrap_text(std::string text, char kind);
  /// Returns references to what `selector` keeps of `references`. `name` identifies the selector.
  std::string filtered(std::string_view references, std::string_view name,
                       const Selector& selector);

  /// Replaces the references in `text` with their content. Long or binary content is reduced to a
  /// description and the passages that hold secrets.
  std::string expand(std::string_view text);
  /// Returns whether any expanded content was too large to scan.
  [[nodiscard]] bool is_incomplete() const { return is_incomplete_; }

  [[nodiscard]] TokenFiles& tokens() { return tokens_; }

 private:
  using Producer = std::function<std::string()>;

  struct Content {
    Producer produce;
    std::optional<std::string> text;
    std::optional<std::string> abridged;
  };

  /// Equal keys give the same reference, so that a loop reaches a fixed point.
  std::string intern(std::string key, char kind, Producer produce);
  const std::string& text_of(std::size_t number);
  std::string read(const std::string& path);
  std::string abridge(const std::string& text);

  TokenFiles tokens_;
  shell::Budget& budget_;
  std::deque<Content> contents_;
  std::map<std::string, std::size_t> numbers_;
  std::size_t bytes_read_ = 0;
  std::size_t bytes_in_full_ = 0;
  std::size_t depth_ = 0;
  bool is_incomplete_ = false;
};

}  // namespace hubward::guard
