#include "tools/pull_requests/editing.hpp"

#include <optional>

#include "protocols/github/documents.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::pulls {
namespace {

/// Returns the edits that a single REST request can make.
Json edits_in(const EditArgs& arguments) {
  Json edits = without_blanks(
      {{"title", arguments.title}, {"state", arguments.state}, {"base", arguments.base}});
  if (arguments.body) edits["body"] = *arguments.body;
  if (arguments.maintainer_can_modify) {
    edits["maintainer_can_modify"] = *arguments.maintainer_can_modify;
  }
  return edits;
}

}  // namespace

Result<policy::Actions> prepare_edit(EditArgs& arguments, const api::Context& /*context*/) {
  if (edits_in(arguments).empty() && !arguments.draft && arguments.reviewers.empty()) {
    return fail(ErrorKind::usage, "there is nothing to change",
                "Give title, body, state, draft, base, maintainer_can_modify or reviewers.");
  }
  TRY(check_reviewers(arguments.reviewers, arguments));
  return policy::Actions{{.effect = Effect::edit_pull_request,
                          .repository = arguments.full_name(),
                          .ref = arguments.base}};
}

Result<api::Reply> edit(const EditArgs& arguments, const api::Context& context) {
  const Json edits = edits_in(arguments);
  const auto patch = [&] { return context.github.patch(arguments.pull_route(), edits); };
  const Json pull =
      TRY(edits.empty() ? context.github.get(arguments.pull_route())
                        : context.trail.follow({undo::resources::pull, arguments.address(),
                                                undo::resources::fields_in(edits)},
                                               patch));
  std::string_view done = edits.empty() ? "" : "everything but draft and reviewers was changed";

  if (arguments.draft && *arguments.draft != (member(pull, "draft") == true)) {
    const bool is_draft = *arguments.draft;
    const Result<Json> turned = context.trail.follow(
        {undo::resources::pull, arguments.address(), {"draft"}, &pull, Json{{"draft", is_draft}}},
        [&] { return github::set_draft(pull, is_draft, context.github); });
    if (!turned) return failed_after(done, turned.error());
  }
  if (arguments.draft || !edits.empty()) done = "everything but reviewers was changed";

  Result<std::vector<std::string>> notes =
      request_reviewers(arguments.reviewers, arguments, &pull, context);
  if (!notes) return failed_after(done, notes.error());
  return api::Reply{.data = shapes::receipt(pull), .notes = *std::move(notes)};
}

}  // namespace hubward::tools::pulls
