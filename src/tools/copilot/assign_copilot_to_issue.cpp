#include <algorithm>
#include <chrono>

#include "base/together.hpp"
#include "gate/shape.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools::assign_copilot_to_issue {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view copilot = "copilot-swe-agent";

struct Arguments : issues::OnIssue {
  std::string base_ref;
  std::string custom_instructions;

  // The prepare step settles the rest.
  std::string copilot_id;
  /// What `issue_query` gave before the assignment.
  Json before;
};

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

constexpr std::string_view assignment = R"(
mutation($issue: ID!, $copilot: ID!, $task: AgentAssignmentInput!) {
  addAssigneesToAssignable(
      input: {assignableId: $issue, assigneeIds: [$copilot], agentAssignment: $task}) {
    clientMutationId
  }
})";

const gate::Shape& pull_request() {
  static const gate::Shape shape{"number", "url", gate::prose("title"), "state"};
  return shape;
}

Result<std::string> find_copilot(const Arguments& arguments, const gate::Context& context) {
  Json variables = {{"owner", arguments.owner}, {"repo", arguments.repo}};
  for (int page = 0; page < github::max_pages; ++page) {
    const Json data = TRY(context.github.graphql({actors_query, variables}));
    const Json& actors = member(data, "repository/suggestedActors");
    for (const Json& actor : member(actors, "nodes")) {
      if (string_at(actor, "login") == copilot) return std::string(string_at(actor, "id"));
    }
    if (member(actors, "pageInfo/hasNextPage") != true) break;
    variables["after"] = string_at(actors, "pageInfo/endCursor");
  }
  return fail(Fault::refused, "Copilot cannot be assigned in this repository",
              "Ask the user to turn on Copilot's coding agent for it.");
}

/// A pull request of Copilot's that mentions the issue now and did not before, or null.
Json new_pull_request(const Json& before, const Json& now) {
  constexpr std::string_view mentions = "repository/issue/timelineItems/nodes";
  for (const Json& mention : member(now, mentions)) {
    const bool is_old = std::ranges::any_of(member(before, mentions), [&](const Json& old) {
      return string_at(old, "source/url") == string_at(mention, "source/url");
    });
    if (!is_old && string_at(mention, "source/author/login") == copilot) {
      return member(mention, "source");
    }
  }
  return {};
}

/// Copilot usually opens its draft within seconds. The assignment stands whatever happens here.
Json await_pull_request(const Arguments& arguments, const gate::Context& context) {
  for (const Duration pause : {0ms, 500ms, 1500ms, 2000ms, 4000ms}) {
    if (!context.deadline.sleep(pause)) break;
    const Result<Json> now = context.github.graphql({issue_query, arguments.variables()});
    if (!now) break;
    if (Json opened = new_pull_request(arguments.before, *now); !opened.is_null()) return opened;
    context.progress("Copilot is assigned; waiting for its pull request");
  }
  return {};
}

Result<policy::Actions> prepare(Arguments& arguments, const gate::Context& context) {
  auto [issue, copilot_id] =
      together([&] { return context.github.graphql({issue_query, arguments.variables()}); },
               [&] { return find_copilot(arguments, context); });
  arguments.before = TRY(std::move(issue));
  arguments.copilot_id = TRY(std::move(copilot_id));
  return policy::Actions{{.effect = Effect::start_agent,
                          .repository = arguments.full_name(),
                          .ref = arguments.base_ref},
                         {.effect = Effect::edit_issue, .repository = arguments.full_name()}};
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const Json& repository = member(arguments.before, "repository");
  Json task = {{"targetRepositoryId", string_at(repository, "id")}};
  if (!arguments.base_ref.empty()) task["baseRef"] = arguments.base_ref;
  if (!arguments.custom_instructions.empty()) {
    task["customInstructions"] = arguments.custom_instructions;
  }
  TRY(context.github.graphql({.document = assignment,
                              .variables = {{"issue", string_at(repository, "issue/id")},
                                            {"copilot", arguments.copilot_id},
                                            {"task", task}},
                              .features = "issues_copilot_assignment_api_support"}));

  const Json opened = await_pull_request(arguments, context);
  Json result = {
      {"message", opened.is_null() ? "Copilot is assigned, and has no pull request yet."
                                   : "Copilot is assigned, and has opened a pull request."},
      {"issue_number", arguments.issue_number},
      {"issue_url", string_at(repository, "issue/url")},
      {"owner", arguments.owner},
      {"repo", arguments.repo}};
  if (opened.is_null()) {
    result["note"] = "Once there is one, issue_read shows it under closed_by_pull_requests.";
  } else {
    result["pull_request"] = pull_request().of(opened);
  }
  return gate::Reply{.data = std::move(result)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "assign_copilot_to_issue",
       .title = "Assign Copilot to an issue",
       .description = "Have Copilot's coding agent work on an issue and open a pull request.",
       .toolset = "copilot",
       .nature = gate::Nature::adds,
       .scopes = {"repo"},
       .items = pull_request().items("pull_request")},
      {owner(), repo(), issues::issue_number(),
       gate::optional("base_ref", &Arguments::base_ref, "Branch to start from",
                      {.form = Form::ref}),
       gate::optional("custom_instructions", &Arguments::custom_instructions, "",
                      {.form = Form::prose})},
      prepare, run);
}

}  // namespace hubward::tools::assign_copilot_to_issue
