#include "guard/guard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/tokens.hpp"
#include "decide/passwords.hpp"
#include "decide/rulebook.hpp"
#include "decide/wording.hpp"
#include "guard/read.hpp"
#include "policy/names.hpp"
#include "policy/policy.hpp"
#include "state/audit_log.hpp"
#include "state/markers.hpp"

namespace hubward::guard {
namespace {

void add_protected(Protected& files, const Path& path) {
  if (!path.is_absolute()) return;
  std::string plain = path.lexically_normal();
  if (std::ranges::find(files, plain) == files.end()) files.push_back(std::move(plain));
}

/// The usual places count too, since another process may lack this one's XDG variables.
void add_own_files(Protected& files, const config::Folders& folders, bool is_configured) {
  const config::Folders usual =
      config::Folders::find(Environment({"HOME=" + folders.home.native()}));
  for (const Path& folder :
       {folders.config, folders.state, usual.config, usual.state, Path(config::system_folder)}) {
    add_protected(files, folder);
  }
  if (!is_configured) return;
  // Settings are often links into a repository of dotfiles.
  for (const Path& path : {folders.config, folders.settings_file(), folders.rules_folder()}) {
    std::error_code missing;
    add_protected(files, std::filesystem::canonical(path, missing));
  }
}

}  // namespace

struct Guard::Parts {
  Environment environment;
  config::Folders folders;
  Protected files;
  decide::Rulebook book;
  std::vector<Error> problems;

  [[nodiscard]] Redactor redactor() const { return Redactor(tokens_in(environment)); }

  [[nodiscard]] policy::Actions read(const Request& request) const {
    const Situation situation{environment, request.directory, files, book.variables};
    policy::Actions actions;
    if (!request.command.empty()) actions = read_command(request.command, situation);
    for (const std::string& file : request.edited_files) {
      std::ranges::move(read_edit(file, situation), std::back_inserter(actions));
    }
    // A rule on the tool's name or the environment needs something to match.
    if (actions.empty()) actions.push_back({.effect = policy::Effect::run});
    return actions;
  }

  [[nodiscard]] policy::Ruling rule_on(const policy::Actions& actions,
                                       const Request& request) const {
    policy::Facts facts{
        .tool = request.tool,
        .environment = request.variables != nullptr ? *request.variables : environment};
    for (const policy::Trigger trigger : request.triggers) facts.triggers.add(trigger);
    return policy::judge(actions, book.rules, facts, book.bypass);
  }

  /// The first of the rule's suggestions that would pass, here and under these rules.
  [[nodiscard]] std::string_view way_around(const policy::Rule& rule, Request request) const {
    request.edited_files.clear();
    for (const std::string_view command : rule.instead) {
      request.command = command;
      if (!policy::refuses(rule_on(read(request), request).decision)) return command;
    }
    return {};
  }
};

Guard::Guard(const Environment& environment, Protected files,
             const std::vector<config::GivenFlag>& flags)
    : parts_(std::make_unique<Parts>(
          Parts{environment, config::Folders::find(environment), std::move(files)})) {
  const config::Folders& folders = parts_->folders;
  const bool is_configured = !folders.config.empty() && is_present(folders.config);
  add_own_files(parts_->files, folders, is_configured);

  config::Salvaged salvaged = config::salvage_settings(folders, environment, flags);
  parts_->book = decide::assemble_rulebook(
      salvaged.settings,
      is_configured ? policy::read_packs(folders.rules_folder()) : policy::Packs());
  parts_->problems = std::move(salvaged.problems);
  std::ranges::move(parts_->book.problems, std::back_inserter(parts_->problems));
  for (Error& problem : parts_->problems) parts_->redactor().redact(problem.cause);
}

Guard::~Guard() = default;

const std::vector<Error>& Guard::problems() const { return parts_->problems; }

policy::Verdict Guard::judge(const Request& request) const {
  const policy::Actions actions = parts_->read(request);
  const policy::Ruling ruling = parts_->rule_on(actions, request);
  const policy::Rule* rule = ruling.decisive.rule;
  if (rule == nullptr && ruling.bypassed.empty()) return {};
  const bool is_refused = rule != nullptr && policy::refuses(ruling.decision);
  const std::string_view instead = is_refused ? parts_->way_around(*rule, request) : "";
  return decide::put_into_words(ruling, {request.command, instead, parts_->redactor()});
}

std::string Guard::redacted(std::string_view text) const {
  return decide::redacted_command(text, parts_->redactor());
}

Result<> Guard::record(const Request& request, const policy::Verdict& verdict) const {
  if (verdict.decision == policy::Decision::allow && verdict.rule.empty()) return {};
  if (parts_->folders.state.empty()) {
    return fail(Fault::failed, "there is no place for the audit log",
                "Set HOME or XDG_STATE_HOME to an absolute path.");
  }
  const Redactor redactor = parts_->redactor();
  const auto clean = [&](std::string_view text) {
    return decide::redacted_command(text, redactor);
  };
  state::AuditEntry entry{.time = std::chrono::system_clock::now(),
                          .caller = clean(request.caller),
                          .conversation = clean(request.conversation),
                          .tool = clean(request.tool),
                          .command = clean(request.command),
                          .directory = clean(request.directory.native()),
                          .verdict = policy::name_of(verdict.decision),
                          .rule = verdict.rule,
                          .bypassed = verdict.bypassed};
  if (const std::optional<policy::Action>& cause = verdict.cause) {
    entry.effect = policy::name_of(cause->effect);
    entry.repository = clean(cause->repository);
    entry.ref = clean(cause->ref);
    std::ranges::transform(cause->paths, std::back_inserter(entry.paths), clean);
  }
  return state::append_to_audit_log(parts_->folders.audit_file(), entry);
}

void Guard::keep_new_nudges(const Request& request, policy::Verdict& verdict) const {
  if (verdict.decision != policy::Decision::nudge || parts_->folders.state.empty()) return;
  const auto now = std::chrono::system_clock::now();
  // Where the host names no conversation, a day's work in one folder stands for it.
  const std::string conversation =
      request.conversation.empty()
          ? fmt::format("{} {}", request.directory.native(),
                        std::chrono::floor<std::chrono::days>(now).time_since_epoch().count())
          : std::string(request.conversation);
  std::erase_if(verdict.nudges, [&](const policy::Nudge& nudge) {
    const std::string key = fmt::format("{}\n{}\n{}", request.caller, conversation, nudge.rule);
    return !state::is_first_time(parts_->folders.nudges_folder(), key, now);
  });
  if (!verdict.nudges.empty()) return;
  // A bypass is recorded, whatever else there is to say.
  verdict = verdict.bypassed.empty() ? policy::Verdict()
                                     : policy::Verdict{.rule = std::string(policy::bypass_rule),
                                                       .pack = verdict.pack,
                                                       .cause = verdict.cause,
                                                       .bypassed = verdict.bypassed};
}

}  // namespace hubward::guard
