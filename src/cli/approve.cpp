#include <algorithm>

#include <fmt/format.h>

#include "base/config/duration.hpp"
#include "base/text.hpp"
#include "cli/operator_context.hpp"
#include "enforce/approvals/prompts.hpp"

namespace hubward::cli::approve {
namespace {

using Requests = std::vector<enforce::ApprovalRequest>;

Result<enforce::Answer> answer_in(const Words& words, state::Time now) {
  enforce::Answer answer{.approves = true,
                         .grants_kind = words.has("--kind"),
                         .typed = words.one("--name"),
                         .is_for_askers_only = words.has("--only-asker")};
  if (words.has("--always")) answer.granted_until = state::never;
  if (words.has("--for")) {
    const auto time = config::parse_duration(words.one("--for"));
    if (!time || *time < std::chrono::seconds(1) || words.has("--always")) {
      return fail(Fault::usage,
                  "--for takes a duration such as 30m or 8h, and does not go with --always");
    }
    answer.granted_until =
        std::min(now + std::chrono::floor<std::chrono::seconds>(*time), state::never);
  }
  if ((answer.granted_until || answer.grants_kind || answer.is_for_askers_only ||
       words.has("--yes")) &&
      !words.has("ID")) {
    return fail(Fault::usage, "that needs the id of a request", "`hubward approve` lists them.");
  }
  if (answer.grants_kind && !answer.granted_until) {
    return fail(Fault::usage, "--kind needs --for or --always");
  }
  return answer;
}

Json as_json(const Requests& requests, const std::vector<enforce::Grant>& grants) {
  Json listing = {{"requests", Json::array()}, {"grants", Json::array()}};
  for (const enforce::ApprovalRequest& request : requests) {
    Json rules = Json::array();
    for (const enforce::Hold& hold : request.holds) rules.push_back(hold.rule);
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
         {"expiry", expiry == state::never ? Json() : Json(enforce::in_seconds(expiry))}});
  }
  return listing;
}

void show(const Desk& desk, const enforce::ApprovalRequest& request) {
  Terminal& terminal = desk.invocation.terminal;
  terminal.print(fmt::format(", open {}\n{}\n", desk.how_long(request.expiry),
                             prompt_for(request, {.columns = terminal.columns()})),
                 "Request " + request.id);
}

Result<bool> have_typed(const Desk& desk, const enforce::ApprovalRequest& request) {
  const std::optional<std::string> typed = desk.invocation.terminal.ask(
      fmt::format("To approve it, type {}. Or [r]eject, or Enter to leave it:",
                  request.to_be_typed),
      desk.invocation.interruption);
  if (!typed) return fail(Fault::cancelled, "no answer was given");
  if (typed->empty()) return false;
  const bool rejects = std::string_view("reject").starts_with(lowered(*typed));
  TRY(desk.answer(request, {.approves = !rejects, .typed = *typed}));
  return true;
}

/// Shows it and asks. `given` is what the flags say. Returns whether it was answered.
Result<bool> put_to_person(const Desk& desk, const enforce::ApprovalRequest& request,
                           enforce::Answer given) {
  const Invocation& invocation = desk.invocation;
  show(desk, request);
  if (!request.to_be_typed.empty()) return have_typed(desk, request);
  const std::string grantable = grantable_in(request, given.grants_kind);
  std::string question = "Approve it? [y]es, [r]eject, or Enter to leave it:";
  if (!grantable.empty() && given.granted_until) {
    question = fmt::format("This also allows, {}: {}. That covers {}.\n{}",
                           desk.how_long(*given.granted_until), grantable,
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
  if (!typed) return fail(Fault::cancelled, "no answer was given");
  const auto is = [&](std::string_view word) {
    return !typed->empty() && word.starts_with(lowered(*typed));
  };
  const bool may_grant = !grantable.empty() && !given.granted_until;
  if (is("reject") || is("no")) {
    given = {};
  } else if (may_grant && (is("hour") || is("always"))) {
    given.granted_until = is("hour") ? desk.enforcer.now() + std::chrono::hours(1) : state::never;
  } else if (may_grant && is("only")) {
    given.granted_until = state::never;
    given.is_for_askers_only = true;
  } else if (!is("yes")) {
    return false;
  }
  TRY(desk.answer(request, given));
  return true;
}

Result<Exit> go_through_queue(const Desk& desk) {
  Terminal& terminal = desk.invocation.terminal;
  const Requests requests = TRY(desk.clerk.waiting());
  const std::vector<enforce::Grant> grants = TRY(desk.enforcer.approvals().grants());
  if (desk.invocation.words.has("--json")) {
    terminal.print(to_text(as_json(requests, grants)));
    return Exit::done;
  }
  for (const auto& [id, scope, expiry] : grants) {
    terminal.print(fmt::format(", {}: {}", desk.how_long(expiry), scope.wording), "Grant " + id);
  }
  if (requests.empty()) terminal.note("no request is waiting.");
  for (const enforce::ApprovalRequest& request : requests) {
    if (terminal.can_ask()) {
      TRY(put_to_person(desk, request, {.approves = true}));
    } else {
      show(desk, request);
    }
  }
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  return at_desk(invocation, [&](const Desk& desk) -> Result<Exit> {
    const Words& words = invocation.words;
    const enforce::Answer answer = TRY(answer_in(words, desk.enforcer.now()));
    if (!words.has("ID")) return go_through_queue(desk);
    if (words.has("--json")) return fail(Fault::usage, "--json lists the queue, and takes no id");
    const enforce::ApprovalRequest request = TRY(desk.request(words.one("ID")));
    if (invocation.terminal.can_ask() && !words.has("--yes") && !words.has("--name")) {
      return TRY(put_to_person(desk, request, answer)) ? Exit::done : Exit::needs_approval;
    }
    show(desk, request);
    if (!request.to_be_typed.empty() && !words.has("--name")) {
      return fail(Fault::usage, "this request needs the repository's name",
                  "Type it after --name.");
    }
    TRY(desk.answer(request, answer));
    return Exit::done;
  });
}

}  // namespace

Command command() {
  return {
      .name = "approve",
      .summary = "Go through the requests that wait for you, or approve one",
      .options = {{"ID", Takes::optional_operand, "A request's id"},
                  {"--for", Takes::value, "Also allow the like of it for this long, such as 8h"},
                  {"--always", Takes::nothing, "Also allow the like of it from now on"},
                  {"--kind", Takes::nothing,
                   "For a command, the like is that kind of action on that repository, and not "
                   "only that command in that project"},
                  {"--only-asker", Takes::nothing,
                   "The approval and any grant are for the agent that asked, and for no other"},
                  {"--name", Takes::value, "The repository's name, for a request to delete it"},
                  {"--yes", Takes::nothing, "Do not ask on a terminal"},
                  {"--json", Takes::nothing, "List the requests and grants as JSON"}},
      .run = run};
}

}  // namespace hubward::cli::approve
