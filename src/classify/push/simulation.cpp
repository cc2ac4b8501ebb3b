#include "classify/push/simulation.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.hpp"
#include "protocols/git/changes.hpp"
#include "protocols/git/objects.hpp"

namespace hubward::push {
namespace {

/// No revision of git's holds a control character.
constexpr std::string_view step_mark = "\x01";

/// Runs a command that takes pathspecs as they were typed in `directory`.
Result<std::string> run_with_pathspecs(git::WorkTree tree, const Path& directory, git::Strings args,
                                       const git::Strings& pathspecs) {
  tree.top = directory;
  args.insert(args.begin(), "--no-literal-pathspecs");
  args.emplace_back("--");
  std::ranges::copy(pathspecs, std::back_inserter(args));
  return tree.run(args);
}

/// A pathspec with magic is taken to cover everything.
bool covers(const Stage& stage, const Path& top, const std::string& path) {
  return std::ranges::any_of(stage.pathspecs, [&](const std::string& pathspec) {
    const std::string whole =
        (stage.directory / pathspec).lexically_normal().lexically_relative(top);
    std::string_view named = whole;
    consume_suffix(named, "/");
    return pathspec.starts_with(':') || git::is_at_or_below(path, named) ||
           fnmatch(whole.c_str(), path.c_str(), 0) == 0;
  });
}

Result<> stage_written_files(const Stage& stage, const git::WorkTree& tree) {
  for (const auto& [path, content] : stage.written) {
    if (!covers(stage, tree.top, path)) continue;
    const bool is_left_out =
        stage.adds_untracked
            ? !stage.adds_ignored &&
                  run_with_pathspecs(tree, tree.top, {"check-ignore", "-q"}, {"./" + path})
            : TRY(tree.run({"ls-files", "--", path})).empty();
    if (is_left_out) continue;
    const std::string id = TRY(tree.run({"hash-object", "-w", "--stdin"}, content));
    TRY(tree.run({"update-index", "--add", "--replace", "--cacheinfo",
                  fmt::format("100644,{},{}", trim(id), path)}));
  }
  return {};
}

}  // namespace

std::string result_of_step(std::size_t position) {
  return fmt::format("{0}{1}{0}", step_mark, position);
}

bool is_result_of_step(std::string_view revision) { return revision.starts_with(step_mark); }

Result<Simulation> Simulation::start(const git::WorkTree& repository) {
  const Path parent = repository.environment.first_of({"TMPDIR"});
  std::unique_ptr<git::ScratchFolder> folder =
      TRY(git::ScratchFolder::create_in(parent.is_absolute() ? parent : "/tmp"));
  git::WorkTree scratch = repository;
  if (is_present(repository.common_dir)) {
    const Path objects = folder->path() / "objects";
    TRY(create_folders(objects / "info"));
    TRY(replace_file(objects / "info/alternates", (repository.common_dir / "objects").native()));
    scratch = scratch.with("GIT_OBJECT_DIRECTORY", objects);
  } else {
    scratch.git_dir = scratch.common_dir = folder->path() / "git";
    scratch = scratch.with("GIT_DIR", scratch.git_dir);
    TRY(scratch.run({"init", "--bare", "--template="}));
  }
  scratch.config =
      git::disable_programs(TRY(scratch.runner().list_config({}, scratch.deadline)).entries);
  scratch.config.insert(scratch.config.end(), {{"core.compression", "0"},
                                               {"core.looseCompression", "0"},
                                               {"core.fsync", "none"},
                                               {"core.safecrlf", "false"}});
  return Simulation(std::move(folder), std::move(scratch));
}

Result<> Simulation::advance(std::span<const Step> steps) {
  while (results_.size() < steps.size()) {
    const Step& step = steps[results_.size()];
    Index* index = TRY(index_of(step.checkout));
    const auto take_work = [&](const auto& work) { return take(work, *index); };
    results_.emplace_back(trim(TRY(std::visit(take_work, step.work))));
  }
  return {};
}

std::string Simulation::substitute(std::string_view revision) const {
  if (!consume_prefix(revision, step_mark)) return std::string(revision);
  const auto position =
      static_cast<std::size_t>(parse_integer(take_until(revision, step_mark.front())).value_or(-1));
  return position < results_.size() ? results_[position] + std::string(revision) : "";
}

Result<std::string> Simulation::id_of(std::string_view revision) const {
  if (revision.empty()) return "";
  return TRY(git::resolve_revisions(repository_, {substitute(revision)})).front();
}

Result<Simulation::Index*> Simulation::index_of(const git::GitFolder& checkout) {
  if (const auto known = indexes_.find(checkout.git_dir); known != indexes_.end()) {
    return &known->second;
  }
  const Path file = folder_->path() / fmt::format("index-{}", indexes_.size());
  const Path original = checkout.git_dir / "index";
  if (is_present(original)) {
    // git tells by the index's own time which files it has to read again.
    std::error_code error;
    std::filesystem::copy_file(original, file, error);
    if (!error) last_write_time(file, last_write_time(original, error), error);
    if (error) return fail(ErrorKind::failed, "the index cannot be copied: " + error.message());
  }
  git::WorkTree scratch = repository_.with("GIT_INDEX_FILE", file);
  if (is_present(checkout.git_dir)) scratch = scratch.with("GIT_DIR", checkout.git_dir);
  scratch.top = checkout.top;
  if (!is_present(scratch.top)) {
    scratch.top = folder_->path() / "no-files";
    TRY(create_folders(scratch.top));
  }
  Index index{scratch.with("GIT_WORK_TREE", scratch.top), file, original};
  return &indexes_.emplace(checkout.git_dir, std::move(index)).first->second;
}

/// `git add` itself would start `git status` in each submodule, with that one's filters.
Result<std::string> Simulation::take(const Stage& stage, Index& index) {
  if (is_present(stage.directory)) {
    git::Strings list = {"ls-files", "-z", "--full-name", "--modified"};
    if (stage.adds_untracked) list.emplace_back("--others");
    if (!stage.adds_ignored) list.emplace_back("--exclude-standard");
    const std::string listing =
        TRY(run_with_pathspecs(index.scratch.with("GIT_INDEX_FILE", index.compared),
                               stage.directory, list, stage.pathspecs));
    std::string paths;
    for (const std::string_view path : split(listing, '\0')) {
      // A folder is a repository of its own, of which no content is committed.
      if (!path.ends_with('/')) paths.append(path) += '\0';
    }
    TRY(index.scratch.run({"update-index", "--add", "--remove", "--replace", "-z", "--stdin"},
                          std::move(paths)));
  }
  TRY(stage_written_files(stage, index.scratch));
  return "";
}

Result<std::string> Simulation::take(const Unstage& unstage, Index& index) const {
  const std::string source = TRY(id_of(unstage.source));
  // With no paths, `git reset` would move the real branch.
  if (unstage.pathspecs.empty() || !is_present(unstage.directory)) return "";
  TRY(run_with_pathspecs(index.scratch, unstage.directory,
                         source.empty() ? git::Strings{"rm", "--cached", "-rfq", "--ignore-unmatch"}
                                        : git::Strings{"reset", "--quiet", source},
                         unstage.pathspecs));
  return "";
}

Result<std::string> Simulation::take(const ReadTree& read, Index& index) const {
  const std::string from = TRY(id_of(read.from));
  const std::string to = TRY(id_of(read.to));
  if (to.empty() || from == to) return "";
  git::Strings args = {"read-tree", "--no-recurse-submodules", "-i"};
  if (from.empty()) {
    args.emplace_back("--reset");
  } else {
    args.insert(args.end(), {"-m", from});
  }
  args.push_back(to);
  TRY(index.scratch.run(args));
  if (read.updates_files) index.compared = index.original;
  return "";
}

Result<std::string> Simulation::take(const Commit& commit, Index& index) const {
  git::Strings parents;
  for (const std::string& revision : commit.parents) {
    if (std::string id = TRY(id_of(revision)); !id.empty()) parents.push_back(std::move(id));
  }
  const std::string tree = commit.only_merges && !parents.empty()
                               ? parents.front() + "^{tree}"
                               : TRY(index.scratch.run_line({"write-tree", "--missing-ok"}));
  std::string message = commit.message;
  if (commit.amends && !parents.empty()) {
    const std::string replaced = TRY(repository_.run({"cat-file", "commit", parents.front()}));
    std::string_view rest = replaced;
    parents.clear();
    for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
      if (consume_prefix(line, "parent ")) parents.emplace_back(line);
    }
    if (message.empty()) message = rest;
  }
  git::Strings args = {"commit-tree", "--no-gpg-sign", tree};
  for (const std::string& parent : parents) args.insert(args.end(), {"-p", parent + "^{commit}"});
  // With a fixed author and time, the id depends on the content alone.
  git::WorkTree fixed = repository_;
  for (const std::string_view role : {"AUTHOR", "COMMITTER"}) {
    fixed.environment.set(fmt::format("GIT_{}_NAME", role), "hubward");
    fixed.environment.set(fmt::format("GIT_{}_EMAIL", role), "hubward@localhost");
    fixed.environment.set(fmt::format("GIT_{}_DATE", role), "@4000000000 +0000");
  }
  std::erase(message, '\0');
  return fixed.run(args, std::move(message));
}

}  // namespace hubward::push
