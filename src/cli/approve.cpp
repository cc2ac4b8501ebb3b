#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/requests.hpp"
#include "cli/times.hpp"
#include "enforce/approvals/prompts.hpp"
#include "frontends/console/queue.hpp"

namespace hubward::cli::approve {
namespace {

using Requests = std::vector<enforce::ApprovalRequest>;

constexpr std::string_view scope_choices = "command kind all";

Result<enforce::ApprovalResponse> response_from_args(const ParsedArgs& args) {
  enforce::ApprovalResponse response{.approves = true,
                                     .confirmation = args.value("--name"),
                                     .is_for_askers_only = args.has("--only-asker")};
  if (args.has("--kind")) response.extent = enforce::GrantExtent::kind;
  if (args.has("--scope"))
    response.extent = enforce::grant_extent_named(
        TRY(config::parse_choice(scope_choices, args.value("--scope"), "--scope")));
  if (args.has("--always") && args.has("--for"))
    return fail(ErrorKind::usage, "--for does not go with --always");
  if (args.has("--always")) response.granted_until = store::never;
  if (args.has("--for")) response.granted_until = TRY(parse_expiry(args.value("--for")));
  const bool has_scope = response.extent != enforce::GrantExtent::usual;
  if ((response.granted_until || has_scope || response.is_for_askers_only || args.has("--yes")) &&
      !args.has("ID")) {
    return fail(ErrorKind::usage, "these options need the id of a request",
                "`hubward approve` lists them.");
  }
  if (has_scope && !response.granted_until)
    return fail(ErrorKind::usage, fmt::format("{} needs --for or --always",
                                              args.has("--kind") ? "--kind" : "--scope"));
  return response;
}

Json as_json(const Requests& requests, const std::vector<enforce::Grant>& grants) {
  Json listing = {{"requests", Json::array()}, {"grants", console::grants_json(grants)}};
  for (const enforce::ApprovalRequest& request : requests) {
    Json rules = Json::array();
    for (const enforce::ApprovalReason& reason : request.reasons) rules.push_back(reason.rule);
    listing["requests"].push_back({{"id", request.id},
                                   {"caller", askers_of(request)},
                                   {request.is_command ? "command" : "tool", request.subject},
                                   {"target", request.target},
                                   {"exited", request.is_orphaned()},
                                   {"rules", std::move(rules)},
                                   {"prompt", prompt_for(request)},
                                   {"time", enforce::in_seconds(request.time)},
                                   {"expiry", enforce::in_seconds(request.expiry)}});
  }
  return listing;
}

void show(App& app, const enforce::ApprovalRequest& request) {
  app.terminal.print(fmt::format(", open {}{}\n{}\n", time_left(request.expiry),
                                 request.is_orphaned() ? "; the agent has exited" : "",
                                 prompt_for(request, {.columns = app.terminal.columns()})),
                     "Request " + request.id);
}

enum class Reply : std::uint8_t { answered, left, quit };

Result<Reply> confirm_by_name(App& app, const enforce::ApprovalRequest& request) {
  const std::optional<std::string> typed = app.terminal.ask(
      fmt::format("To approve it, type {}. Or [r]eject, [q]uit, or Enter to leave it:",
                  request.confirmation_text),
      app.interruption);
  if (!typed) return fail(ErrorKind::cancelled, "no answer was given");
  if (typed->empty()) return Reply::left;
  if (std::string_view("quit").starts_with(lowered(*typed))) return Reply::quit;
  const bool rejects = std::string_view("reject").starts_with(lowered(*typed));
  TRY(answer_request(app, request, {.approves = !rejects, .confirmation = *typed}));
  return Reply::answered;
}

/// Lists the answers. Scopes other than the chosen one have numbers.
std::string question_for(const enforce::ApprovalRequest& request,
                         const enforce::ApprovalResponse& response) {
  const std::string grantable = describe_grantable(request, response.extent);
  const std::string covered = grantees_of(request, response.is_for_askers_only);
  std::string question = "  [y]es     allows it once\n";
  if (!grantable.empty() && response.granted_until) {
    question = fmt::format("  [y]es     allows it, and {}, to {}: {}\n",
                           time_left(*response.granted_until), covered, grantable);
  } else if (!grantable.empty()) {
    question += fmt::format(
        "  [h]our    allows it, and for an hour, to {1}: {0}\n"
        "  [a]lways  like [h]our, but permanently\n"
        "  [o]nly    like [a]lways, but only to {2}\n",
        grantable, covered, askers_of(request));
  }
  for (std::size_t number = 1; const enforce::GrantOption& option : grant_options(request)) {
    if (option.description != grantable)
      question +=
          fmt::format("  [{}]       changes the scope to: {}\n", number, option.description);
    ++number;
  }
  return question +
         "  [r]eject  refuses it, and tells the agent\n  [q]uit    stops here\n  Enter     leaves "
         "it waiting\nApprove it?";
}

Result<Reply> prompt_user(App& app, const enforce::ApprovalRequest& request,
                          enforce::ApprovalResponse response) {
  show(app, request);
  if (!request.confirmation_text.empty()) return confirm_by_name(app, request);
  const std::vector<enforce::GrantOption> options = grant_options(request);
  const bool may_grant = !options.empty() && !response.granted_until;
  std::string question = question_for(request, response);
  // Long details push what matters most off the screen.
  constexpr std::ptrdiff_t max_visible_lines = 12;
  if (std::ranges::count(details_of(request, {.columns = app.terminal.columns()}), '\n') >
      max_visible_lines) {
    question = fmt::format("That was {}, which is held because:\n{}{}\n{}", title_of(request),
                           format_reasons(request, {.columns = app.terminal.columns()}),
                           format_warnings(request), question);
  }
  while (const std::optional<std::string> typed = app.terminal.ask(question, app.interruption)) {
    if (typed->empty()) return Reply::left;
    const auto is = [&](std::string_view word) { return word.starts_with(lowered(*typed)); };
    if (is("quit")) return Reply::quit;
    if (const std::int64_t number = parse_integer(*typed).value_or(0);
        number > 0 && number <= std::ssize(options)) {
      response.extent = options[static_cast<std::size_t>(number - 1)].extent;
      question = question_for(request, response);
      continue;
    }
    if (is("reject") || is("no")) {
      response = {};
    } else if (may_grant && is("hour")) {
      response.granted_until = enforce::system_time() + std::chrono::hours(1);
    } else if (may_grant && (is("always") || is("only"))) {
      response.granted_until = store::never;
      response.is_for_askers_only |= is("only");
    } else if (!is("yes")) {
      question = "That is none of the answers. Approve it?";
      continue;
    }
    TRY(answer_request(app, request, response));
    return Reply::answered;
  }
  return fail(ErrorKind::cancelled, "no answer was given");
}

Result<Exit> review_queue(App& app) {
  Terminal& terminal = app.terminal;
  const enforce::ApprovalService& service = *TRY(app.approvals());
  TRY(service.remove_outdated());
  const Requests requests = TRY(service.waiting());
  const std::vector<enforce::Grant> grants = TRY(TRY(app.enforcer())->approvals().grants());
  if (app.args.has("--json")) {
    terminal.print(to_text(as_json(requests, grants)));
    return Exit::done;
  }
  for (const auto& [id, scope, expiry] : grants) {
    terminal.print(fmt::format(", {}: {}", time_left(expiry), scope.description), "Grant " + id);
  }
  if (requests.empty()) terminal.note("no request is waiting.");
  for (const enforce::ApprovalRequest& request : requests) {
    // A grant for an earlier request may have taken this one out of the queue.
    const std::optional<enforce::ApprovalRequest> current =
        TRY(service.approvals.find(request.digest));
    if (!current || current->status != enforce::Status::waiting) continue;
    if (!terminal.can_ask()) {
      show(app, *current);
      continue;
    }
    const Result<Reply> reply = prompt_user(app, *current, {.approves = true});
    if (!reply && reply.error().kind == ErrorKind::not_found) {
      terminal.warn(reply.error().text());
    } else if (TRY(reply) == Reply::quit) {
      break;
    }
  }
  return Exit::done;
}

Result<Exit> run(App& app) {
  const ParsedArgs& args = app.args;
  const enforce::ApprovalResponse response = TRY(response_from_args(args));
  if (!args.has("ID")) return review_queue(app);
  if (args.has("--json")) return fail(ErrorKind::usage, "--json lists the queue, and takes no id");
  const enforce::ApprovalRequest request = TRY(find_request(app, args.value("ID")));
  if (app.terminal.can_ask() && !args.has("--yes") && !args.has("--name")) {
    return TRY(prompt_user(app, request, response)) == Reply::answered ? Exit::done
                                                                       : Exit::needs_approval;
  }
  show(app, request);
  if (!request.confirmation_text.empty() && !args.has("--name")) {
    return fail(ErrorKind::usage, "this request needs the repository's name",
                "Type it after --name.");
  }
  TRY(answer_request(app, request, response));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "approve",
          .summary = "Review the requests that wait for you, or approve one",
          .example = "hubward approve 3f9a1c --for 8h",
          .settings = "http.state",
          .options = {{"ID", Arity::optional_operand, "A request's id"},
                      {"--for", Arity::value, "Also allow calls like it for this long, such as 8h"},
                      {"--always", Arity::none, "Also allow calls like it from now on"},
                      {"--kind", Arity::none,
                       "Let the grant cover every command that does the same to that repository"},
                      {"--scope", Arity::value,
                       "What the grant covers: this command; its kind, as --kind; or all of the "
                       "effect, such as merges with --admin too",
                       "", scope_choices},
                      {"--only-asker", Arity::none,
                       "The approval and any grant are for the agent that asked, and for no other"},
                      {"--name", Arity::value, "The repository's name, for a request to delete it"},
                      {"--yes", Arity::none, "Do not ask on a terminal"},
                      {"--json", Arity::none, "List the requests and grants as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::approve
