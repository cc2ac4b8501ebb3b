#include "undo/local/repository.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::undo::local {
namespace {

/// Consumes the complete objects at the front of what `cat-file --batch` has printed so far.
Result<> take_objects(std::string& output, const std::function<Result<>(const Object&)>& take) {
  std::string_view rest = output;
  while (contains(rest, '\n')) {
    std::string_view body = rest;
    const std::vector<std::string_view> header = split(take_until(body, '\n'), ' ');
    if (header.size() == 3) {
      const auto size = static_cast<std::size_t>(parse_integer(header[2]).value_or(0));
      if (body.size() <= size) break;
      TRY(take({header[0], header[1], body.substr(0, size)}));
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
      runner_(git::Profile::user_config, checkout_.own, environment),
      deadline_(std::move(deadline)) {
  runner_.environment.set("GIT_DIR", checkout_.own.native());
}

Repository Repository::shared() const {
  return {{.own = checkout_.common, .common = checkout_.common}, runner_.environment, deadline_};
}

Repository Repository::within(Duration allowed) const {
  Repository hurried = *this;
  hurried.deadline_ = deadline_.within(allowed);
  return hurried;
}

const git::Runner& Repository::runner() {
  // git refuses to start if the work tree that its settings name is gone.
  runner_.directory = is_present(checkout_.top) ? checkout_.top : checkout_.own;
  runner_.environment.set("GIT_WORK_TREE", runner_.directory.native());
  return runner_;
}

Result<std::string> Repository::git(const Words& arguments, git::Invocation more) {
  if (!without_programs_) {
    without_programs_ = git::disable_programs(TRY(runner().list_config({}, deadline_)).entries);
  }
  more.config = *without_programs_;
  return git_with_filters(arguments, std::move(more));
}

Result<std::string> Repository::git_with_filters(const Words& arguments, git::Invocation more) {
  more.arguments = arguments;
  Result<std::string> output = runner().run(std::move(more), deadline_);
  if (output || output.error().interrupted()) return output;
  return fail(
      Error{.cause = fmt::format("git {} failed: {}", arguments.front(), output.error().cause)});
}

Result<Names> Repository::names(const Words& arguments) {
  const std::string output = TRY(git(arguments));
  Names names;
  for (const std::string_view name : split(output, '\0')) names.emplace_hint(names.end(), name);
  return names;
}

Result<Values> Repository::index() {
  const std::string output = TRY(git({"ls-files", "-z", "--stage", "-v"}));
  const std::array empty_blobs = {blob_id("", 40), blob_id("", 64)};
  Values index;
  Words empty_files;
  for (std::string_view line : split(output, '\0')) {
    const std::string_view tag = take_until(line, ' ');
    const std::string_view stage = take_until(line, '\t');
    std::string& value = index.try_emplace(index.end(), std::string(line))->second;
    Staging staging = Staging::from(value);
    staging.stages.emplace_back(stage);
    staging.is_assumed_unchanged = is_lower(tag.at(0));
    staging.is_skipped = to_lower(tag.at(0)) == 's';
    value = staging.value();
    if (contains(stage, empty_blobs[0]) || contains(stage, empty_blobs[1])) {
      empty_files.emplace_back(line);
    }
  }
  if (empty_files.empty()) return index;

  // The listing shows a file that is only intended to be added as an empty one.
  constexpr std::size_t most_pathspecs = 100;
  Words question = {"diff-files",          "-z", "--name-only", "--diff-filter=A",
                    "--ignore-submodules", "--"};
  if (empty_files.size() <= most_pathspecs) {
    std::ranges::move(empty_files, std::back_inserter(question));
  }
  for (const std::string& path : TRY(names(question))) {
    Staging staging = Staging::from(index[path]);
    staging.is_only_intended = true;
    index[path] = staging.value();
  }
  return index;
}

Result<Values> Repository::tree(const std::string& commit) {
  Values files;
  if (commit.empty()) return files;
  const std::string output = TRY(git({"ls-tree", "-z", "-r", "--full-tree", commit}));
  for (std::string_view line : split(output, '\0')) {
    const std::vector<std::string_view> fields = split(take_until(line, '\t'), ' ');
    const Staging staging{{fmt::format("{} {} 0", fields.at(0), fields.at(2))}};
    files.emplace_hint(files.end(), line, staging.value());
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

Result<Names> Repository::ignored() {
  const std::string output =
      TRY(git({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}));
  const std::vector<std::string_view> listed = split(output, '\0');
  Names paths;
  for (std::size_t place = 0; place < listed.size(); ++place) {
    std::string_view path = listed[place];
    // git also lists a folder that is not ignored itself but contains only ignored files.
    const bool is_followed_in = place + 1 < listed.size() && listed[place + 1].starts_with(path);
    if (!(consume_suffix(path, "/") && is_followed_in)) paths.emplace(path);
  }
  return paths;
}

Result<> Repository::read_objects(const Words& ids,
                                  const std::function<Result<>(const Object&)>& take) {
  if (ids.empty()) return {};
  Result<> taken;
  const auto on_output = [&](std::string& output) {
    taken = take_objects(output, take);
    return taken.has_value();
  };
  TRY(git({"cat-file", "--batch", "--buffer"},
          {.input = terminated(ids, '\n'), .on_output = on_output, .output_limit = 1024_MiB}));
  return taken;
}

Result<ProcessResult> run_plain_git(const Words& arguments, const Path& folder,
                                    const Environment& environment, const Deadline& deadline) {
  git::Runner runner(git::Profile::isolated, folder, environment);
  runner.environment.set("GIT_CEILING_DIRECTORIES", folder.parent_path().native());
  return runner.run_unchecked({arguments}, deadline);
}

}  // namespace hubward::undo::local
