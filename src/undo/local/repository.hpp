// git on the user's checkout, with the user's settings, since they say what is ignored. The hook
// may run outside the agent's sandbox, so git starts no program that they name.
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

/// Each word with the separator after it, as git reads a list from its input.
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

/// Nothing is started before the first question.
class Repository {
 public:
  Repository(git::GitFolder checkout, const Environment& environment, Deadline deadline);

  [[nodiscard]] const git::GitFolder& checkout() const { return checkout_; }
  [[nodiscard]] bool exists() const { return is_present(checkout_.own / "HEAD"); }
  /// What all work trees share. It outlasts a linked one.
  [[nodiscard]] Repository shared() const;
  [[nodiscard]] Repository within(Duration allowed) const;

  /// Returns what git printed. Of `more` it takes the input, the output's handling, and variables.
  Result<std::string> git(const Words& arguments, git::Invocation more = {});
  /// For a person's own command, which writes files as their git would: through its filters.
  Result<std::string> git_with_filters(const Words& arguments, git::Invocation more);
  /// For a command that prints names with `-z`.
  Result<Names> names(const Words& arguments);

  Result<Values> index();
  /// The files of a commit, as the index would have them. "" has none.
  Result<Values> tree(const std::string& commit);
  /// All below `refs/`.
  Result<Values> refs();
  Result<Stashes> stashes();
  /// The tracked files that may differ from the index, by their times and sizes.
  Result<Names> touched() {
    return names({"diff-files", "-z", "--name-only", "--ignore-submodules"});
  }
  /// The files and folders that a pattern ignores.
  Result<Names> ignored();

  /// Calls `take` with each of the objects that the repository has.
  Result<> read_objects(const Words& ids, const std::function<Result<>(const Object&)>& take);

 private:
  const git::Runner& runner();

  git::GitFolder checkout_;
  git::Runner runner_;
  Deadline deadline_;
  std::optional<git::Config> without_programs_;
};

/// Runs a command of git's that needs no repository, in `folder` and with nobody's settings.
Result<ProcessResult> run_plain_git(const Words& arguments, const Path& folder,
                                    const Environment& environment, const Deadline& deadline);

}  // namespace hubward::undo::local
