// Finds the files that hold the token. Only files in which tokens are usually kept are opened, so
// reading any other file costs nothing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "classify/shell/file_set.hpp"
#include "classify/shell/input.hpp"

namespace hubward::guard {

class TokenFiles {
 public:
  explicit TokenFiles(const ClassifierInput& input) : input_(input) {}

  /// Returns whether the name alone marks the file as a token store. `path` may be partly unknown.
  [[nodiscard]] bool is_store(std::string_view path) const;
  /// Returns the members of `files` that hold the token. An unreadable store counts as one.
  std::vector<std::string> find_in(const FileSet& files, shell::Budget& budget);
  /// Returns whether `text` contains one of our credentials, or any GitHub token.
  bool has_token(std::string_view text);
  /// The redactor knows the credentials in the environment and in the token stores.
  const Redactor& redactor();

 private:
  bool file_has_token(const std::string& path, shell::Budget& budget);
  [[nodiscard]] std::vector<std::string> stores() const;
  const std::vector<std::string>& user_files();

  const ClassifierInput& input_;
  std::optional<Redactor> redactor_;
  std::vector<std::string> user_files_;
  std::map<std::string, bool> cache_;
};

}  // namespace hubward::guard
