// Reads a repository's refs from its files. Starting git to ask would take longer than the hook.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocols/git/config_file.hpp"
#include "protocols/git/reftable.hpp"

namespace hubward::git {

inline constexpr std::string_view branch_prefix = "refs/heads/";
inline constexpr std::string_view tag_prefix = "refs/tags/";

/// Whether it has the form of a whole object id, in lower case.
bool is_object_id(std::string_view text);

/// Names are whole, such as `refs/heads/main` or `HEAD`. Each file is read once, when it is needed.
class Refs {
 public:
  explicit Refs(GitFolder folder) : folder_(std::move(folder)) {}

  /// The object that it leads to, or "".
  std::string id_of(std::string_view name);
  /// The ref that a symbolic ref points to, or "".
  std::string target_of(std::string_view name);
  /// The ids of those that start with `prefix`, which ends in a slash. None is symbolic.
  const RefValues& below(const std::string& prefix);
  /// Whether it is in `packed-refs` alone, as it is after a clone.
  bool is_packed(std::string_view name);

  /// Why some refs could not be read, if any of those that were asked for could not.
  [[nodiscard]] const std::optional<Error>& problem() const { return problem_; }

 private:
  const std::string& value_of(std::string_view name);
  std::string loose_value_of(std::string_view name);
  std::string_view packed();
  /// Null if the repository keeps its refs in plain files.
  const RefValues* tables();

  GitFolder folder_;
  RefValues values_;
  std::map<std::string, RefValues> listings_;
  std::optional<std::string> packed_;
  std::optional<RefValues> tables_;
  bool has_sought_tables_ = false;
  std::optional<Error> problem_;
};

}  // namespace hubward::git
