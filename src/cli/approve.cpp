#include <algorithm>

#include <fmt/format.h>

#include "base/config/duration.hpp"
#include "base/text.hpp"
#include "cli/operator_context.hpp"
#include "enforce/approvals/prompts.hpp"

namespace hubward::cli::approve {
namespace {

using Requests = std::vector<enforce::ApprovalRequest>;

Result<enforce::ApprovalResponse> answer_in(const ParsedArgs& words, store::Time now) {
  enforce::ApprovalResponse answer{.approves = true,
                                   .grants_kind = words.has("--kind"),
                                   .typed = words.one("--name"),
                                   .is_for_askers_only = words.has("--only-asker")};
  if (words.has("--always")) answer.granted_until = store::never;
  if (words.has("--for")) {
    const auto time = config::parse_duration(words.one("--for"));
    if (!time || *time < std::chrono::seconds(1) || words.has("--always")) {
      return fail(ErrorKind::usage,
                  "--for takes a duration such as 30m or 8h, and does not go with --always");
    }
    answer.granted_until =
        std::min(now + std::chrono::floor<std::chrono::seconds>(*time), store::never);
  }
  if ((answer.granted_until || answer.grants_kind || answer.is_for_askers_only ||
       words.has("--yes")) &&
      !words.has("ID")) {
    return fail(ErrorKind::usage, "that needs the id of a request",
                "`hubward approve` lists them.");
  }
  if (answer.grants_kind && !answer.granted_until) {
    return fail(ErrorKind::usage, "--kind needs --for or --always");
  }
  return answer;
}

Json as_json(const Requests& requests, const std::vector<enforce::Grant>& grants) {
  Json listing = {{"requests", Json::array()}, {"grants", Json::array()}};
  for (const enforce::ApprovalRequest& request : requests) {
    Json rules = Json::array();
    for (const enforce::ApprovalReason& hold : request.holds) rules.push_back(hold.rule);
    listing["requests"].push_back({{"id", request.id},
                                   {"caller", askers_of(request)},
                                   {request.is_command ? "command" : "tool", request.subject},
                                   {"target", request.target},
                                   {"rules", std::move(rules)},
                                   {"prompt", prompt_for(request)},
                                   {"time", enforce::in_seconds(request.time)},
                                   {"expiry", enforce::in_seconds(request.expiry)}});
  }
  for (const auto& [id, scope, expiry] : grants) {
    listing["grants"].push_back(
        {{"id", id},
         {"allows", scope.wording},
         {"expiry", expiry == store::never ? Json() : Json(enforce::in_seconds(expiry))}});
  }
  return listing;
}

void show(const OperatorContext& context, const enforce::ApprovalRequest& request) {
  Terminal& terminal = context.invocation.terminal;
  terminal.print(fmt::format(", open {}\n{}\n", context.how_long(request.expiry),
                             prompt_for(request, {.columns = terminal.columns()})),
                 "Request " + request.id);
}

Result<bool> have_typed(const OperatorContext& context, const enforce::ApprovalRequest& request) {
  const std::optional<std::string> typed = context.invocation.terminal.ask(
      fmt::format("To approve it, type {}. Or [r]eject, or Enter to leave it:",
                  request.to_be_typed),
      context.invocation.interruption);
  if (!typed) return fail(ErrorKind::cancelled, "no answer was given");
  if (typed->empty()) return false;
  const bool rejects = std::string_view("reject").starts_with(lowered(*typed));
  TRY(context.answer(request, {.approves = !rejects, .typed = *typed}));
  return true;
}

/// Shows it and asks. `given` is what the flags say. Returns whether it was answered.
Result<bool> put_to_person(const OperatorContext& context, const enforce::ApprovalRequest& request,
                           enforce::ApprovalResponse given) {
  const Invocation& invocation = context.invocation;
  show(context, request);
  if (!request.to_be_typed.empty()) return have_typed(context, request);
  const std::string grantable = grantable_in(request, given.grants_kind);
  std::string question = "Approve it? [y]es, [r]eject, or Enter to leave it:";
  if (!grantable.empty() && given.granted_until) {
    question = fmt::format("This also allows, {}: {}. That covers {}.\n{}",
                           context.how_long(*given.granted_until), grantable,
                           covered_by(request, given.is_for_askers_only), question);
  } else if (!grantable.empty()) {
    question = fmt::format(
        "[h] and [a] also allow from now on: {}. That covers {}; [o] allows it to {} alone.\n"
        "Approve it? [y]es, for an [h]our, [a]lways, [r]eject, or Enter to leave it:",
        grantable, covered_by(request, given.is_for_askers_only), askers_of(request));
  }
  // Long details push what matters most off the screen.
  constexpr std::ptrdiff_t most_lines_in_sight = 12;
  if (std::ranges::count(details_of(request, {.columns = invocation.terminal.columns()}), '\n') >
      most_lines_in_sight) {
    question =
        fmt::format("That was {}, which is held because:\n{}\n{}", title_of(request),
                    grounds_of(request, {.columns = invocation.terminal.columns()}), question);
  }
  const std::optional<std::string> typed =
      invocation.terminal.ask(question, invocation.interruption);
  if (!typed) return fail(ErrorKind::cancelled, "no answer was given");
  const auto is = [&](std::string_view word) {
    return !typed->empty() && word.starts_with(lowered(*typed));
  };
  const bool may_grant = !grantable.empty() && !given.granted_until;
  if (is("reject") || is("no")) {
    given = {};
  } else if (may_grant && (is("hour") || is("always"))) {
    given.granted_until =
        is("hour") ? context.enforcer.now() + std::chrono::hours(1) : store::never;
  } else if (may_grant && is("only")) {
    given.granted_until = store::never;
    given.is_for_askers_only = true;
  } else if (!is("yes")) {
    return false;
  }
  TRY(context.answer(request, given));
  return true;
}

Result<Exit> go_through_queue(const OperatorContext& context) {
  Terminal& terminal = context.invocation.terminal;
  const Requests requests = TRY(context.approval_service.waiting());
  const std::vector<enforce::Grant> grants = TRY(context.enforcer.approvals().grants());
  if (context.invocation.words.has("--json")) {
    terminal.print(to_text(as_json(requests, grants)));
    return Exit::done;
  }
  for (const auto& [id, scope, expiry] : grants) {
    terminal.print(fmt::format(", {}: {}", context.how_long(expiry), scope.wording), "Grant " + id);
  }
  if (requests.empty()) terminal.note("no request is waiting.");
  for (const enforce::ApprovalRequest& request : requests) {
    if (terminal.can_ask()) {
      TRY(put_to_person(context, request, {.approves = true}));
    } else {
      show(context, request);
    }
  }
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  return with_operator_context(invocation, [&](const OperatorContext& context) -> Result<Exit> {
    const ParsedArgs& words = invocation.words;
    const enforce::ApprovalResponse answer = TRY(answer_in(words, context.enforcer.now()));
    if (!words.has("ID")) return go_through_queue(context);
    if (words.has("--json"))
      return fail(ErrorKind::usage, "--json lists the queue, and takes no id");
    const enforce::ApprovalRequest request = TRY(context.request(words.one("ID")));
    if (invocation.terminal.can_ask() && !words.has("--yes") && !words.has("--name")) {
      return TRY(put_to_person(context, request, answer)) ? Exit::done : Exit::needs_approval;
    }
    show(context, request);
    if (!request.to_be_typed.empty() && !words.has("--name")) {
      return fail(ErrorKind::usage, "this request needs the repository's name",
                  "Type it after --name.");
    }
    TRY(context.answer(request, answer));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {.name = "approve",
          .summary = "Go through the requests that wait for you, or approve one",
          .options = {{"ID", Arity::optional_operand, "A request's id"},
                      {"--for", Arity::value, "Also allow calls like it for this long, such as 8h"},
                      {"--always", Arity::nothing, "Also allow calls like it from now on"},
                      {"--kind", Arity::nothing,
                       "For a command, grant that kind of action on that repository, and not "
                       "only that command in that project"},
                      {"--only-asker", Arity::nothing,
                       "The approval and any grant are for the agent that asked, and for no other"},
                      {"--name", Arity::value, "The repository's name, for a request to delete it"},
                      {"--yes", Arity::nothing, "Do not ask on a terminal"},
                      {"--json", Arity::nothing, "List the requests and grants as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::approve
