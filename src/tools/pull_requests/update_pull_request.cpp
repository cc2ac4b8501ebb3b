#include <optional>

#include "tools/common/shapes.hpp"
#include "tools/pull_requests/reviewers.hpp"

namespace hubward::tools::update_pull_request {
namespace {

constexpr std::string_view to_draft = R"(
mutation($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) { pullRequest { id } } })";
constexpr std::string_view to_ready = R"(
mutation($id: ID!) {
  markPullRequestReadyForReview(input: {pullRequestId: $id}) { pullRequest { id } }
})";

struct Arguments : pulls::OnPull, pulls::Reviewers {
  std::string title;
  std::optional<std::string> body;
  std::string state;
  std::string base;
  std::optional<bool> draft;
  std::optional<bool> maintainer_can_modify;
};

/// Those that one REST request makes.
Json edits_in(const Arguments& arguments) {
  Json edits = pulls::without_blanks(
      {{"title", arguments.title}, {"state", arguments.state}, {"base", arguments.base}});
  if (arguments.body) edits["body"] = *arguments.body;
  if (arguments.maintainer_can_modify) {
    edits["maintainer_can_modify"] = *arguments.maintainer_can_modify;
  }
  return edits;
}

Result<policy::Actions> prepare(Arguments& arguments, const gate::Context& /*context*/) {
  if (edits_in(arguments).empty() && !arguments.draft && arguments.reviewers.empty()) {
    return fail(Fault::usage, "there is nothing to change",
                "Give title, body, state, draft, base, maintainer_can_modify or reviewers.");
  }
  TRY(pulls::check_reviewers(arguments.reviewers, arguments));
  return policy::Actions{{.effect = Effect::edit_pull_request,
                          .repository = arguments.full_name(),
                          .ref = arguments.base}};
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const Json edits = edits_in(arguments);
  const Json pull = TRY(edits.empty() ? context.github.get(arguments.pull_route())
                                      : context.github.patch(arguments.pull_route(), edits));
  std::string_view done = edits.empty() ? "" : "everything but draft and reviewers was changed";

  if (arguments.draft && *arguments.draft != (member(pull, "draft") == true)) {
    const Result<Json> turned = context.github.graphql(
        {*arguments.draft ? to_draft : to_ready, {{"id", string_at(pull, "node_id")}}});
    if (!turned) return pulls::failed_after(done, turned.error());
  }
  if (arguments.draft || !edits.empty()) done = "everything but reviewers was changed";

  Result<std::vector<std::string>> notes =
      pulls::request_reviewers(arguments.reviewers, arguments.pull_route(), context);
  if (!notes) return pulls::failed_after(done, notes.error());
  return gate::Reply{.data = shapes::receipt(pull), .notes = *std::move(notes)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "update_pull_request",
       .title = "Edit a pull request",
       .description = "Change the given fields of a pull request. Labels, assignees: issue_write.",
       .toolset = "pull_requests",
       .scopes = {"repo"}},
      {owner(), repo(), pulls::pull_number(),
       gate::optional("title", &Arguments::title, "", {.form = Form::prose}),
       gate::optional("body", &Arguments::body, "", {.form = Form::prose}),
       gate::optional("state", &Arguments::state, "", {.choices = {"open", "closed"}}),
       gate::optional("draft", &Arguments::draft, ""),
       gate::optional("base", &Arguments::base, "", {.form = Form::ref}),
       gate::optional("maintainer_can_modify", &Arguments::maintainer_can_modify, ""),
       pulls::reviewers()},
      prepare, run);
}

}  // namespace hubward::tools::update_pull_request
