#include "tools/gists/gist.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::create_gist {
namespace {

struct Arguments : gists::File {
  bool is_public = false;
};

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const Json user = TRY(context.github.get(github::Route() / "user"));
  return args.plan_write(std::string(string_at(user, "login")),
                         args.is_public
                             ? "Create a public gist"
                             : "Create a secret gist, which anyone who has its URL can read");
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json request = args.request();
  request["public"] = args.is_public;
  const Json gist = TRY(context.github.post(github::Route() / "gists", request));
  context.write_recorder.record_creation(undo::resources::gist, {{"id", member(gist, "id")}}, gist);
  return gists::receipt(gist);
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "create_gist",
       .title = "Create a gist",
       .description =
           "Create a gist with one file. Its address is enough to read even a secret one.",
       .toolset = "gists",
       .mutability = api::Mutability::adds,
       .scopes = {"gist"}},
      {gists::File::filename_binding(), gists::File::content_binding(),
       gists::File::description_binding(),
       api::optional("public", &Arguments::is_public, "Secret by default")},
      prepare, run, {"deletes the gist", "Whoever has seen it may have kept a copy."});
}

}  // namespace hubward::tools::create_gist
