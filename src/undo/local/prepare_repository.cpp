#include <fmt/format.h>

#include "protocols/git/refs.hpp"
#include "undo/local/git_state.hpp"
#include "undo/local/restore.hpp"

namespace hubward::undo::local {
namespace {

/// The last value that the plan gives a setting, or "".
Result<std::string> planned_setting(const Plan& plan, Store& store, const std::string& key) {
  const Step* step = plan.step_for({Area::setting, key});
  const Strings values = TRY(load_record<Strings>(store, step != nullptr ? step->to : ""));
  return values.empty() ? "" : values.back();
}

Result<> create_repository(const Plan& plan, Store& store, const Environment& environment,
                           const Deadline& deadline) {
  const git::GitFolder& checkout = store.header().checkout;
  Strings command = {"init", "--quiet", "--bare", "--template="};
  if (store.header().id_length == 64) command.emplace_back("--object-format=sha256");
  if (TRY(planned_setting(plan, store, "extensions.refstorage")) == "reftable") {
    command.emplace_back("--ref-format=reftable");
  }
  // Build it under a temporary name, because half a repository would be mistaken for a whole one.
  const Path temp = checkout.git_dir.native() + ".hubward-undo";
  TRY(remove_tree(temp));
  command.push_back(temp);
  const ProcessResult result = TRY(run_plain_git(command, "/", environment, deadline));
  if (result.exit_code != 0)
    return fail(ErrorKind::failed, fmt::format("git init failed: {}", trim(result.stderr_text)));
  Repository repository({.git_dir = temp, .common_dir = temp}, environment, deadline);
  if (!checkout.top.empty()) TRY(repository.git({"config", "core.bare", "false"}));
  // What is left of the old folder goes into the new one.
  std::error_code error;
  for (const std::string& name : list_folder(checkout.git_dir).value_or(Strings())) {
    std::filesystem::rename(checkout.git_dir / name, temp / name, error);
  }
  std::filesystem::rename(temp, checkout.git_dir, error);
  if (!error) return {};
  return fail(ErrorKind::failed,
              fmt::format("cannot create {}: {}", checkout.git_dir.native(), error.message()),
              "Move away what is there.");
}

/// `git worktree add` would choose a name of its own, and wants an empty folder.
Result<> create_linked_work_tree(const git::GitFolder& checkout) {
  const auto& [top, own, common] = checkout;
  if (!is_present(common / "HEAD")) {
    return fail(ErrorKind::not_found, fmt::format("its repository, {}, is gone", common.native()),
                "Undo the command that removed that, or clone it again.");
  }
  std::error_code ignored;
  std::filesystem::create_directories(own, ignored);
  TRY(replace_file(own / "commondir", "../..\n"));
  TRY(replace_file(own / "gitdir", (top / ".git").native() + '\n'));
  if (is_present(common / "reftable")) {
    TRY(create_folders(own / "reftable"));
    TRY(replace_file(own / "reftable/tables.list", ""));
    return replace_file(own / "HEAD", "ref: refs/heads/.invalid\n");
  }
  return replace_file(own / "HEAD", "ref: refs/heads/unborn\n");
}

Result<StringSet> objects_needed_by(const Plan& plan, Store& store) {
  StringSet ids;
  for (const auto& [key, step] : plan.steps) {
    if (is_optional_ref(key)) continue;
    if (key.area == Area::index) {
      const IndexEntry entry = IndexEntry::from(step.to);
      // A partial clone has never had these.
      if (entry.skip_worktree || entry.intent_to_add) continue;
      for (std::string& id : entry.blobs()) ids.insert(std::move(id));
    } else if (key.area == Area::stashes) {
      for (Stash& stash : TRY(load_record<Stashes>(store, step.to)))
        ids.insert(std::move(stash.id));
    } else if (key.area == Area::git_file && !step.to.empty() && lists_commits(key.name)) {
      const std::string lines = TRY(store.blobs().get(File::from(step.to).id)).bytes;
      for (const std::string_view id : split(lines, '\n')) ids.emplace(id);
    } else if (!has_file_values(key.area)) {
      ids.insert(step.to);
    }
  }
  std::erase_if(ids, std::not_fn(git::is_object_id));
  return ids;
}

}  // namespace

Result<> prepare_repository(const Plan& plan, Store& store, Repository& repository,
                            Contents& contents, const Environment& environment,
                            const Deadline& deadline) {
  const git::GitFolder& checkout = repository.checkout();
  const bool creates = !repository.exists() && plan.step_for(head_key()) != nullptr;
  const bool was_absent = !is_present(checkout.git_dir);
  const bool had_top = is_present(checkout.top);
  if (creates) {
    TRY(checkout.git_dir == checkout.common_dir
            ? create_repository(plan, store, environment, deadline)
            : create_linked_work_tree(checkout));
    // Without these, git would miss the commits beyond a shallow clone's end.
    Plan auxiliary;
    std::ranges::copy_if(plan.steps, std::inserter(auxiliary.steps, auxiliary.steps.end()),
                         [](const auto& each) { return is_auxiliary(each.first); });
    TRY(restore_files(auxiliary, Area::git_file, checkout.git_dir, contents));
  }
  for (const auto& [key, step] : plan.steps) {
    if (key.area == Area::operation_ref && git::is_object_id(step.to))
      TRY(contents.ensure_objects({step.to}));
  }
  if (TRY(contents.ensure_objects(TRY(objects_needed_by(plan, store))))) return {};

  // A submodule's repository has to stay, because no git command would recreate it.
  const bool is_rolled_back = creates && was_absent && checkout.git_dir == checkout.top / ".git";
  if (is_rolled_back) TRY(remove_tree(checkout.git_dir));
  std::error_code not_empty;
  if (!had_top) std::filesystem::remove(checkout.top, not_empty);
  const std::string url = TRY(planned_setting(plan, store, "remote.origin.url"));
  const std::string fetch =
      url.empty() ? "fetch --all"
                  : fmt::format("fetch {} '+refs/heads/*:refs/remotes/origin/*'", url);
  return fail(
      ErrorKind::failed,
      fmt::format("{} lacks commits or files that were pushed and therefore not saved",
                  root_of(checkout).native()),
      is_rolled_back
          ? fmt::format(
                "Clone it there again, or run `git init && git {}` there. Then repeat the undo.",
                fetch)
          : fmt::format("Run `git --git-dir={} {}`, and repeat the undo.",
                        checkout.common_dir.native(), fetch));
}

}  // namespace hubward::undo::local
