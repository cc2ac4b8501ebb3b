#include "tools/workspace/workspace.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "enforce/redact_command.hpp"
#include "tools/workspace/git/inspection.hpp"
#include "tools/workspace/git/programs.hpp"

namespace hubward::api {
namespace {

std::string describe_changed_hook(const git::ChangedHook& changed_hook, const Path& top) {
  const Path inside = changed_hook.file.lexically_relative(top);
  std::string file = inside.empty() || *inside.begin() == ".." ? changed_hook.file : inside;
  if (changed_hook.setting.empty()) return file;
  return fmt::format("{}{} in {}", changed_hook.is_doubtful ? "perhaps " : "", changed_hook.setting,
                     file);
}

struct Altered {
  std::optional<git::Version> version;
  bool is_of_settings = false;

  /// For a config file, returns only the settings that run programs: others may hold passwords.
  [[nodiscard]] std::string content() const {
    if (!version) return "(removed)";
    if (!version->stamp.empty()) return "(too large to show)";
    if (!is_of_settings) return version->text;
    std::string text;
    for (const auto& [key, value] : git::program_settings(git::parse_config(version->text))) {
      text += fmt::format("{} = {}\n", key, value);
    }
    return text;
  }
};

}  // namespace

Workspace::Workspace(const Environment& environment, const config::Folders& folders,
                     const Redactor& redactor)
    : folders_(folders),
      redactor_(redactor),
      environment_(git::environment_for_work(environment, redactor)) {}

void Workspace::survey() {
  const Path directory = folders_.resolve(".");
  if (!directory.is_absolute()) return;  // The working directory has been removed.
  // These are the likeliest to be written to next, so they do not wait for the thread.
  git::scan_config(directory, environment_, baseline_);
  repo_fetcher_ = std::jthread([this, directory](const std::stop_token& stop) {
    git::survey(directory, environment_, baseline_, stop);
  });
}

Result<WorkspaceAccess::Place> WorkspaceAccess::open(std::string_view directory) const {
  if (workspace_ == nullptr) return fail(ErrorKind::refused, "this server has no workspace");
  const config::Folders& folders = workspace_->folders_;
  const Path typed = folders.resolve(directory.empty() ? "." : directory);
  std::error_code code;
  const Path real = std::filesystem::canonical(typed, code);
  if (code || !std::filesystem::is_directory(real, code)) {
    return fail(ErrorKind::not_found, fmt::format("there is no folder {}", typed.native()),
                "Set directory to a folder of the checkout.");
  }
  git::WorkTree tree = TRY(git::WorkTree::find(real, workspace_->environment_, deadline_));
  if (is_within(tree.common, folders.cache) || is_present(tree.common / "hubward")) {
    return fail(ErrorKind::refused,
                fmt::format("{} is hubward's own clone, a cache that the next update overwrites",
                            tree.top.native()),
                "Commit in a checkout of your own.");
  }
  TRY(seek_consent(tree));
  return Place{std::move(tree), real};
}

Result<git::StagedCommit> WorkspaceAccess::preview(const git::WorkTree& tree,
                                                   const git::CommitPlan& plan) const {
  auto folder = TRY(scratch_for(tree));
  return git::StagedCommit::assemble(tree, plan, git::Objects::apart, std::move(folder));
}

Result<git::CommitOutcome> WorkspaceAccess::commit(const git::WorkTree& tree,
                                                   const git::CommitPlan& plan) const {
  if (access_ != github::Access::write) {
    return fail(ErrorKind::refused, "the tool has not declared a commit");
  }
  auto folder = TRY(scratch_for(tree));
  return git::commit(
      tree, plan, std::move(folder),
      {.before_running = std::bind_front(&WorkspaceAccess::seek_consent, this),
       .before_landing = std::bind_front(&WorkspaceAccess::screen_commit, this, tree),
       .progress = progress_});
}

/// An approved file counts as present since start-up. The files that it runs are found only in the
/// next round, since looking further would mean running git under unapproved settings.
Result<> WorkspaceAccess::seek_consent(const git::WorkTree& tree) const {
  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds; ++round) {
    const git::ChangedHooks changed_hooks =
        TRY(git::find_changed_hooks(tree, workspace_->baseline_));
    if (changed_hooks.empty()) return {};
    policy::Action action{.effect = policy::Effect::run_new_program, .repository = tree.top};
    std::map<Path, Altered> files;
    for (const git::ChangedHook& changed_hook : changed_hooks) {
      action.paths.push_back(describe_changed_hook(changed_hook, tree.top));
      files.try_emplace(changed_hook.file, Altered{git::Version::of(changed_hook.file),
                                                   !changed_hook.setting.empty()});
    }
    std::string pin;
    std::string shown =
        fmt::format("git would run these, which have changed: {}\n", fmt::join(action.paths, ", "));
    for (const auto& [file, altered] : files) {
      const git::Version version = altered.version.value_or(git::Version());
      pin += to_text(Json::array({file.native(), sha256_hex(version.text), version.stamp}));
      const std::string content =
          enforce::redacted_command(altered.content(), workspace_->redactor_);
      shown +=
          fmt::format("\n{}:\n  {}\n", file.native(), replace_all(trim_end(content), "\n", "\n  "));
    }
    TRY(consent_({.actions = {std::move(action)}, .pin = pin, .preview = [&](const Context&) {
                    return shown;
                  }}));
    for (const auto& [file, altered] : files) workspace_->baseline_.accept(file, altered.version);
  }
  return fail(ErrorKind::refused, "the hooks or git's settings keep changing, so nothing was done",
              "Call again once they have stopped changing.");
}

Result<> WorkspaceAccess::screen_commit(const git::WorkTree& tree, const git::Words& bases,
                                        const std::string& commit) const {
  const Redactor& redactor = workspace_->redactor_;
  const std::string object = TRY(tree.ask({"cat-file", "commit", commit}));
  if (const auto kind = redactor.find_secret(object)) {
    return fail(
        ErrorKind::refused,
        fmt::format("the commit's message or author holds a secret ({}), so nothing was done",
                    *kind),
        "It comes from a hook, a setting or an earlier message. Call again with a message "
        "of your own, or tell the user.");
  }
  const AddedSecrets secrets = TRY(find_added_secrets(
      std::bind_front(git::for_each_addition, tree, bases, commit), redactor, accepted_));
  if (!secrets.certain.empty()) {
    Error refusal = refusal_of_secrets(secrets.certain);
    refusal.cause.insert(0, "after the hooks ran, ");
    return fail(std::move(refusal));
  }
  if (secrets.likely.empty()) return {};
  return consent_(
      {.actions = {{.effect = policy::Effect::send_likely_secret,
                    .repository = tree.top,
                    .summary = "adds a likely secret after the hooks ran: " + secrets.likely}},
       .pin = fmt::to_string(fmt::join(secrets.likely_values, "\n"))});
}

/// git runs the shim hooks from this folder, so it must be no easier to write to than the user's
/// hooks are. That rules out the temporary folder, which sandboxes leave writable.
Result<std::unique_ptr<git::ScratchFolder>> WorkspaceAccess::scratch_for(
    const git::WorkTree& tree) const {
  auto folder = git::ScratchFolder::create_in(workspace_->folders_.state);
  return folder ? std::move(folder) : git::ScratchFolder::create_in(tree.own);
}

}  // namespace hubward::api
