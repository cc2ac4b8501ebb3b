#include "undo/local/repository.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace hubward::undo::local {
namespace {

/// Consumes the complete objects at the front of what `cat-file --batch` has printed so far.
Result<> consume_objects(std::string& output, const std::function<Result<>(const Object&)>& visit) {
  std::string_view rest = output;
  while (contains(rest, '\n')) {
    std::string_view body = rest;
    const std::vector<std::string_view> header = split(take_until(body, '\n'), ' ');
    if (header.size() == 3) {
      const auto size = static_cast<std::size_t>(parse_integer(header[2]).value_or(0));
      if (body.size() <= size) break;
      TRY(visit({header[0], header[1], body.substr(0, size)}));
      body.remove_prefix(size + 1);
    }
    rest = body;
  }
  output.erase(0, output.size() - rest.size());
  return {};
}

}  // namespace

Repository::Repository(git::GitFolder checkout, const Environment& environment, Deadline deadline)
    : checkout_(std::move(checkout)),
      runner_(git::Profile::user_config, checkout_.git_dir, environment),
      deadline_(std::move(deadline)) {
  runner_.environment.set("GIT_DIR", checkout_.git_dir.native());
}

Repository Repository::shared() const {
  return {{.git_dir = checkout_.common_dir, .common_dir = checkout_.common_dir},
          runner_.environment,
          deadline_};
}

Repository Repository::with_timeout(Duration allowed) const {
  Repository limited = *this;
  limited.deadline_ = deadline_.capped_at(allowed);
  return limited;
}

const git::Runner& Repository::runner() {
  // git refuses to start if the work tree that its settings name is gone.
  runner_.directory = is_present(checkout_.top) ? checkout_.top : checkout_.git_dir;
  runner_.environment.set("GIT_WORK_TREE", runner_.directory.native());
  return runner_;
}

Result<std::string> Repository::git(const Strings& arguments, git::Invocation more) {
  if (!safe_config_) {
    safe_config_ = git::disable_programs(TRY(runner().list_config({}, deadline_)).entries);
  }
  more.config = *safe_config_;
  return git_with_filters(arguments, std::move(more));
}

Result<std::string> Repository::git_with_filters(const Strings& arguments, git::Invocation more) {
  more.arguments = arguments;
  Result<std::string> output = runner().run(std::move(more), deadline_);
  if (output || output.error().interrupted()) return output;
  return fail(
      Error{.cause = fmt::format("git {} failed: {}", arguments.front(), output.error().cause)});
}

Result<StringSet> Repository::names(const Strings& arguments) {
  const std::string output = TRY(git(arguments));
  StringSet names;
  for (const std::string_view name : split(output, '\0')) names.emplace_hint(names.end(), name);
  return names;
}

Result<Values> Repository::index() {
  const std::string output = TRY(git({"ls-files", "-z", "--stage", "-v"}));
  const std::array empty_blobs = {blob_id("", 40), blob_id("", 64)};
  Values index;
  Strings empty_files;
  for (std::string_view line : split(output, '\0')) {
    const std::string_view tag = take_until(line, ' ');
    const std::string_view stage = take_until(line, '\t');
    std::string& value = index.try_emplace(index.end(), std::string(line))->second;
    IndexEntry entry = IndexEntry::from(value);
    entry.stages.emplace_back(stage);
    entry.is_assumed_unchanged = is_lower(tag.at(0));
    entry.skip_worktree = to_lower(tag.at(0)) == 's';
    value = entry.value();
    if (contains(stage, empty_blobs[0]) || contains(stage, empty_blobs[1])) {
      empty_files.emplace_back(line);
    }
  }
  if (empty_files.empty()) return index;

  // The listing shows a file that is only intended to be added as an empty one.
  constexpr std::size_t max_pathspecs = 100;
  Strings command = {"diff-files",          "-z", "--name-only", "--diff-filter=A",
                     "--ignore-submodules", "--"};
  if (empty_files.size() <= max_pathspecs) {
    std::ranges::move(empty_files, std::back_inserter(command));
  }
  for (const std::string& path : TRY(names(command))) {
    IndexEntry entry = IndexEntry::from(index[path]);
    entry.intent_to_add = true;
    index[path] = entry.value();
  }
  return index;
}

Result<Values> Repository::tree(const std::string& commit) {
  Values files;
  if (commit.empty()) return files;
  const std::string output = TRY(git({"ls-tree", "-z", "-r", "--full-tree", commit}));
  for (std::string_view line : split(output, '\0')) {
    const std::vector<std::string_view> fields = split(take_until(line, '\t'), ' ');
    const IndexEntry entry{{fmt::format("{} {} 0", fields.at(0), fields.at(2))}};
    files.emplace_hint(files.end(), line, entry.value());
  }
  return files;
}

Result<Values> Repository::refs() {
  const std::string output =
      TRY(git({"for-each-ref", "--format=%(refname) %(objectname) %(symref)"}));
  Values refs;
  for (std::string_view line : split(output, '\n')) {
    const std::string_view name = take_until(line, ' ');
    const std::string_view id = take_until(line, ' ');
    refs.emplace_hint(refs.end(), name,
                      line.empty() ? std::string(id) : std::string(symbolic_prefix).append(line));
  }
  return refs;
}

Result<Stashes> Repository::stashes() {
  const std::string output = TRY(git({"log", "-g", "-z", "--date=raw", "--format=%H %gd %gs",
                                      "--ignore-missing", "refs/stash", "--"}));
  Stashes stashes;
  for (std::string_view line : split(output, '\0')) {
    Stash& stash = stashes.emplace_back();
    stash.id = take_until(line, ' ');
    take_until(line, '{');
    stash.date = take_until(line, '}');
    stash.message = trim(line);
  }
  return stashes;
}

Result<StringSet> Repository::ignored() {
  const std::string output =
      TRY(git({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}));
  const std::vector<std::string_view> listed = split(output, '\0');
  StringSet paths;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    std::string_view path = listed[i];
    // git also lists a folder that is not ignored itself but contains only ignored files.
    const bool has_listed_child = i + 1 < listed.size() && listed[i + 1].starts_with(path);
    if (!(consume_suffix(path, "/") && has_listed_child)) paths.emplace(path);
  }
  return paths;
}

Result<> Repository::read_objects(const Strings& ids,
                                  const std::function<Result<>(const Object&)>& visit) {
  if (ids.empty()) return {};
  Result<> visited;
  const auto on_output = [&](std::string& output) {
    visited = consume_objects(output, visit);
    return visited.has_value();
  };
  TRY(git({"cat-file", "--batch", "--buffer"},
          {.input = join_terminated(ids, '\n'), .on_output = on_output, .output_limit = 1024_MiB}));
  return visited;
}

Result<ProcessResult> run_plain_git(const Strings& arguments, const Path& folder,
                                    const Environment& environment, const Deadline& deadline) {
  git::Runner runner(git::Profile::isolated, folder, environment);
  runner.environment.set("GIT_CEILING_DIRECTORIES", folder.parent_path().native());
  return runner.run_unchecked({arguments}, deadline);
}

}  // namespace hubward::undo::local
