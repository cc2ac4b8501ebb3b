#include <fmt/format.h>

#include "tools/api/shared_shapes.hpp"
#include "tools/pull_requests/reviewers.hpp"

namespace hubward::tools::create_pull_request {
namespace {

struct Arguments : RepoArgs, pulls::Reviewers {
  std::string title;
  std::string body;
  std::string head;
  std::string base;
  bool draft = false;
  bool maintainer_can_modify = false;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  TRY(pulls::check_head(args.head));
  TRY(pulls::check_reviewers(args.reviewers, args));
  policy::Actions actions{
      {.effect = Effect::create_pull_request, .repository = args.full_name(), .ref = args.base}};
  // The fork's commits become readable here. The fork is as visible as the pull request, so it is
  // not a private source.
  if (const std::size_t colon = args.head.find(':'); colon != std::string::npos) {
    actions.push_back({.effect = Effect::read,
                       .repository = args.head.substr(0, colon) + '/' + args.repo,
                       .visibility = policy::Visibility::public_});
  }
  return actions;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json request =
      pulls::without_blanks({{"title", args.title},
                             {"body", args.body},
                             {"head", args.head},
                             {"base", args.base},
                             {"draft", args.draft},
                             {"maintainer_can_modify", args.maintainer_can_modify}});
  const Json pull = TRY(context.github.post(args.route() / "pulls", request));
  const std::int64_t number = integer_at(pull, "number").value_or(0);
  const pulls::PullArgs opened{{{args.owner, args.repo}, number}};
  context.write_recorder.record_creation(undo::resources::new_pull, opened.address(), pull);

  // A failure becomes a note, since an error could make the agent open a second pull request.
  Result<std::vector<std::string>> notes =
      pulls::request_reviewers(args.reviewers, opened, &pull, context);
  if (!notes) {
    notes = std::vector{fmt::format(
        "Pull request #{} was opened, but requesting its reviewers failed; update_pull_request "
        "can try again. {}",
        number, notes.error().text())};
  }
  return api::Reply{.data = shapes::id_and_url(pull), .notes = *std::move(notes)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "create_pull_request",
       .title = "Open a pull request",
       .description = "Propose merging branch head into base.",
       .toolset = "pull_requests",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"},
       .app = "pr-write",
       .app_fields = "title body head base draft maintainer_can_modify reviewers"},
      {owner(), repo(),
       api::required("title", &Arguments::title, "", {.format = StringFormat::prose}),
       api::optional("body", &Arguments::body, "", {.format = StringFormat::prose}),
       api::required("head", &Arguments::head, "owner:branch if in a fork"),
       api::required("base", &Arguments::base, "", {.format = StringFormat::ref}),
       api::optional("draft", &Arguments::draft, ""),
       api::optional("maintainer_can_modify", &Arguments::maintainer_can_modify, ""),
       pulls::reviewers()},
      prepare, run, {"closes the pull request", "The closed pull request stays visible.", true});
}

}  // namespace hubward::tools::create_pull_request
