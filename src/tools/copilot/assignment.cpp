// The two tools that assign an issue to Copilot's coding agent.
#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"
#include "tools/api/shape.hpp"
#include "tools/issues/issue.hpp"
#include "tools/issues/reasons.hpp"

namespace hubward::tools::copilot {
namespace {

using namespace std::chrono_literals;

struct AssignArgs : issues::IssueArgs, issues::Reasons {
  std::string base_ref;
  std::string custom_instructions;

  // The prepare step fills in the rest.
  std::string copilot_id;
  /// The response to `issue_query` before the assignment.
  Json before;
};

constexpr std::string_view copilot_login = "copilot-swe-agent";

constexpr std::string_view actors_query = R"(
query($owner: String!, $repo: String!, $after: String) {
  repository(owner: $owner, name: $repo) {
    suggestedActors(first: 100, after: $after, capabilities: [CAN_BE_ASSIGNED]) {
      nodes { ... on Bot { id login } }
      pageInfo { hasNextPage endCursor }
    }
  }
})";

constexpr std::string_view issue_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    id
    issue(number: $number) {
      id url
      timelineItems(last: 20, itemTypes: [CROSS_REFERENCED_EVENT]) {
        nodes {
          ... on CrossReferencedEvent {
            source { ... on PullRequest { number url title state author { login } } }
          }
        }
      }
    }
  }
})";

constexpr std::string_view assign_mutation = R"(
mutation($input: AddAssigneesToAssignableInput!) {
  addAssigneesToAssignable(input: $input) { clientMutationId }
})";

const api::Shape& pull_shape() {
  static const api::Shape shape{"number", "url", api::prose("title"), "state"};
  return shape;
}

Result<std::string> find_copilot(const AssignArgs& args, const api::Context& context) {
  Json variables = {{"owner", args.owner}, {"repo", args.repo}};
  for (int page = 0; page < github::max_pages; ++page) {
    const Json data = TRY(context.github.graphql({actors_query, variables}));
    const Json& actors = member(data, "repository/suggestedActors");
    for (const Json& actor : member(actors, "nodes")) {
      if (string_at(actor, "login") == copilot_login) return std::string(string_at(actor, "id"));
    }
    if (member(actors, "pageInfo/hasNextPage") != true) break;
    variables["after"] = string_at(actors, "pageInfo/endCursor");
  }
  return fail(ErrorKind::refused, "Copilot cannot be assigned in this repository",
              "Ask the user to turn on Copilot's coding agent for it.");
}

/// Returns a pull request by Copilot that mentions the issue now and did not before, or null.
Json new_pull_request(const Json& before, const Json& now) {
  constexpr std::string_view mentions = "repository/issue/timelineItems/nodes";
  for (const Json& mention : member(now, mentions)) {
    const bool is_old = std::ranges::any_of(member(before, mentions), [&](const Json& old) {
      return string_at(old, "source/url") == string_at(mention, "source/url");
    });
    if (!is_old && string_at(mention, "source/author/login") == copilot_login) {
      return member(mention, "source");
    }
  }
  return {};
}

/// Copilot usually opens a draft within seconds. A failure here does not affect the assignment.
Json await_pull_request(const AssignArgs& args, const api::Context& context) {
  for (const Duration pause : {0ms, 500ms, 1500ms, 2000ms, 4000ms}) {
    if (!context.deadline.sleep(pause)) break;
    const Result<Json> now = context.github.graphql({issue_query, args.variables()});
    if (!now) break;
    if (Json opened = new_pull_request(args.before, *now); !opened.is_null()) return opened;
    context.progress("Copilot is assigned; waiting for its pull request");
  }
  return {};
}

/// A suggestion also counts as `start_agent`, since GitHub decides whether to apply it.
Result<policy::Actions> prepare_assignment(AssignArgs& args, const api::Context& context) {
  auto [issue, copilot_id] =
      in_parallel([&] { return context.github.graphql({issue_query, args.variables()}); },
                  [&] { return find_copilot(args, context); });
  args.before = TRY(std::move(issue));
  args.copilot_id = TRY(std::move(copilot_id));
  return policy::Actions{
      {.effect = Effect::start_agent, .repository = args.full_name(), .ref = args.base_ref},
      {.effect = Effect::edit_issue, .repository = args.full_name()}};
}

Result<api::Reply> assign(const AssignArgs& args, const api::Context& context) {
  const Json& repository = member(args.before, "repository");
  Json task = {{"targetRepositoryId", string_at(repository, "id")}};
  if (!args.base_ref.empty()) task["baseRef"] = args.base_ref;
  if (!args.custom_instructions.empty()) {
    task["customInstructions"] = args.custom_instructions;
  }
  Json input = {{"assignableId", string_at(repository, "issue/id")}};
  if (args.has_reasons()) {
    input["assignees"].push_back(args.for_graphql({{"actorId", args.copilot_id}}));
  } else {
    input["assigneeIds"].push_back(args.copilot_id);
  }
  if (!args.is_suggestion) input["agentAssignment"] = std::move(task);
  TRY(context.github.graphql({.document = assign_mutation,
                              .variables = {{"input", input}},
                              .features = "issues_copilot_assignment_api_support"}));

  const Json opened = args.is_suggestion ? Json() : await_pull_request(args, context);
  Json result = {
      {"message", opened.is_null() ? "Copilot is assigned, and has no pull request yet."
                                   : "Copilot is assigned, and has opened a pull request."},
      {"issue_number", args.issue_number},
      {"issue_url", string_at(repository, "issue/url")},
      {"owner", args.owner},
      {"repo", args.repo}};
  if (args.has_reasons()) result["is_suggestion"] = args.is_suggestion;
  if (args.is_suggestion) {
    result["message"] = "Copilot is suggested, and starts once that is accepted.";
  } else if (opened.is_null()) {
    result["note"] = "Once there is one, issue_read shows it under closed_by_pull_requests.";
  } else {
    result["pull_request"] = pull_shape().of(opened);
  }
  return api::Reply{.data = std::move(result)};
}

api::Tool assignment_tool(api::ToolInfo info, const api::Bindings<AssignArgs>& reasons = {}) {
  info.mutability = api::Mutability::adds;
  info.scopes = {"repo"};
  info.items = pull_shape().items("pull_request");
  api::Bindings<AssignArgs> bindings = {
      owner(), repo(), issues::issue_number(),
      api::optional("base_ref", &AssignArgs::base_ref, "Branch to start from",
                    {.format = StringFormat::ref}),
      api::optional("custom_instructions", &AssignArgs::custom_instructions, "",
                    {.format = StringFormat::prose})};
  bindings.insert(bindings.end(), reasons.begin(), reasons.end());
  return api::declare(std::move(info), std::move(bindings), prepare_assignment, assign,
                      inverses::copilot);
}

}  // namespace
}  // namespace hubward::tools::copilot

namespace hubward::tools::assign_copilot_to_issue {

api::Tool tool() {
  return copilot::assignment_tool(
      {.name = "assign_copilot_to_issue",
       .title = "Assign Copilot to an issue",
       .description = "Have Copilot's coding agent work on an issue and open a pull request.",
       .toolset = "copilot"});
}

}  // namespace hubward::tools::assign_copilot_to_issue

namespace hubward::tools::assign_copilot_to_issue_with_intent {

api::Tool tool() {
  api::Binding<issues::Reasons> rationale = api::required(issues::rationale());
  rationale.parameter.limits.min_length = 1;
  return copilot::assignment_tool(
      {.name = "assign_copilot_to_issue_with_intent",
       .title = "Assign Copilot, and say why",
       .description = "Have Copilot's coding agent work on an issue, or suggest that, and record "
                      "why. A suggestion takes neither base_ref nor custom_instructions along.",
       .toolset = "copilot_issue_intents"},
      {std::move(rationale), api::required(issues::confidence()),
       api::required(issues::is_suggestion())});
}

}  // namespace hubward::tools::assign_copilot_to_issue_with_intent
