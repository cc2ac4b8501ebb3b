// Runs git on the user's checkout with the user's config, which says what is ignored. The hook may
// run outside the agent's sandbox, so git may not start any program that the config names.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "protocols/git/runner.hpp"
#include "undo/local/entry.hpp"

namespace hubward::undo::local {

using StringSet = std::set<std::string, std::less<>>;

/// Appends the separator to each item, which is how git reads a list from its input.
std::string join_terminated(const auto& items, char separator) {
  std::string text;
  for (const std::string_view item : items) text.append(item) += separator;
  return text;
}

struct Object {
  std::string_view id;
  std::string_view type;
  std::string_view content;
};

/// Constructing a Repository starts no process.
class Repository {
 public:
  Repository(git::GitFolder checkout, const Environment& environment, Deadline deadline);

  [[nodiscard]] const git::GitFolder& checkout() const { return checkout_; }
  [[nodiscard]] bool exists() const { return is_present(checkout_.git_dir / "HEAD"); }
  /// Returns the repository that all work trees share, which outlives a linked work tree.
  [[nodiscard]] Repository shared() const;
  [[nodiscard]] Repository with_timeout(Duration allowed) const;

  /// Returns git's output. `more` supplies the input, the output handling and extra variables.
  Result<std::string> git(const Strings& arguments, git::Invocation more = {});
  /// Lets git run its filters, so that a command of the user's own writes files as their git would.
  Result<std::string> git_with_filters(const Strings& arguments, git::Invocation more);
  /// Runs a command that prints names with `-z`.
  Result<StringSet> names(const Strings& arguments);

  Result<Values> index();
  /// Returns the files of a commit as index entries. The commit "" has no files.
  Result<Values> tree(const std::string& commit);
  /// Returns all refs below `refs/`.
  Result<Values> refs();
  Result<Stashes> stashes();
  /// Returns the tracked files whose times or sizes suggest that they differ from the index.
  Result<StringSet> modified_files() {
    return names({"diff-files", "-z", "--name-only", "--ignore-submodules"});
  }
  /// Returns the files and folders that match an ignore pattern.
  Result<StringSet> ignored();

  /// Calls `visit` with each of the objects that the repository has.
  Result<> read_objects(const Strings& ids, const std::function<Result<>(const Object&)>& visit);

 private:
  const git::Runner& runner();

  git::GitFolder checkout_;
  git::Runner runner_;
  Deadline deadline_;
  std::optional<git::Config> safe_config_;
};

/// Runs a git command that needs no repository in `folder`, with all git config disabled.
Result<ProcessResult> run_plain_git(const Strings& arguments, const Path& folder,
                                    const Environment& environment, const Deadline& deadline);

}  // namespace hubward::undo::local
