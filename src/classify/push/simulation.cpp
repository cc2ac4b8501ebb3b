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
Result<std::string> run_with_pathspecs(git::WorkTree tree, const Path& directory, git::Words words,
                                       const git::Words& pathspecs) {
  tree.top = directory;
  words.insert(words.begin(), "--no-literal-pathspecs");
  words.emplace_back("--");
  std::ranges::copy(pathspecs, std::back_inserter(words));
  return tree.ask(words);
}

/// A pathspec with magic is taken to cover everything.
bool covers(const Stage& stage, const Path& top, const std::string& path) {
  return std::ranges::any_of(stage.pathspecs, [&](const std::string& pathspec) {
    const std::string whole =
        (stage.directory / pathspec).lexically_normal().lexically_relative(top);
    std::string_view named = whole;
    consume_suffix(named, "/");
    return pathspec.starts_with(':') || git::is_covered(path, named) ||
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
            : TRY(tree.ask({"ls-files", "--", path})).empty();
    if (is_left_out) continue;
    const std::string id = TRY(tree.ask({"hash-object", "-w", "--stdin"}, content));
    TRY(tree.ask({"update-index", "--add", "--replace", "--cacheinfo",
                  fmt::format("100644,{},{}", trim(id), path)}));
  }
  return {};
}

}  // namespace

std::string result_of_step(std::size_t place) { return fmt::format("{0}{1}{0}", step_mark, place); }

bool is_result_of_step(std::string_view revision) { return revision.starts_with(step_mark); }

Result<Simulation> Simulation::start(const git::WorkTree& repository) {
  const Path parent = repository.environment.first_of({"TMPDIR"});
  std::unique_ptr<git::ScratchFolder> folder =
      TRY(git::ScratchFolder::create_in(parent.is_absolute() ? parent : "/tmp"));
  git::WorkTree scratch = repository;
  if (is_present(repository.common)) {
    const Path objects = folder->path() / "objects";
    TRY(create_folders(objects / "info"));
    TRY(replace_file(objects / "info/alternates", (repository.common / "objects").native()));
    scratch = scratch.with("GIT_OBJECT_DIRECTORY", objects);
  } else {
    scratch.own = scratch.common = folder->path() / "git";
    scratch = scratch.with("GIT_DIR", scratch.own);
    TRY(scratch.ask({"init", "--bare", "--template="}));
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
  const auto place =
      static_cast<std::size_t>(parse_integer(take_until(revision, step_mark.front())).value_or(-1));
  return place < results_.size() ? results_[place] + std::string(revision) : "";
}

Result<std::string> Simulation::id_of(std::string_view revision) const {
  if (revision.empty()) return "";
  return TRY(git::resolve_revisions(repository_, {substitute(revision)})).front();
}

Result<Simulation::Index*> Simulation::index_of(const git::GitFolder& checkout) {
  if (const auto known = indexes_.find(checkout.own); known != indexes_.end()) {
    return &known->second;
  }
  const Path file = folder_->path() / fmt::format("index-{}", indexes_.size());
  const Path original = checkout.own / "index";
  if (is_present(original)) {
    // git tells by the index's own time which files it has to read again.
    std::error_code error;
    std::filesystem::copy_file(original, file, error);
    if (!error) last_write_time(file, last_write_time(original, error), error);
    if (error) return fail(ErrorKind::failed, "the index cannot be copied: " + error.message());
  }
  git::WorkTree scratch = repository_.with("GIT_INDEX_FILE", file);
  if (is_present(checkout.own)) scratch = scratch.with("GIT_DIR", checkout.own);
  scratch.top = checkout.top;
  if (!is_present(scratch.top)) {
    scratch.top = folder_->path() / "no-files";
    TRY(create_folders(scratch.top));
  }
  Index index{scratch.with("GIT_WORK_TREE", scratch.top), file, original};
  return &indexes_.emplace(checkout.own, std::move(index)).first->second;
}

/// `git add` itself would start `git status` in each submodule, with that one's filters.
Result<std::string> Simulation::take(const Stage& stage, Index& index) {
  if (is_present(stage.directory)) {
    git::Words list = {"ls-files", "-z", "--full-name", "--modified"};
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
    TRY(index.scratch.ask({"update-index", "--add", "--remove", "--replace", "-z", "--stdin"},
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
                         source.empty() ? git::Words{"rm", "--cached", "-rfq", "--ignore-unmatch"}
                                        : git::Words{"reset", "--quiet", source},
                         unstage.pathspecs));
  return "";
}

Result<std::string> Simulation::take(const ReadTree& read, Index& index) const {
  const std::string from = TRY(id_of(read.from));
  const std::string to = TRY(id_of(read.to));
  if (to.empty() || from == to) return "";
  git::Words words = {"read-tree", "--no-recurse-submodules", "-i"};
  if (from.empty()) {
    words.emplace_back("--reset");
  } else {
    words.insert(words.end(), {"-m", from});
  }
  words.push_back(to);
  TRY(index.scratch.ask(words));
  if (read.updates_files) index.compared = index.original;
  return "";
}

Result<std::string> Simulation::take(const Commit& commit, Index& index) const {
  git::Words parents;
  for (const std::string& revision : commit.parents) {
    if (std::string id = TRY(id_of(revision)); !id.empty()) parents.push_back(std::move(id));
  }
  const std::string tree = commit.only_joins && !parents.empty()
                               ? parents.front() + "^{tree}"
                               : TRY(index.scratch.ask_line({"write-tree", "--missing-ok"}));
  std::string message = commit.message;
  if (commit.amends && !parents.empty()) {
    const std::string replaced = TRY(repository_.ask({"cat-file", "commit", parents.front()}));
    std::string_view rest = replaced;
    parents.clear();
    for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
      if (consume_prefix(line, "parent ")) parents.emplace_back(line);
    }
    if (message.empty()) message = rest;
  }
  git::Words words = {"commit-tree", "--no-gpg-sign", tree};
  for (const std::string& parent : parents) words.insert(words.end(), {"-p", parent + "^{commit}"});
  // With a fixed author and time, the id depends on the content alone.
  git::WorkTree fixed = repository_;
  for (const std::string_view role : {"AUTHOR", "COMMITTER"}) {
    fixed.environment.set(fmt::format("GIT_{}_NAME", role), "hubward");
    fixed.environment.set(fmt::format("GIT_{}_EMAIL", role), "hubward@localhost");
    fixed.environment.set(fmt::format("GIT_{}_DATE", role), "@4000000000 +0000");
  }
  std::erase(message, '\0');
  return fixed.ask(words, std::move(message));
}

}  // namespace hubward::push
