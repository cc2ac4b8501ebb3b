#include "tools/api/shape.hpp"
#include "tools/common/arguments.hpp"
#include "tools/common/shapes.hpp"

namespace hubward::tools::get_tag {
namespace {

struct Arguments : InRepository {
  std::string tag;
};

const gate::Shape& annotated() {
  // Without the signed payload, which would repeat the message unmarked.
  static const gate::Shape verification{"verified", "reason"};
  static const gate::Shape shape = gate::Shape{
      gate::prose("message"),
      {"tagger?", shapes::signature()},
      {"verification?", verification}}.and_the_rest();
  return shape;
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const github::Route git = arguments.route() / "git";
  Json ref = TRY(context.github.get((git / "ref" / "tags").along(arguments.tag)));
  if (string_at(ref, "object/type") != "tag") return gate::Reply{std::move(ref)};
  const Json tag = TRY(context.github.get(git / "tags" / string_at(ref, "object/sha")));
  return gate::Reply{annotated().of(tag)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "get_tag",
       .title = "Get a tag",
       .description = "Get a git tag's target and, if annotated, its message.",
       .toolset = "repos",
       .nature = gate::Nature::reads,
       .scopes = {"repo"},
       .items = annotated().items(),
       .is_curated = true},
      {owner(), repo(), gate::required("tag", &Arguments::tag, "", {.form = Form::ref})},
      acts<Effect::read>, run);
}

}  // namespace hubward::tools::get_tag
