#include "tools/api/body_change.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/comments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::update_issue_comment {
namespace {

struct Arguments : issues::CommentArgs {
  Json before;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  args.before = TRY(context.github.get(args.target_route()));
  args.body = TRY(rewritten({string_at(args.before, "body"), string_at(args.before, "user/login")},
                            args.body, context));
  return repo_action<Effect::comment>(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json address =
      undo::resources::make_address(args.full_name(), issues::number_of_subject(args.before),
                                    {{"on", "issues"}, {"comment", member(args.before, "id")}});
  const Json comment = TRY(context.write_recorder.record_edit(
      {undo::resources::comment_text, address, {"body"}, &args.before},
      [&] { return context.github.patch(args.target_route(), {{"body", args.body}}); }));
  return api::Reply{.data = shapes::id_and_url(comment)};
}

}  // namespace

api::Tool tool() {
  return api::declare<Arguments>(
      {.name = "update_issue_comment",
       .title = "Edit a comment",
       .description =
           "Replace the text of a comment on an issue, or in a pull request's conversation.",
       .toolset = "issues",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"},
       .is_opt_in = true},
      {owner(), repo(), api::required("comment_id", &Arguments::comment_id, "", positive_int),
       api::required("body", &Arguments::body, "",
                     {.min_length = 1, .format = StringFormat::prose})},
      prepare, run, {"restores the text", "The comment's history keeps what was written.", true});
}

}  // namespace hubward::tools::update_issue_comment
