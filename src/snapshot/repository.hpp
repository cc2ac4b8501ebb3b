// git on the user's checkout, with the user's settings, since they say what is ignored and what has
// changed. The hook may run outside the agent's sandbox, so git starts no program that they name.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "snapshot/peril.hpp"
#include "snapshot/snapshot.hpp"

namespace hubward::snapshot {

/// One line of git's raw diff.
struct Difference {
  std::string path;
  char status = 0;
  /// "MODE ID" on the first side; "" if that has no such file.
  std::string first;
};

using Differences = std::vector<Difference>;

/// The index, or the part of it that some pathspecs match.
class Listing {
 public:
  explicit Listing(std::string output);
  Listing(Listing&&) = default;
  Listing& operator=(Listing&&) = default;
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;
  ~Listing() = default;

  struct Line {
    std::string_view path;
    /// "MODE ID STAGE".
    std::string_view stage;
    char tag = 0;

    [[nodiscard]] bool is_assumed_unchanged() const { return tag >= 'a'; }
    [[nodiscard]] bool is_submodule() const { return stage.starts_with("160000"); }
  };

  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] Staging staging_of(std::string_view path) const;

 private:
  /// On the heap, so that the lines' views survive a move.
  std::unique_ptr<const std::string> output_;
  std::vector<Line> lines_;
};

struct Tip {
  std::string id;
  /// The top of the work tree that has the branch checked out, or "".
  std::string work_tree;
};

class Repository {
 public:
  /// Pathspecs start from `directory`. Every path that comes back starts from the top.
  static Result<Repository> open(git::GitFolder checkout, Path directory,
                                 const Environment& environment, const Deadline& deadline);

  [[nodiscard]] const git::GitFolder& checkout() const { return checkout_; }
  [[nodiscard]] const std::vector<git::ConfigEntry>& settings() const { return settings_; }
  /// How many digits an object's id has.
  [[nodiscard]] std::size_t id_length() const;
  [[nodiscard]] Repository from(Path directory) const;

  /// Returns what git printed. Of `more` it takes the input, the output's handling, and variables.
  Result<std::string> git(const Words& arguments, Command more = {}) const;
  /// For a person's own command, which writes files as their git would: through its filters.
  Result<std::string> git_with_filters(const Words& arguments, Command more) const;

  Result<Listing> index(const Words& pathspecs) const;
  /// The files that may differ from the index, by their times and sizes.
  Result<Differences> touched(const Words& pathspecs) const;
  Result<Differences> index_against(const std::string& tree, const Words& pathspecs) const;
  /// With "" for no commit.
  Result<Differences> between(const std::string& first, const std::string& second) const;
  /// What `git clean` would remove with these arguments. A folder stands for all that it holds.
  Result<Words> cleaned(Words arguments) const;
  /// The files and folders that a pattern ignores.
  Result<std::set<std::string, std::less<>>> ignored() const;

  /// "" if there is no such object.
  Result<std::string> resolve(std::string_view revision) const;
  /// The branch that it is on, or else its commit.
  Result<std::string> head() const;
  Result<std::map<std::string, Tip>> tips() const;
  Result<std::vector<Stash>> stashes() const;

 private:
  Repository(git::GitFolder checkout, Path directory, Environment environment,
             const Deadline& deadline);

  Result<std::string> start(const Words& arguments, Command command,
                            const std::vector<git::ConfigEntry>& overrides) const;
  /// Takes the whole tree if git will not have the pathspecs.
  Result<std::string> within(Words arguments, const Words& pathspecs) const;
  Result<std::string> tree_or_empty(const std::string& tree) const;

  git::GitFolder checkout_;
  Path directory_;
  Environment environment_;
  const Deadline* deadline_;
  std::vector<git::ConfigEntry> settings_;
  std::vector<git::ConfigEntry> without_filters_;
};

}  // namespace hubward::snapshot
