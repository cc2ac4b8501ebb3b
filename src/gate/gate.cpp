#include "gate/gate.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/placeholders.hpp"

namespace hubward::gate {
namespace {

constexpr Duration between_new_reports{100};
/// The same report is repeated this often, since it keeps a client from timing out.
constexpr Duration between_repeated_reports{1000};

Failure bug(std::string_view what) {
  return fail(Fault::failed, std::string(what), "This is a bug in hubward; please report it.");
}

/// Such files come from the model, unlike those of a checkout.
bool writes_files(const policy::Action& action) {
  return action.effect == policy::Effect::write_files;
}

}  // namespace

Gate::Gate(const config::Settings& settings, const Environment& environment,
           const Redactor& redactor, decide::Decider& decider)
    : settings_(settings),
      child_environment_(environment.for_child({})),
      redactor_(redactor),
      decider_(decider),
      presenter_(redactor, static_cast<std::size_t>(settings.result_bytes)) {}

Answer Gate::pass(const Tool& tool, const Call& call) const {
  try {
    Result<Answer> answer = attempt(tool, call);
    return answer ? *std::move(answer) : presenter_.present(answer.error());
  } catch (const std::exception& exception) {
    return presenter_.present(bug(exception.what()).value());
  }
}

Result<Answer> Gate::attempt(const Tool& tool, const Call& call) const {
  const CheckedArguments checked = TRY(check_arguments(tool.parameters, call.arguments));
  TRY(screen_for_secrets(tool, checked.values));
  // A write may depend on what was meant, as a merge does on the head that it expects.
  if (checked.has_slip && tool.nature != Nature::reads) {
    return fail(
        Fault::usage, "an argument seems to be misspelt, so nothing was done",
        replace_all(fmt::to_string(fmt::join(checked.notes, " ")), ", so it was ignored", ""));
  }
  const Tool::Way& way = *TRY(tool.way_for(checked.values));

  const Deadline deadline(tool.time_limit, call.cancellation);
  const Notify progress = paced(call.progress);
  const auto context = [&](github::Access access) {
    return Context{.caller = call.caller,
                   .settings = settings_,
                   .environment = child_environment_,
                   .deadline = deadline,
                   .progress = progress,
                   .github = github::Api(call.client, deadline, progress, access),
                   .workspace = WorkspaceAccess(call.workspace, deadline, progress, access),
                   .configured_project = call.project};
  };

  const Prepared prepared = TRY(way.prepare(checked.values, context(github::Access::read)));
  const bool writes = std::ranges::any_of(prepared.actions, policy::writes);
  if (prepared.actions.empty()) return bug("the tool did not say what it would do");
  if (writes && tool.nature == Nature::reads) return bug("a read-only tool prepared a write");
  if (prepared.additions) {
    TRY(screen(prepared.additions, redactor_));
    if (std::ranges::any_of(prepared.actions, writes_files)) {
      TRY(refuse_placeholders(prepared.additions));
    }
  }

  const decide::Permit permit = TRY(decider_.admit(prepared.actions));
  Result<Reply> reply =
      prepared.run(context(writes ? github::Access::write : github::Access::read));
  if (!reply) reply = Reply{.failure = reply.error()};
  if (const std::optional<Error>& failure = reply->failure) {
    if (failure->fault != Fault::uncertain) decider_.withdraw(permit);
    return presenter_.present(*failure, reply->output);
  }
  std::ranges::copy(checked.notes, std::back_inserter(reply->notes));
  return presenter_.present(*std::move(reply), way.items, prepared.actions.front().repository);
}

/// Our own credential goes into no URL or argv by way of an argument, and no secret is published.
Result<> Gate::screen_for_secrets(const Tool& tool, const Json& arguments) const {
  for (const auto& [name, value] : arguments.items()) {
    std::optional<std::string_view> found;
    for_each_string(value, [&](const std::string& text) {
      if (redactor_.holds_own_credential(text)) found = "credential";
      if (!found && tool.nature != Nature::reads) found = redactor_.find_secret(text);
    });
    if (!found) continue;
    return fail(Fault::refused,
                fmt::format("{} holds a secret ({}), so nothing was done", name, *found),
                "Take it out and call again.");
  }
  return {};
}

Notify Gate::paced(const Notify& progress) const {
  return [this, &progress, mutex = std::make_shared<std::mutex>(), last = std::string(),
          sent = SteadyClock::time_point()](std::string_view message) mutable {
    const std::scoped_lock lock(*mutex);
    const auto now = SteadyClock::now();
    if (now - sent < (message == last ? between_repeated_reports : between_new_reports)) return;
    last = message;
    sent = now;
    progress(presenter_.remark(message));
  };
}

}  // namespace hubward::gate
