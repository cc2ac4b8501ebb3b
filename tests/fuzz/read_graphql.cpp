// libFuzzer's entry: any bytes are a GraphQL document, its variables and the name of an operation,
// with a NUL between them.
#include <algorithm>
#include <cstdint>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classify/github/graphql.hpp"
#include "protocols/graphql/document.hpp"
#include "require.hpp"

namespace {

using namespace hubward;
using classify::Nodes;
using classify::Parameters;
using classify::RootField;
using fuzz::require;
using policy::Action;
using policy::Actions;
using policy::Effect;

const Nodes& all_nodes() {
  static const Nodes nodes = {
      {"R", {"Repository", "acme/app"}},
      {"I", {"Issue", "acme/app", 1}},
      {"P", {"PullRequest", "acme/site", 2, "main"}},
      {"F", {"Ref", "acme/app", 0, "refs/heads/main"}},
      {"U", {"User"}},
      {"J", {"ProjectV2"}},
  };
  return nodes;
}

/// Returns the nodes that the gateway would look up.
Nodes nodes_named_by(const std::vector<RootField>& fields) {
  Nodes nodes;
  for (const RootField& field : fields) {
    for (const std::string& id : classify::ids_in(field.arguments)) {
      if (const auto found = all_nodes().find(id); found != all_nodes().end()) nodes.insert(*found);
    }
  }
  return nodes;
}

bool has(const Actions& actions, Effect effect) {
  return std::ranges::count(actions, effect, &Action::effect) > 0;
}

/// A mutation counts in the repository of each node that it names, or else as an unknown write.
void check_mutation(const RootField& field, const Actions& actions) {
  if (has(actions, Effect::unknown_write)) return;
  require(std::ranges::any_of(actions, policy::writes));
  for (const std::string& id : classify::ids_in(field.arguments)) {
    const auto node = all_nodes().find(id);
    require(node != all_nodes().end());
    const std::string& repository = node->second.repository;
    require(repository.empty() || std::ranges::any_of(actions, [&](const Action& action) {
              return policy::writes(action) && action.repository == repository;
            }));
  }
}

void check_query(const Actions& actions) {
  require(std::ranges::all_of(actions, [](const Action& action) {
    return action.effect == Effect::read || action.effect == Effect::reveal_token ||
           !action.uncertainty.empty();
  }));
}

void check_ignored_text(Json body, const Actions& actions) {
  body["query"] = fmt::format("# mutation {{\n,{}\n# }}", string_at(body, "query"));
  const auto outline = [](const Action& one) {
    return std::tie(one.effect, one.repository, one.ref, one.visibility);
  };
  require(std::ranges::equal(classify::classify_graphql(Parameters(body), &all_nodes()), actions,
                             {}, outline, outline));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view input(reinterpret_cast<const char*>(data), size);
  const bool is_text = is_utf8(input);
  const std::string_view query = take_until(input, '\0');
  const bool is_valid = graphql::parse(query).has_value();
  // JSON can hold nothing else.
  if (!is_text) return 0;

  Json body = {{"query", query}};
  if (Result<Json> variables = parse_json(take_until(input, '\0'));
      variables && variables->is_object()) {
    body["variables"] = *std::move(variables);
  }
  if (!input.empty()) body["operationName"] = input;
  const Parameters request(body);
  const std::vector<RootField> fields = classify::root_fields(request);
  const Nodes nodes = nodes_named_by(fields);
  const Actions actions = classify::classify_graphql(request, &nodes);

  require(actions == classify::classify_graphql(request, &all_nodes()));
  if (!is_valid) {
    require(fields.empty() &&
            (!contains(query, "mutation") || has(actions, Effect::unknown_write)));
    return 0;
  }
  if (std::ranges::none_of(fields, &RootField::is_mutation)) check_query(actions);
  for (const RootField& field : fields) {
    if (field.is_mutation && field.name != "__typename") check_mutation(field, actions);
  }
  check_ignored_text(body, actions);
  return 0;
}
