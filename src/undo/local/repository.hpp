// Runs git on the user's checkout with the user's config, which says what is ignored. The hook may
// run outside the agent's sandbox, so git may not start any program that the config names.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocols/git/runner.hpp"
#include "undo/local/entry.hpp"

namespace hubward::undo::local {

using Names = std::set<std::string, std::less<>>;

/// Appends the separator to each item, which is how git reads a list from its input.
std::string terminated(const auto& words, char separator) {
  std::string text;
  for (const std::string_view word : words) text.append(word) += separator;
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
  [[nodiscard]] bool exists() const { return is_present(checkout_.own / "HEAD"); }
  /// Returns the repository that all work trees share, which outlives a linked work tree.
  [[nodiscard]] Repository shared() const;
  [[nodiscard]] Repository within(Duration allowed) const;

  /// Returns git's output. `more` supplies the input, the output handling and extra variables.
  Result<std::string> git(const Words& arguments, git::Invocation more = {});
  /// Lets git run its filters, so that a command of the user's own writes files as their git would.
  Result<std::string> git_with_filters(const Words& arguments, git::Invocation more);
  /// Runs a command that prints names with `-z`.
  Result<Names> names(const Words& arguments);

  Result<Values> index();
  /// Returns the files of a commit as index entries. The commit "" has no files.
  Result<Values> tree(const std::string& commit);
  /// Returns all refs below `refs/`.
  Result<Values> refs();
  Result<Stashes> stashes();
  /// Returns the tracked files whose times or sizes suggest that they differ from the index.
  Result<Names> touched() {
    return names({"diff-files", "-z", "--name-only", "--ignore-submodules"});
  }
  /// Returns the files and folders that match an ignore pattern.
  Result<Names> ignored();

  /// Calls `visit` with each of the objects that the repository has.
  Result<> read_objects(const Words& ids, const std::function<Result<>(const Object&)>& take);

 private:
  const git::Runner& runner();

  git::GitFolder checkout_;
  git::Runner runner_;
  Deadline deadline_;
  std::optional<git::Config> without_programs_;
};

/// Runs a git command that needs no repository in `folder`, with all git config disabled.
Result<ProcessResult> run_plain_git(const Words& arguments, const Path& folder,
                                    const Environment& environment, const Deadline& deadline);

}  // namespace hubward::undo::local
