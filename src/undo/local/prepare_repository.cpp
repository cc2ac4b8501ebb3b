#include <fmt/format.h>

#include "protocols/git/refs.hpp"
#include "undo/local/git_state.hpp"
#include "undo/local/restore.hpp"

namespace hubward::undo::local {
namespace {

/// The last value that the plan gives a setting, or "".
Result<std::string> planned_setting(const Plan& plan, Store& store, const std::string& key) {
  const Step* step = plan.step_for({Area::setting, key});
  const Words values = TRY(record_in<Words>(store, step != nullptr ? step->to : ""));
  return values.empty() ? "" : values.back();
}

Result<> create_repository(const Plan& plan, Store& store, const Environment& environment,
                           const Deadline& deadline) {
  const git::GitFolder& checkout = store.header().checkout;
  Words command = {"init", "--quiet", "--bare", "--template="};
  if (store.header().id_length == 64) command.emplace_back("--object-format=sha256");
  if (TRY(planned_setting(plan, store, "extensions.refstorage")) == "reftable") {
    command.emplace_back("--ref-format=reftable");
  }
  // Build it under a temporary name, because half a repository would be mistaken for a whole one.
  const Path draft = checkout.own.native() + ".hubward-undo";
  TRY(remove_tree(draft));
  command.push_back(draft);
  const ProcessResult made = TRY(run_plain_git(command, "/", environment, deadline));
  if (made.exit_code != 0)
    return fail(ErrorKind::failed, fmt::format("git init failed: {}", trim(made.diagnostics)));
  Repository repository({.own = draft, .common = draft}, environment, deadline);
  if (!checkout.top.empty()) TRY(repository.git({"config", "core.bare", "false"}));
  // What is left of the old folder goes into the new one.
  std::error_code error;
  for (const std::string& name : list_folder(checkout.own).value_or(Words())) {
    std::filesystem::rename(checkout.own / name, draft / name, error);
  }
  std::filesystem::rename(draft, checkout.own, error);
  if (!error) return {};
  return fail(ErrorKind::failed,
              fmt::format("cannot create {}: {}", checkout.own.native(), error.message()),
              "Move away what is there.");
}

/// `git worktree add` would choose a name of its own, and wants an empty folder.
Result<> create_linked_work_tree(const git::GitFolder& checkout) {
  const auto& [top, own, common] = checkout;
  if (!is_present(common / "HEAD")) {
    return fail(ErrorKind::not_found, fmt::format("its repository, {}, is gone", common.native()),
                "Undo the command that removed that, or clone it again.");
  }
  std::error_code seen_below;
  std::filesystem::create_directories(own, seen_below);
  TRY(replace_file(own / "commondir", "../..\n"));
  TRY(replace_file(own / "gitdir", (top / ".git").native() + '\n'));
  if (is_present(common / "reftable")) {
    TRY(create_folders(own / "reftable"));
    TRY(replace_file(own / "reftable/tables.list", ""));
    return replace_file(own / "HEAD", "ref: refs/heads/.invalid\n");
  }
  return replace_file(own / "HEAD", "ref: refs/heads/unborn\n");
}

Result<Names> objects_needed_by(const Plan& plan, Store& store) {
  Names ids;
  for (const auto& [key, step] : plan.steps) {
    if (is_optional_ref(key)) continue;
    if (key.area == Area::index) {
      const Staging staging = Staging::from(step.to);
      // A partial clone has never had these.
      if (staging.is_skipped || staging.is_only_intended) continue;
      for (std::string& id : staging.blobs()) ids.insert(std::move(id));
    } else if (key.area == Area::stashes) {
      for (Stash& stash : TRY(record_in<Stashes>(store, step.to))) ids.insert(std::move(stash.id));
    } else if (key.area == Area::git_file && !step.to.empty() && names_commits(key.name)) {
      const std::string lines = TRY(store.blobs().get(File::from(step.to).id)).bytes;
      for (const std::string_view id : split(lines, '\n')) ids.emplace(id);
    } else if (!holds_files(key.area)) {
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
  const bool was_absent = !is_present(checkout.own);
  const bool had_top = is_present(checkout.top);
  if (creates) {
    TRY(checkout.own == checkout.common ? create_repository(plan, store, environment, deadline)
                                        : create_linked_work_tree(checkout));
    // Without these, git would miss the commits beyond a shallow clone's end.
    Plan supporting;
    std::ranges::copy_if(plan.steps, std::inserter(supporting.steps, supporting.steps.end()),
                         [](const auto& each) { return is_supporting(each.first); });
    TRY(restore_files(supporting, Area::git_file, checkout.own, contents));
  }
  for (const auto& [key, step] : plan.steps) {
    if (key.area == Area::operation_ref && git::is_object_id(step.to))
      TRY(contents.provide_objects({step.to}));
  }
  if (TRY(contents.provide_objects(TRY(objects_needed_by(plan, store))))) return {};

  // A submodule's repository has to stay, because no git command would recreate it.
  const bool is_taken_back = creates && was_absent && checkout.own == checkout.top / ".git";
  if (is_taken_back) TRY(remove_tree(checkout.own));
  std::error_code not_empty;
  if (!had_top) std::filesystem::remove(checkout.top, not_empty);
  const std::string address = TRY(planned_setting(plan, store, "remote.origin.url"));
  const std::string fetch =
      address.empty() ? "fetch --all"
                      : fmt::format("fetch {} '+refs/heads/*:refs/remotes/origin/*'", address);
  return fail(
      ErrorKind::failed,
      fmt::format("{} lacks commits or files that were pushed and therefore not saved",
                  place_of(checkout).native()),
      is_taken_back
          ? fmt::format(
                "Clone it there again, or run `git init && git {}` there. Then repeat the undo.",
                fetch)
          : fmt::format("Run `git --git-dir={} {}`, and repeat the undo.", checkout.common.native(),
                        fetch));
}

}  // namespace hubward::undo::local
