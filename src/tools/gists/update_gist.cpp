#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/gists/gist.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::update_gist {
namespace {

struct Arguments : gists::OnGist, gists::File {
  /// The prepare step fills in these two.
  Json gist;
  bool is_file_given_in_full = true;
};

Result<api::CallPlan> prepare(Arguments& arguments, const api::Context& context) {
  arguments.gist = TRY(context.github.get(arguments.route()));
  const Json& gist = arguments.gist;
  const std::string account(string_at(gist, "owner/login"));
  if (const std::string viewer = context.github.viewer();
      !viewer.empty() && !equal_ignoring_case(viewer, account)) {
    return fail(ErrorKind::refused, "only a gist's owner can change it, and this one is not yours",
                "Use create_gist for one of your own.");
  }
  std::optional<std::string> earlier;
  for (const Json& file : member(gist, "files")) {
    if (string_at(file, "filename") != arguments.filename) continue;
    earlier = string_at(file, "content");
    arguments.is_file_given_in_full =
        member(file, "truncated") != true && string_at(file, "encoding") != "base64";
  }
  const std::string headline = fmt::format(
      "{} {}, {}", earlier ? "Replace a file of" : "Add a file to", string_at(gist, "html_url"),
      member(gist, "public") == true ? "a public gist"
                                     : "a secret gist, which anyone who has its URL can read");
  api::CallPlan intent = TRY(arguments.publication(account, headline, earlier));
  if (earlier) intent.pin = sha256_hex(*earlier);
  return intent;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const auto patch = [&] { return context.github.patch(arguments.route(), arguments.request()); };
  if (!arguments.is_file_given_in_full) {
    const Json gist = TRY(patch());
    context.trail.leave(
        "GitHub did not return the file's full previous text; the gist's history has it.");
    return gists::receipt_for(gist);
  }
  undo::ResourceEdit edit{undo::resources::gist,
                          {{"id", arguments.id}},
                          {"file " + arguments.filename},
                          &arguments.gist};
  if (arguments.description) edit.fields.emplace_back("description");
  return gists::receipt_for(TRY(context.trail.follow(edit, patch)));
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
