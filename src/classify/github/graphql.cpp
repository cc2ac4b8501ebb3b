#include "classify/github/graphql.hpp"

#include <algorithm>
#include <set>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/operation.hpp"
#include "classify/github/request.hpp"
#include "classify/github/route.hpp"
#include "classify/github/search.hpp"
#include "protocols/graphql/document.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::classify {
namespace {

using policy::Actions;
using policy::Effect;

/// A variable is copied for each use, which could make a small request expensive.
constexpr std::size_t max_expanded_bytes = 32_MiB;

/// Replaces the variables in the arguments of one operation's fields.
class ArgumentResolver {
 public:
  explicit ArgumentResolver(const Parameters& request) {
    const Json& given = member(request.body(), "variables");
    variables_ = Parameters(given.is_string() ? parse_body(given.get<std::string>()) : given);
    // The query string may hold variables too.
    if (given.empty() && request.has("variables")) variables_.mark_incomplete();
  }

  Json resolve(const Json& value, const graphql::Operation& operation) {
    if (const std::string_view name = string_at(value, graphql::variable_key); !name.empty()) {
      return value_of(name, operation);
    }
    Json resolved = value;
    if (resolved.is_string()) restore_unknown(resolved.get_ref<std::string&>());
    if (!resolved.is_structured()) return resolved;
    for (Json& child : resolved) child = resolve(child, operation);
    return resolved;
  }

  [[nodiscard]] bool is_over_limit() const { return expanded_bytes_ > max_expanded_bytes; }

 private:
  Json value_of(std::string_view name, const graphql::Operation& operation) {
    if (variables_.is_incomplete() || is_over_limit()) {
      return std::string{shell::unknown::text};
    }
    const bool is_given = variables_.body().contains(name);
    Json value = member(is_given ? variables_.body() : operation.defaults, name);
    expanded_bytes_ += to_text(value).size();
    if (!is_given) for_each_string(value, restore_unknown);
    return value;
  }

  Parameters variables_;
  std::size_t expanded_bytes_ = 0;
};

Actions undetermined(const Parameters& request, std::string_view reason) {
  Actions actions = unlisted_write("POST /graphql", "", request.text());
  actions.back().uncertainty = reason;
  add_effect(actions, Effect::read);
  return actions;
}

Actions classify_mutation(std::string name, const Json& arguments) {
  restore_unknown(name);
  const Parameters input(member(arguments, "input"));
  const auto row = std::ranges::find_if(
      operations(), [&](const Operation& one) { return is_among(name, one.mutations); });
  Actions actions = row == operations().end()
                        ? unlisted_write(name, "", Parameters(arguments).text())
                        : apply(*row, "", input, input.text());
  if (name.starts_with("delete")) {
    actions.insert(actions.begin(), {.effect = Effect::graphql_delete});
  }
  return actions;
}

/// Maps each repository or account that a query reads to whether what it reads there is private.
using Sources = std::map<std::string, bool>;

void add_sources(Sources& sources, std::string_view field, const Json& arguments) {
  if (field == "repository") {
    sources[repository_name(string_at(arguments, "owner"), string_at(arguments, "name"))];
  } else if (field == "search") {
    const std::string_view query = string_at(arguments, "query");
    const bool finds_text = !is_among(string_at(arguments, "type"), "REPOSITORY USER");
    std::set<std::string> scopes = search_scopes(query);
    if (scopes.empty()) scopes.insert("");
    for (const std::string& scope : scopes)
      sources[scope] |= finds_text && may_find_private_data(scope, query);
  }
}

/// Without a name that picks one for certain, each operation may be the one that runs.
std::vector<const graphql::Operation*> selected(const graphql::Document& document,
                                                const std::string& name) {
  const auto is_named = [&](const graphql::Operation& one) { return one.name == name; };
  const bool is_chosen = !name.empty() && std::ranges::any_of(document.operations, is_named);
  std::vector<const graphql::Operation*> found;
  for (const graphql::Operation& operation : document.operations) {
    if (!is_chosen || is_named(operation)) found.push_back(&operation);
  }
  return found;
}

Actions classify_document(const graphql::Document& document, const Parameters& request) {
  constexpr std::size_t max_operations = 100;
  const auto chosen = selected(document, request.value("operationName"));
  if (chosen.size() > max_operations) return undetermined(request, "it has too many operations");

  ArgumentResolver resolver(request);
  Actions actions;
  Sources sources;
  for (const graphql::Operation* operation : chosen) {
    const bool writes = operation->type == graphql::OperationType::mutation;
    // From any repository a query can go on to any other, so those that it names are not all.
    if (!writes) sources[""];
    const auto depth = writes ? graphql::Depth::top_level : graphql::Depth::all;
    for (const graphql::Selection* field : fields_of(*operation, document, depth)) {
      if (field->name == "__typename") continue;
      const Json arguments = resolver.resolve(field->arguments, *operation);
      if (writes) {
        std::ranges::move(classify_mutation(field->name, arguments), std::back_inserter(actions));
      } else {
        add_sources(sources, field->name, arguments);
      }
    }
  }
  if (resolver.is_over_limit()) return undetermined(request, "its variables expand too far");
  for (const auto& [source, is_private] : sources) {
    actions.push_back(read_of(source, is_private));
  }
  return actions;
}

/// A query with a typo needs no approval: without the keyword, GitHub runs no mutation.
bool can_only_read(std::string_view text, const Parameters& request) {
  return (trim(text).starts_with('{') || trim(text).starts_with("query")) &&
         !contains(text, "mutation") && !request.has("operationName");
}

}  // namespace

Actions classify_graphql(const Parameters& request) {
  const std::string text = request.value("query");
  if (text.empty()) return {};
  const Result<graphql::Document> document = graphql::parse(with_unknown_named(text));
  if (document) return classify_document(*document, request);
  if (can_only_read(text, request)) return {{.effect = Effect::read}};
  return undetermined(request, shell::is_known(text)
                                   ? "its GraphQL cannot be parsed, since " + document.error().cause
                                   : std::string(undetermined_request));
}

}  // namespace hubward::classify
