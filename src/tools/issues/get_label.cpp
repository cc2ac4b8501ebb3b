#include "tools/api/repository_arguments.hpp"
#include "tools/issues/labels.hpp"

namespace hubward::tools::get_label {
namespace {

struct Arguments : RepoArgs {
  std::string name;
};

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json label = TRY(context.github.get(args.route() / "labels" / args.name));
  return api::Reply{.data = issues::shaped_label(label)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_label",
       .title = "Get a label",
       .description = "Get a label's colour and description.",
       .toolset = "issues",
       .scopes = {"repo"},
       .items = issues::label_items(),
       .authored_by_writers = true,
       .second_toolset = "labels"},
      {owner(), repo(),
       api::required("name", &Arguments::name, "", {.format = StringFormat::phrase})},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_label
