#include "tools/api/repository_arguments.hpp"
#include "tools/issues/labels.hpp"

namespace hubward::tools::get_label {
namespace {

struct Arguments : InRepository {
  std::string name;
};

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const Json label = TRY(context.github.get(arguments.route() / "labels" / arguments.name));
  return api::Reply{.data = issues::label_of(label)};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "get_label",
                       .title = "Get a label",
                       .description = "Get a label's colour and description.",
                       .toolset = "issues",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = issues::label_items(),
                       .is_curated = true,
                       .also_in = "labels"},
                      {owner(), repo(),
                       api::required("name", &Arguments::name, "", {.form = StringFormat::phrase})},
                      acts<Effect::read>, run);
}

}  // namespace hubward::tools::get_label
