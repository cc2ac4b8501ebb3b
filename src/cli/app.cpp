#include "cli/app.hpp"

#include <optional>

#include "frontends/agents/agents.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::cli {

/// Later members refer to earlier ones.
struct App::Parts {
  std::optional<config::Folders> folders;
  std::optional<config::Settings> settings;
  std::optional<config::Runtime> runtime;
  std::optional<credentials::GitHubSession> github;
  std::optional<guard::Guard> guard;
  std::unique_ptr<store::Store> local_store;
  std::unique_ptr<store::Store> shared_store;
  enforce::RuleSet no_rules;
  std::optional<enforce::Enforcer> enforcer;
  std::optional<enforce::ApprovalService> approvals;
  std::optional<undo::Journal> journal;
};

App::App(const ParsedArgs& args, const Environment& environment, Redactor& redactor,
         Terminal& terminal, std::stop_token interruption)
    : args(args),
      environment(environment),
      redactor(redactor),
      terminal(terminal),
      interruption(std::move(interruption)),
      parts_(std::make_unique<Parts>()) {}

App::~App() = default;

Result<const config::Folders*> App::folders() {
  if (parts_->folders) return &*parts_->folders;
  return &parts_->folders.emplace(TRY(config::Folders::locate(environment)));
}

Result<const config::Runtime*> App::runtime() {
  if (parts_->runtime) return &*parts_->runtime;
  const config::Folders& folders = *TRY(this->folders());
  const config::Settings& settings =
      parts_->settings.emplace(TRY(config::load_settings(folders, environment, args.settings)));
  return &parts_->runtime.emplace(
      config::Runtime{environment, folders, settings, redactor, warn(), args.settings});
}

Result<credentials::GitHubSession*> App::github() {
  if (parts_->github) return &*parts_->github;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &parts_->github.emplace(runtime.without_login(),
                                 TRY(github::Host::parse(runtime.settings.host)));
}

Result<const guard::Guard*> App::guard() {
  if (parts_->guard) return &*parts_->guard;
  // The guard tolerates errors in the files, but a wrong flag is the caller's to correct.
  for (const auto& [setting, value] : args.settings) {
    config::Settings unused;
    TRY(setting->assign(unused, value, setting->flag));
  }
  const guard::Guard& guard =
      parts_->guard.emplace(environment, agents::protected_files(environment), args.settings);
  for (const Error& problem : guard.problems()) terminal.warn(problem.text());
  return &guard;
}

Result<store::Store*> App::local_store() {
  if (!parts_->local_store) parts_->local_store = store::sqlite_store(TRY(folders())->state_file());
  return parts_->local_store.get();
}

Result<store::Store*> App::store() {
  const config::Runtime& runtime = *TRY(this->runtime());
  if (!store::has_shared_store(runtime.settings)) return local_store();
  if (!parts_->shared_store) {
    parts_->shared_store = TRY(store::open_store(runtime.settings, runtime.folders, redactor));
  }
  return parts_->shared_store.get();
}

Result<const enforce::Enforcer*> App::enforcer() {
  if (parts_->enforcer) return &*parts_->enforcer;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &parts_->enforcer.emplace(enforce::Storage{*TRY(store())}, runtime.settings,
                                   parts_->no_rules, redactor, runtime.folders.audit_file());
}

Result<const enforce::ApprovalService*> App::approvals() {
  if (parts_->approvals) return &*parts_->approvals;
  return &parts_->approvals.emplace(enforce::ApprovalService{
      TRY(enforcer())->approvals(), TRY(folders())->audit_file(), "terminal", warn()});
}

Result<const undo::Journal*> App::journal() {
  if (parts_->journal) return &*parts_->journal;
  const config::Settings& settings = TRY(runtime())->settings;
  const undo::Journal named(TRY(enforcer())->storage(), settings.undo_lifetime);
  return &parts_->journal.emplace(
      store::has_shared_store(settings) ? named.joined_with(*TRY(local_store())) : named);
}

Path directory_or_here(std::string_view given) {
  std::error_code deleted;
  const Path here = "/" / std::filesystem::current_path(deleted);
  return given.empty() ? here : (here / given).lexically_normal();
}

}  // namespace hubward::cli
