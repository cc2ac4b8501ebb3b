#include "cli/app.hpp"

#include <optional>

#include "frontends/agents/agents.hpp"
#include "store/redis/open_store.hpp"

namespace hubward::cli {

/// Later members refer to earlier ones.
struct App::Impl {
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
      impl_(std::make_unique<Impl>()) {}

App::~App() = default;

Result<const config::Folders*> App::folders() {
  if (impl_->folders) return &*impl_->folders;
  return &impl_->folders.emplace(TRY(config::Folders::locate(environment)));
}

Result<const config::Runtime*> App::runtime() {
  if (impl_->runtime) return &*impl_->runtime;
  const config::Folders& folders = *TRY(this->folders());
  const config::Settings& settings =
      impl_->settings.emplace(TRY(config::load_settings(folders, environment, args.settings)));
  return &impl_->runtime.emplace(
      config::Runtime{environment, folders, settings, redactor, warn(), args.settings});
}

Result<credentials::GitHubSession*> App::github() {
  if (impl_->github) return &*impl_->github;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &impl_->github.emplace(runtime.without_login(),
                                TRY(github::Host::parse(runtime.settings.host)));
}

Result<const guard::Guard*> App::guard() {
  if (impl_->guard) return &*impl_->guard;
  // The guard tolerates errors in the files, but a wrong flag is the caller's to correct.
  for (const auto& [setting, value] : args.settings) {
    config::Settings unused;
    TRY(setting->assign(unused, value, setting->flag));
  }
  const guard::Guard& guard =
      impl_->guard.emplace(environment, agents::protected_files(environment), args.settings);
  for (const Error& problem : guard.problems()) terminal.warn(problem.text());
  return &guard;
}

Result<store::Store*> App::local_store() {
  if (!impl_->local_store) impl_->local_store = store::sqlite_store(TRY(folders())->state_file());
  return impl_->local_store.get();
}

Result<store::Store*> App::store() {
  const config::Runtime& runtime = *TRY(this->runtime());
  if (!store::has_shared_store(runtime.settings)) return local_store();
  if (!impl_->shared_store) {
    impl_->shared_store = TRY(store::open_store(runtime.settings, runtime.folders, redactor));
  }
  return impl_->shared_store.get();
}

Result<const enforce::Enforcer*> App::enforcer() {
  if (impl_->enforcer) return &*impl_->enforcer;
  const config::Runtime& runtime = *TRY(this->runtime());
  return &impl_->enforcer.emplace(enforce::Storage{*TRY(store())}, runtime.settings,
                                  impl_->no_rules, redactor, runtime.folders.audit_file());
}

Result<const enforce::ApprovalService*> App::approvals() {
  if (impl_->approvals) return &*impl_->approvals;
  return &impl_->approvals.emplace(enforce::ApprovalService{
      TRY(enforcer())->approvals(), TRY(folders())->audit_file(), "terminal", warn()});
}

Result<const undo::Journal*> App::journal() {
  if (impl_->journal) return &*impl_->journal;
  const config::Settings& settings = TRY(runtime())->settings;
  const undo::Journal named(TRY(enforcer())->storage(), settings.undo_lifetime);
  return &impl_->journal.emplace(
      store::has_shared_store(settings) ? named.with_local_store(*TRY(local_store())) : named);
}

Path absolute_directory(std::string_view given) {
  std::error_code deleted;
  const Path here = "/" / std::filesystem::current_path(deleted);
  return given.empty() ? here : (here / given).lexically_normal();
}

}  // namespace hubward::cli
