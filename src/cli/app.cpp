#include "cli/app.hpp"

#include "frontends/agents/agents.hpp"
#include "store/redis/open_store.hpp"
#include "tools/pipeline/action_inspector.hpp"

namespace hubward::cli {

App::App(const ParsedArgs& args, const Environment& environment, Redactor& redactor,
         Terminal& terminal, std::stop_token interruption)
    : args(args),
      environment(environment),
      redactor(redactor),
      terminal(terminal),
      interruption(std::move(interruption)) {}

Result<const config::Folders*> App::folders() {
  if (folders_) return &*folders_;
  return &folders_.emplace(TRY(config::Folders::locate(environment)));
}

Result<const config::Runtime*> App::runtime() {
  if (runtime_) return &*runtime_;
  const config::Folders& folders = *TRY(this->folders());
  const config::Settings& settings =
      settings_.emplace(TRY(config::load_settings(folders, environment, args.settings)));
  return &runtime_.emplace(
      config::Runtime{environment, folders, settings, redactor, warn(), args.settings});
}

Result<credentials::GitHubSession*> App::github() {
  if (github_) return &*github_;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &github_.emplace(runtime.without_login(), TRY(github::Host::parse(runtime.settings.host)));
}

Result<const guard::Guard*> App::guard() {
  if (guard_) return &*guard_;
  // The guard tolerates errors in the files, but a wrong flag is the caller's to correct.
  for (const auto& [setting, value] : args.settings) {
    config::Settings unused;
    TRY(setting->assign(unused, value, setting->flag));
  }
  const guard::Guard& guard =
      guard_.emplace(environment, agents::protected_files(environment), args.settings);
  for (const Error& problem : guard.problems()) terminal.warn(problem.text());
  return &guard;
}

Result<store::Store*> App::local_store() {
  if (!local_store_) local_store_ = store::sqlite_store(TRY(folders())->state_file());
  return local_store_.get();
}

Result<store::Store*> App::store() {
  const config::Runtime& runtime = *TRY(this->runtime());
  if (!store::has_shared_store(runtime.settings)) return local_store();
  if (!shared_store_) {
    shared_store_ = TRY(store::open_store(runtime.settings, runtime.folders, redactor));
  }
  return shared_store_.get();
}

Result<const enforce::Enforcer*> App::enforcer() {
  if (enforcer_) return &*enforcer_;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &enforcer_.emplace(enforce::Storage{*TRY(store())}, runtime.settings, no_rules_, redactor,
                            runtime.folders.audit_file());
}

Result<const enforce::ApprovalService*> App::approvals() {
  if (approvals_) return &*approvals_;
  enforce::ApprovalService& service = approvals_.emplace(enforce::ApprovalService{
      TRY(enforcer())->approvals(), TRY(folders())->audit_file(), "terminal", warn()});
  if (const Result<credentials::GitHubSession*> session = github()) {
    service.why_outdated = [&client = (*session)->client,
                            stop = interruption](const enforce::PinnedPull& pull) {
      const Deadline deadline(std::chrono::seconds(3), stop);
      const Notify no_progress = ignore_progress;
      return api::why_merge_is_outdated(
          github::Api(client, deadline, no_progress, github::Access::read), pull);
    };
  }
  return &service;
}

Result<const undo::Journal*> App::journal() {
  if (journal_) return &*journal_;
  const config::Settings& settings = TRY(runtime())->settings;
  const undo::Journal named(TRY(enforcer())->storage(), settings.undo_lifetime);
  return &journal_.emplace(
      store::has_shared_store(settings) ? named.with_local_store(*TRY(local_store())) : named);
}

Path absolute_directory(std::string_view given) {
  std::error_code deleted;
  const Path here = "/" / std::filesystem::current_path(deleted);
  return given.empty() ? here : (here / given).lexically_normal();
}

}  // namespace hubward::cli
