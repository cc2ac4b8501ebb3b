// These granular tools hide comments and reviews, and remove reactions.
#include <algorithm>

#include "base/text.hpp"
#include "protocols/github/documents.hpp"
#include "tools/api/granular.hpp"
#include "tools/issues/comments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools {
namespace {

enum class Subject : std::uint8_t { issue, issue_comment, review_comment, review };

struct ModerationArgs : NumberedArgs {
  /// This is the id of the comment or the review.
  std::int64_t id = 0;
  std::int64_t reaction_id = 0;
  std::string classifier;

  // The prepare step fills in the rest.
  github::Route subject;
  Json address;
  Json reaction;
};

template <Subject subject>
Result<Json> fetch_subject(ModerationArgs& args, const api::Context& context) {
  const std::string_view on = subject <= Subject::issue_comment ? "issues" : "pulls";
  const bool is_comment = subject == Subject::issue_comment || subject == Subject::review_comment;
  args.subject =
      is_comment ? args.route() / on / "comments" / args.id : args.route() / on / args.number;
  if (subject == Subject::review) args.subject = args.subject / "reviews" / args.id;
  Json found = TRY(context.github.get(args.subject));
  args.address = undo::resources::make_address(
      args.full_name(), is_comment ? issues::number_of_subject(found) : args.number);
  if (is_comment) args.address.update({{"on", on}, {"comment", args.id}});
  return found;
}

template <Subject subject>
Result<policy::Actions> prepare_hiding(ModerationArgs& args, const api::Context& context) {
  const Json found = TRY(fetch_subject<subject>(args, context));
  args.address["node"] = string_at(found, "node_id");
  return repo_action<Effect::comment>(args, context);
}

Result<api::Reply> set_hiding(const ModerationArgs& args, const api::Context& context) {
  const std::string_view node = string_at(args.address, "node");
  const Json state = TRY(context.write_recorder.record_edit(
      {undo::resources::hidden_comment, args.address, {"hiding"}},
      [&] { return github::set_minimized(node, args.classifier, context.github); }));
  Json result = {{"node_id", node}, {"is_minimized", member(state, "isMinimized") == true}};
  if (member(state, "minimizedReason").is_string())
    result["minimized_reason"] = member(state, "minimizedReason");
  return api::Reply{.data = std::move(result)};
}

template <Subject subject>
Result<policy::Actions> prepare_reaction_removal(ModerationArgs& args,
                                                 const api::Context& context) {
  TRY(fetch_subject<subject>(args, context));
  TRY(context.github.list(args.subject / "reactions", [&](const Json& each) {
    if (integer_at(each, "id") == args.reaction_id) args.reaction = each;
    return args.reaction.is_null();
  }));
  if (args.reaction.is_null())
    return fail(ErrorKind::not_found, "it has no reaction with that id",
                "The tool that added it gave the id.");
  if (!context.github.viewer().empty() &&
      !context.github.is_viewer(string_at(args.reaction, "user/login")))
    return fail(ErrorKind::refused, "that reaction is someone else's");
  return repo_action<Effect::react>(args, context);
}

Result<api::Reply> remove_reaction(const ModerationArgs& args, const api::Context& context) {
  const Json state = {{"content", string_at(args.reaction, "content")}};
  Json address = args.address;
  address.update(state);
  address["login"] = string_at(args.reaction, "user/login");
  const Result<Json> removed = context.github.remove(args.subject / "reactions" / args.reaction_id);
  if (removed || removed.error().kind == ErrorKind::uncertain)
    context.write_recorder.record_change(undo::resources::removed_reaction,
                                         {address, state, nullptr});
  TRY(removed);
  return api::Reply{.data = "reaction removed successfully"};
}

template <Subject subject>
api::Tool declare_on(std::string_view name, std::string_view title, std::string_view description,
                     const api::Bindings<ModerationArgs>& more,
                     api::Prepare<ModerationArgs> prepare, api::Run<ModerationArgs> run,
                     api::UndoInfo undo_info) {
  api::Bindings<ModerationArgs> all = {owner(), repo()};
  if (subject == Subject::issue || subject == Subject::review) {
    all.emplace_back(api::required(subject == Subject::issue ? "issue_number" : "pullNumber",
                                   &ModerationArgs::number, "", positive_int));
  }
  if (subject != Subject::issue) {
    all.push_back(api::required(subject == Subject::review ? "review_id" : "comment_id",
                                &ModerationArgs::id, "", positive_int));
  }
  all.insert(all.end(), more.begin(), more.end());
  constexpr api::Mutability changes = api::Mutability::changes;
  return api::declare(subject <= Subject::issue_comment
                          ? granular::issue_tool(name, title, changes, description)
                          : granular::pull_tool(name, title, changes, description),
                      std::move(all), std::move(prepare), run, undo_info);
}

template <Subject subject>
api::Tool hiding_tool(std::string_view name, std::string_view title) {
  const api::Limits classifiers{.choices = {"SPAM", "ABUSE", "OFF_TOPIC", "OUTDATED", "DUPLICATE",
                                            "RESOLVED", "LOW_QUALITY"}};
  return declare_on<subject>(
      name, title, "Collapse it on GitHub, with a reason. Anyone can still open it.",
      {api::required("classifier", &ModerationArgs::classifier, "", classifiers)},
      prepare_hiding<subject>, set_hiding, {"restores whether it is hidden"});
}

template <Subject subject>
api::Tool unhiding_tool(std::string_view name, std::string_view title) {
  return declare_on<subject>(name, title, "Show it in full again, after it was hidden.", {},
                             prepare_hiding<subject>, set_hiding,
                             {"restores whether it is hidden"});
}

template <Subject subject>
api::Tool reaction_removal_tool(std::string_view name, std::string_view title) {
  return declare_on<subject>(
      name, title, "Remove a reaction of yours, by its id.",
      {api::required("reaction_id", &ModerationArgs::reaction_id, "", positive_int)},
      prepare_reaction_removal<subject>, remove_reaction, {"adds the reaction again"});
}

}  // namespace

api::Tool hide_issue_comment::tool() {
  return hiding_tool<Subject::issue_comment>("hide_issue_comment", "Hide a comment");
}

api::Tool unhide_issue_comment::tool() {
  return unhiding_tool<Subject::issue_comment>("unhide_issue_comment", "Unhide a comment");
}

api::Tool hide_pull_request_review_comment::tool() {
  return hiding_tool<Subject::review_comment>("hide_pull_request_review_comment",
                                              "Hide a review comment");
}

api::Tool unhide_pull_request_review_comment::tool() {
  return unhiding_tool<Subject::review_comment>("unhide_pull_request_review_comment",
                                                "Unhide a review comment");
}

api::Tool hide_pull_request_review::tool() {
  return hiding_tool<Subject::review>("hide_pull_request_review", "Hide a review");
}

api::Tool unhide_pull_request_review::tool() {
  return unhiding_tool<Subject::review>("unhide_pull_request_review", "Unhide a review");
}

api::Tool remove_issue_reaction::tool() {
  return reaction_removal_tool<Subject::issue>("remove_issue_reaction",
                                               "Remove a reaction from an issue");
}

api::Tool remove_issue_comment_reaction::tool() {
  return reaction_removal_tool<Subject::issue_comment>("remove_issue_comment_reaction",
                                                       "Remove a reaction from a comment");
}

api::Tool remove_pull_request_review_comment_reaction::tool() {
  return reaction_removal_tool<Subject::review_comment>(
      "remove_pull_request_review_comment_reaction", "Remove a reaction from a review comment");
}

}  // namespace hubward::tools
