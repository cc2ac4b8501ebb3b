// Tells which files hold the token. Only those in which a token is customarily kept are opened, so
// that reading any other file costs nothing.
#pragma once

#include <cstdint>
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
  explicit TokenFiles(const ClassifierInput& situation) : situation_(situation) {}

  /// Whether the path's name alone says that the file is a store of tokens. It may be partly
  /// unknown.
  [[nodiscard]] bool is_store(std::string_view path) const;
  /// The members of `files` that hold the token. A store that cannot be read counts as one.
  std::vector<std::string> among(const FileSet& files, shell::Budget& budget);
  /// Whether it has one of our credentials, or any token of GitHub's.
  bool is_in(std::string_view text);
  /// It knows the credentials in the environment and in the stores.
  const Redactor& redactor();

 private:
  bool holds_token(const std::string& path, shell::Budget& budget);
  [[nodiscard]] std::vector<std::string> stores() const;
  const std::vector<std::string>& user_files();

  const ClassifierInput& situation_;
  std::optional<Redactor> redactor_;
  std::vector<std::string> user_files_;
  std::map<std::string, bool> verdicts_;
};

}  // namespace hubward::guard
