#include "snapshot/repository.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "git/variables.hpp"

namespace hubward::snapshot {
namespace {

Differences differences_in(std::string_view output) {
  Differences differences;
  while (!output.empty()) {
    const std::vector<std::string_view> fields = split(take_until(output, '\0'), ' ');
    const std::string_view path = take_until(output, '\0');
    if (fields.size() != 5) continue;
    differences.push_back(
        {std::string(path), fields[4].front(),
         fields[0] == ":000000" ? "" : fmt::format("{} {}", fields[0].substr(1), fields[2])});
  }
  return differences;
}

/// git puts a name with unusual bytes in quotes, with C's escapes.
std::string unquoted_name(std::string_view text) {
  if (!consume_prefix(text, "\"")) return std::string(text);
  consume_suffix(text, "\"");
  std::string name;
  while (contains(text, '\\')) {
    name += take_until(text, '\\');
    if (text.size() >= 3 && is_digit(text.front())) {
      name += static_cast<char>(((text[0] - '0') * 64) + ((text[1] - '0') * 8) + (text[2] - '0'));
      text.remove_prefix(3);
    } else if (!text.empty()) {
      const std::size_t letter = std::string_view("abtnvfr").find(text.front());
      name += letter == std::string_view::npos ? text.front() : static_cast<char>('\a' + letter);
      text.remove_prefix(1);
    }
  }
  return name.append(text);
}

}  // namespace

Listing::Listing(std::string output)
    : output_(std::make_unique<const std::string>(std::move(output))) {
  for (std::string_view rest = *output_; !rest.empty();) {
    std::string_view line = take_until(rest, '\0');
    const std::string_view tag = take_until(line, ' ');
    const std::string_view stage = take_until(line, '\t');
    if (!tag.empty()) lines_.push_back({line, stage, tag.front()});
  }
}

Staging Listing::staging_of(std::string_view path) const {
  Staging staging;
  for (const Line& line : std::ranges::equal_range(lines_, path, {}, &Line::path)) {
    staging.stages.emplace_back(line.stage);
    staging.is_assumed_unchanged = line.is_assumed_unchanged();
    staging.is_skipped = to_lower(line.tag) == 's';
  }
  return staging;
}

Repository::Repository(git::GitFolder checkout, Path directory, Environment environment,
                       const Deadline& deadline)
    : checkout_(std::move(checkout)),
      directory_(std::move(directory)),
      environment_(std::move(environment)),
      deadline_(&deadline) {
  environment_.set("GIT_DIR", checkout_.own.native());
  if (!checkout_.top.empty()) environment_.set("GIT_WORK_TREE", checkout_.top.native());
  environment_.set("GIT_ALLOW_PROTOCOL", "");
  environment_.set("GIT_OPTIONAL_LOCKS", "0");
  environment_.set("LC_ALL", "C");
}

Result<Repository> Repository::open(git::GitFolder checkout, Path directory,
                                    const Environment& environment, const Deadline& deadline) {
  Repository repository(
      std::move(checkout), std::move(directory),
      environment.for_child({"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM",
                             "GIT_CONFIG_NOSYSTEM", "TMPDIR"}),
      deadline);
  const std::string listed = TRY(repository.git({"config", "--list", "-z"}));
  for (std::string_view entry : split(listed, '\0')) {
    const bool has_value = contains(entry, '\n');
    const std::string key(take_until(entry, '\n'));
    if (key.starts_with("filter.")) {
      repository.without_filters_.push_back({key, key.ends_with(".required") ? "false" : ""});
    }
    repository.settings_.push_back({key, has_value ? std::string(entry) : "true"});
  }
  return repository;
}

std::size_t Repository::id_length() const {
  const git::ConfigEntry sha256{"extensions.objectformat", "sha256"};
  return std::ranges::count(settings_, sha256) > 0 ? 64 : 40;
}

Repository Repository::from(Path directory) const {
  Repository moved = *this;
  moved.directory_ = std::move(directory);
  return moved;
}

Result<std::string> Repository::start(const Words& arguments, Command command,
                                      const std::vector<git::ConfigEntry>& overrides) const {
  std::vector<git::ConfigEntry> settings = {{"core.hooksPath", "/dev/null"},
                                            {"core.fsmonitor", "false"},
                                            {"hook.post-index-change.enabled", "false"},
                                            {"hook.reference-transaction.enabled", "false"},
                                            {"core.quotePath", "true"},
                                            {"log.showSignature", "false"}};
  std::ranges::copy(overrides, std::back_inserter(settings));
  command.environment = git::environment_with(environment_, command.environment, settings);
  command.argv = {"git"};
  std::ranges::copy(arguments, std::back_inserter(command.argv));
  command.directory = directory_;
  Finished finished = TRY(run(command, *deadline_));
  if (finished.exit_code == 0) return std::move(finished.output);
  return fail(Error{.cause = fmt::format("git {} failed: {}", arguments.front(),
                                         abridged(trim(finished.diagnostics), 200))});
}

Result<std::string> Repository::git(const Words& arguments, Command more) const {
  return start(arguments, std::move(more), without_filters_);
}

Result<std::string> Repository::git_with_filters(const Words& arguments, Command more) const {
  return start(arguments, std::move(more), {});
}

Result<std::string> Repository::within(Words arguments, const Words& pathspecs) const {
  arguments.emplace_back("--");
  Words narrowed = arguments;
  std::ranges::copy(pathspecs, std::back_inserter(narrowed));
  if (!pathspecs.empty()) {
    if (Result<std::string> output = git(narrowed); output || output.error().interrupted()) {
      return output;
    }
  }
  arguments.emplace_back(whole_tree);
  return git(arguments);
}

Result<Listing> Repository::index(const Words& pathspecs) const {
  return Listing(TRY(within({"ls-files", "-z", "--stage", "-v", "--full-name"}, pathspecs)));
}

Result<Differences> Repository::touched(const Words& pathspecs) const {
  return differences_in(TRY(within({"diff-files", "-z", "--ignore-submodules"}, pathspecs)));
}

Result<std::string> Repository::tree_or_empty(const std::string& tree) const {
  if (!tree.empty()) return tree;
  return std::string(trim(TRY(git({"hash-object", "-t", "tree", "--stdin"}))));
}

Result<Differences> Repository::index_against(const std::string& tree,
                                              const Words& pathspecs) const {
  const std::string other = TRY(tree_or_empty(tree));
  return differences_in(TRY(within({"diff-index", "-z", "--cached", other}, pathspecs)));
}

Result<Differences> Repository::between(const std::string& first, const std::string& second) const {
  const std::string one = TRY(tree_or_empty(first));
  const std::string other = TRY(tree_or_empty(second));
  return differences_in(TRY(git({"diff-tree", "-z", "-r", one, other})));
}

Result<Words> Repository::cleaned(Words arguments) const {
  arguments.insert(arguments.begin(), {"clean", "--dry-run"});
  const std::string output = TRY(git(arguments));
  Words paths;
  for (std::string_view line : split(output, '\n')) {
    if (!consume_prefix(line, "Would remove ")) continue;
    std::string path =
        (directory_ / unquoted_name(line)).lexically_normal().lexically_relative(checkout_.top);
    if (path.ends_with('/')) path.pop_back();
    paths.push_back(std::move(path));
  }
  return paths;
}

Result<std::set<std::string, std::less<>>> Repository::ignored() const {
  const std::string output = TRY(within({"ls-files", "-z", "--others", "--ignored",
                                         "--exclude-standard", "--directory", "--full-name"},
                                        {}));
  const std::vector<std::string_view> listed = split(output, '\0');
  std::set<std::string, std::less<>> paths;
  for (std::size_t place = 0; place < listed.size(); ++place) {
    std::string_view path = listed[place];
    // A folder is also listed if it merely holds nothing else.
    const bool is_followed_in = place + 1 < listed.size() && listed[place + 1].starts_with(path);
    if (!(consume_suffix(path, "/") && is_followed_in)) paths.emplace(path);
  }
  return paths;
}

Result<std::string> Repository::resolve(std::string_view revision) const {
  // A whole id would be taken on trust.
  const std::string name =
      fmt::format("{}{}", revision,
                  revision.size() == id_length() && is_made_of(revision, "") ? "^{object}" : "");
  const Result<std::string> found =
      git({"rev-parse", "--verify", "--quiet", "--end-of-options", name});
  if (!found && found.error().interrupted()) return fail(found.error());
  return std::string(trim(found.value_or("")));
}

Result<std::string> Repository::head() const {
  const Result<std::string> branch = git({"symbolic-ref", "--quiet", "HEAD"});
  return branch ? std::string(trim(*branch)) : resolve("HEAD");
}

Result<std::map<std::string, Tip>> Repository::tips() const {
  const std::string output =
      TRY(git({"for-each-ref", "--format=%(refname) %(objectname) %(worktreepath)"}));
  std::map<std::string, Tip> tips;
  for (std::string_view line : split(output, '\n')) {
    Tip& tip = tips[std::string(take_until(line, ' '))];
    tip.id = take_until(line, ' ');
    tip.work_tree = line;
  }
  return tips;
}

Result<std::vector<Stash>> Repository::stashes() const {
  std::vector<Stash> stashes;
  if (TRY(resolve("refs/stash")).empty()) return stashes;
  const std::string output =
      TRY(git({"log", "-g", "-z", "--date=raw", "--format=%H %gd %gs", "refs/stash", "--"}));
  for (std::string_view line : split(output, '\0')) {
    Stash& stash = stashes.emplace_back();
    stash.id = take_until(line, ' ');
    take_until(line, '{');
    stash.date = take_until(line, '}');
    stash.message = trim(line);
  }
  return stashes;
}

}  // namespace hubward::snapshot
