// Reads a repository's refs from its files. Running git for that would take longer than the hook.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocols/git/config_file.hpp"
#include "protocols/git/reftable.hpp"

namespace hubward::git {

inline constexpr std::string_view branch_prefix = "refs/heads/";
inline constexpr std::string_view tag_prefix = "refs/tags/";

/// Returns whether `text` is a full object id in lower case.
bool is_object_id(std::string_view text);

/// Takes full names, such as `refs/heads/main` or `HEAD`. Each file is read once, on demand.
class Refs {
 public:
  explicit Refs(GitFolder folder) : folder_(std::move(folder)) {}

  /// Returns the object id that the ref resolves to, or "".
  std::string id_of(std::string_view name);
  /// Returns the ref that a symbolic ref points to, or "".
  std::string target_of(std::string_view name);
  /// Returns the ids of the non-symbolic refs under `prefix`, which ends in a slash.
  const RefValues& list_under(const std::string& prefix);
  /// Returns whether the ref is only in `packed-refs`, as it is after a clone.
  bool is_packed(std::string_view name);

  /// Returns the error, if any of the refs requested so far could not be read.
  [[nodiscard]] const std::optional<Error>& read_error() const { return read_error_; }

 private:
  const std::string& value_of(std::string_view name);
  std::string loose_value_of(std::string_view name);
  std::string_view packed();
  /// Returns null if the repository keeps its refs in plain files.
  const RefValues* reftables();

  GitFolder folder_;
  RefValues values_;
  std::map<std::string, RefValues> listings_;
  std::optional<std::string> packed_;
  std::optional<RefValues> reftables_;
  bool has_checked_reftables_ = false;
  std::optional<Error> read_error_;
};

}  // namespace hubward::git
