#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::get_tag {
namespace {

struct Arguments : RepoArgs {
  std::string tag;
};

const api::Shape& annotated() {
  // Without the signed payload, which would repeat the message unmarked.
  static const api::Shape verification{"verified", "reason"};
  static const api::Shape shape = api::Shape{
      api::prose("message"),
      {"tagger?", shapes::signature()},
      {"verification?", verification}}.keep_rest();
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route git = args.route() / "git";
  Json ref = TRY(context.github.get((git / "ref" / "tags").append_path(args.tag)));
  if (string_at(ref, "object/type") != "tag") return api::Reply{std::move(ref)};
  const Json tag = TRY(context.github.get(git / "tags" / string_at(ref, "object/sha")));
  return api::Reply{annotated().of(tag)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_tag",
       .title = "Get a tag",
       .description = "Get a git tag's target and, if annotated, its message.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = annotated().items(),
       .authored_by_writers = true},
      {owner(), repo(), api::required("tag", &Arguments::tag, "", {.format = StringFormat::ref})},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_tag
