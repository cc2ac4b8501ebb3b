#include "tools/pull_requests/edit.hpp"

#include "protocols/github/documents.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/issue.hpp"

namespace hubward::tools::pulls {
namespace {

/// Returns the edits that a single REST request can make.
Json rest_edits(const EditArgs& args) {
  Json edits = without_blanks({{"title", args.title}, {"state", args.state}, {"base", args.base}});
  if (args.changes_body()) edits["body"] = args.body;
  if (args.maintainer_can_modify) {
    edits["maintainer_can_modify"] = *args.maintainer_can_modify;
  }
  return edits;
}

}  // namespace

Result<policy::Actions> prepare_edit(EditArgs& args, const api::Context& context) {
  if (rest_edits(args).empty() && !args.draft && args.reviewers.empty()) {
    return fail(ErrorKind::usage, "there is nothing to change",
                "Give title, body, state, draft, base, maintainer_can_modify or reviewers, or name "
                "body in clear.");
  }
  TRY(check_reviewers(args.reviewers, args));
  if (args.changes_body() || !args.title.empty()) {
    args.before = TRY(context.github.get(args.pull_route()));
    TRY(args.resolve(args.before, context));
  }
  return policy::Actions{
      {.effect = Effect::edit_pull_request, .repository = args.full_name(), .ref = args.base}};
}

Result<policy::Actions> prepare_body(EditArgs& args, const api::Context& context) {
  if (args.body.empty()) args.clear = {"body"};
  return prepare_edit(args, context);
}

Result<api::Reply> edit(const EditArgs& args, const api::Context& context) {
  const Json edits = rest_edits(args);
  const auto patch = [&] { return context.github.patch(args.pull_route(), edits); };
  const Json pull =
      TRY(edits.empty()
              ? context.github.get(args.pull_route())
              : context.write_recorder.record_edit(
                    {undo::resources::pull, args.address(), undo::resources::request_fields(edits),
                     args.before.is_null() ? nullptr : &args.before},
                    patch));
  std::vector<std::string> done;
  if (!edits.empty()) done = {"everything but draft and reviewers was changed"};

  if (args.draft && *args.draft != (member(pull, "draft") == true)) {
    const bool is_draft = *args.draft;
    const Result<Json> changed = context.write_recorder.record_edit(
        {undo::resources::pull, args.address(), {"draft"}, &pull, Json{{"draft", is_draft}}},
        [&] { return github::set_draft(pull, is_draft, context.github); });
    if (!changed) return issues::failed_after(done, changed.error());
  }
  if (args.draft || !edits.empty()) done = {"everything but reviewers was changed"};

  Result<std::vector<std::string>> notes = request_reviewers(args.reviewers, args, &pull, context);
  if (!notes) return issues::failed_after(done, notes.error());
  return api::Reply{.data = shapes::id_and_url(pull), .notes = *std::move(notes)};
}

}  // namespace hubward::tools::pulls
