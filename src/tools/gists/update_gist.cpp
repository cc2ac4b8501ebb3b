#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/api/body_change.hpp"
#include "tools/gists/gist.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::update_gist {
namespace {

struct Arguments : gists::GistArgs, gists::File {
  /// The prepare step fills in these two.
  Json gist;
  bool has_full_text = true;
};

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  args.gist = TRY(context.github.get(args.route()));
  const Json& gist = args.gist;
  const std::string account(string_at(gist, "owner/login"));
  if (const std::string viewer = context.github.viewer();
      !viewer.empty() && !equal_ignoring_case(viewer, account)) {
    return fail(ErrorKind::refused, "only a gist's owner can change it, and this one is not yours",
                "Use create_gist for one of your own.");
  }
  if (args.description) {
    args.description =
        TRY(rewritten({string_at(gist, "description"), account}, *args.description, context));
  }
  std::optional<std::string> previous;
  for (const Json& file : member(gist, "files")) {
    if (string_at(file, "filename") != args.filename) continue;
    previous = string_at(file, "content");
    args.has_full_text =
        member(file, "truncated") != true && string_at(file, "encoding") != "base64";
  }
  const std::string headline = fmt::format(
      "{} {}, {}", previous ? "Replace a file of" : "Add a file to", string_at(gist, "html_url"),
      member(gist, "public") == true ? "a public gist"
                                     : "a secret gist, which anyone who has its URL can read");
  api::CallPlan plan = TRY(args.plan_write(account, headline, previous));
  if (previous) plan.approval_key = sha256_hex(*previous);
  return plan;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const auto patch = [&] { return context.github.patch(args.route(), args.request()); };
  if (!args.has_full_text) {
    const Json gist = TRY(patch());
    context.write_recorder.add_caveat(
        "GitHub did not return the file's full previous text; the gist's history has it.");
    return gists::receipt(gist);
  }
  undo::ResourceEdit edit{
      undo::resources::gist, {{"id", args.id}}, {"file " + args.filename}, &args.gist};
  if (args.description) edit.fields.emplace_back("description");
  return gists::receipt(TRY(context.write_recorder.record_edit(edit, patch)));
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "update_gist",
       .title = "Update a gist",
       .description = "Add or replace one file of a gist of yours. The others stay.",
       .toolset = "gists",
       .mutability = api::Mutability::changes,
       .scopes = {"gist"}},
      {gists::gist_id(), gists::File::filename_binding(), gists::File::content_binding(),
       gists::File::description_binding()},
      prepare, run,
      {"restores the file and the description", "The gist's history keeps what was written."});
}

}  // namespace hubward::tools::update_gist
