#include "classify/github/graphql.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "classify/github/operation.hpp"
#include "classify/github/query_scope.hpp"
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
constexpr std::size_t max_operations = 100;

/// These nodes are in no repository, and a request only refers to them, as to an assignee.
constexpr std::string_view participants =
    "User Bot Mannequin Team Organization IssueType IssueFieldText IssueFieldNumber IssueFieldDate "
    "IssueFieldSingleSelect IssueFieldMultiSelect";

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

Actions undetermined(const Parameters& request, const Nodes* nodes, std::string_view reason) {
  Actions actions = unlisted_write("POST /graphql", "", request.text());
  actions.back().uncertainty = reason;
  actions.push_back(read_of("", nodes != nullptr));
  return actions;
}

Actions classify_mutation(std::string name, const Json& arguments, const std::string& target = {}) {
  restore_unknown(name);
  const Parameters input(member(arguments, "input"));
  const auto row = std::ranges::find_if(
      operations(), [&](const Operation& one) { return is_among(name, one.mutations); });
  Actions actions = row == operations().end()
                        ? unlisted_write(name, target, Parameters(arguments).text())
                        : apply(*row, target, input, input.text());
  if (name.starts_with("delete")) {
    actions.insert(actions.begin(), {.effect = Effect::graphql_delete, .repository = target});
  }
  return actions;
}

/// Replaces the id of a ref by the names that the other form of the mutation has.
Json with_refs_named(Json arguments, const Nodes& nodes) {
  if (const auto ref = nodes.find(string_at(arguments, "input/refId")); ref != nodes.end()) {
    arguments["input"].erase("refId");
    arguments["input"]["ref"] = ref->second.ref;
  }
  if (const auto ref = nodes.find(string_at(arguments, "input/branch/id")); ref != nodes.end()) {
    arguments["input"]["branch"] = {{"repositoryNameWithOwner", ref->second.repository},
                                    {"branchName", ref->second.ref}};
  }
  return arguments;
}

/// The mutation counts as a write to each repository that one of its ids belongs to.
Actions place_mutation(const std::string& name, const Json& arguments, const Nodes& nodes) {
  std::map<std::string, std::string> refs_by_repository;
  bool is_placed = true;
  for (const std::string& id : ids_in(arguments)) {
    const auto found = nodes.find(id);
    if (found != nodes.end() && !found->second.repository.empty()) {
      std::string& ref = refs_by_repository[found->second.repository];
      if (ref.empty()) ref = found->second.ref;
    } else if (found == nodes.end() || !is_among(found->second.type, participants)) {
      is_placed = false;
    }
  }
  if (refs_by_repository.empty()) refs_by_repository[""];
  Actions actions;
  for (auto& [repository, full_ref] : refs_by_repository) {
    std::string_view ref = full_ref;
    consume_prefix(ref, "refs/heads/");
    for (policy::Action& action :
         classify_mutation(name, with_refs_named(arguments, nodes), repository)) {
      if (action.effect == Effect::merge || action.effect == Effect::delete_ref) {
        if (action.ref.empty()) action.ref = ref;
      }
      if (action.effect == Effect::merge) {
        const auto pull = nodes.find(string_at(arguments, "input/pullRequestId"));
        action.item = pull != nodes.end() ? std::to_string(pull->second.number) : "";
      }
      is_placed &= !action.repository.empty() || action.effect == Effect::create_repository;
      actions.push_back(std::move(action));
    }
  }
  if (!is_placed &&
      std::ranges::count(actions, Effect::unknown_write, &policy::Action::effect) == 0) {
    actions.push_back(
        {.effect = Effect::unknown_write,
         .summary =
             fmt::format("runs {} on something that hubward cannot place in a repository", name)});
  }
  return actions;
}

/// Maps each repository or account that a query reads to whether what it reads there is private.
using Sources = std::map<std::string, bool>;

bool searches_text(const Json& arguments) {
  return !is_among(string_at(arguments, "type"), "REPOSITORY USER");
}

void add_search_sources(Sources& sources, const Json& arguments, bool finds_text) {
  const std::string_view query = string_at(arguments, "query");
  std::set<std::string> scopes = search_scopes(query);
  if (scopes.empty()) scopes.insert("");
  for (const std::string& scope : scopes)
    sources[scope] |= finds_text && may_find_private_data(scope, query);
}

std::string repository_in(const Json& arguments) {
  return repository_name(string_at(arguments, "owner"), string_at(arguments, "name"));
}

void add_sources(Sources& sources, std::string_view field, const Json& arguments) {
  if (field == "repository") sources[repository_in(arguments)];
  if (field == "search") add_search_sources(sources, arguments, searches_text(arguments));
}

/// Adds the repositories of the nodes that a query asks for, and returns where its selections are.
Position add_node_sources(Sources& sources, const Json& arguments, const Nodes& nodes) {
  Position position = Position::inside;
  for (const std::string& id : ids_in(arguments)) {
    const auto found = nodes.find(id);
    if (found != nodes.end() && !found->second.repository.empty()) {
      sources[found->second.repository];
    } else if (found != nodes.end() && is_among(found->second.type, participants)) {
      position = Position::outside;
    } else {
      sources[""] = true;
    }
  }
  return position;
}

/// Adds what a query's top-level field reads. What it may read beyond that counts as private.
void add_exact_sources(Sources& sources, const graphql::Selection& field, const Json& arguments,
                       const graphql::Document& document, const Nodes& nodes) {
  if (is_among(field.name, "__type __schema rateLimit meta license licenses")) return;
  Position position = Position::inside;
  if (field.name == "repository") {
    const std::string name = repository_in(arguments);
    sources[name] |= name.empty();
  } else if (field.name == "search") {
    // A search for repositories can go on to their files.
    add_search_sources(
        sources, arguments,
        searches_text(arguments) || !stays_in_scope(field, Position::outside, document));
  } else if (is_among(field.name, "node nodes")) {
    position = add_node_sources(sources, arguments, nodes);
  } else if (is_among(field.name, "viewer user organization repositoryOwner")) {
    position = Position::outside;
  } else {
    sources[""] = true;
  }
  if (!stays_in_scope(field, position, document)) sources[""] = true;
}

/// The reply to a mutation can show any part of what it writes to.
void add_payload_sources(Sources& sources, const graphql::Selection& field, const Actions& writes,
                         const graphql::Document& document) {
  for (const policy::Action& write : writes) {
    const bool is_new =
        write.effect == Effect::create_repository || write.effect == Effect::publish;
    if (!write.repository.empty() && !is_new) sources[write.repository];
  }
  if (!stays_in_scope(field, Position::inside, document)) sources[""] = true;
}

bool asks_for_token(const graphql::Operation& operation, const graphql::Document& document) {
  return std::ranges::count(fields_of(operation, document, graphql::Depth::all), "tempCloneToken",
                            &graphql::Selection::name) > 0;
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

Actions classify_document(const graphql::Document& document, const Parameters& request,
                          const Nodes* nodes) {
  const auto chosen = selected(document, request.value("operationName"));
  if (chosen.size() > max_operations)
    return undetermined(request, nodes, "it has too many operations");

  ArgumentResolver resolver(request);
  Actions actions;
  Sources sources;
  std::size_t root_count = 0;
  for (const graphql::Operation* operation : chosen) {
    const bool writes = operation->type == graphql::OperationType::mutation;
    // From any repository a query can go on to any other, so those that it names are not all.
    if (!writes && nodes == nullptr) sources[""];
    if (asks_for_token(*operation, document)) actions.push_back({.effect = Effect::reveal_token});
    const auto depth = writes || nodes != nullptr ? graphql::Depth::top_level : graphql::Depth::all;
    for (const graphql::Selection* field : fields_of(*operation, document, depth)) {
      if (field->name == "__typename") continue;
      const Json arguments = resolver.resolve(field->arguments, *operation);
      if (nodes != nullptr && ++root_count > max_root_fields)
        return undetermined(request, nodes, "it has too many top-level fields");
      if (writes) {
        Actions mutation = nodes != nullptr ? place_mutation(field->name, arguments, *nodes)
                                            : classify_mutation(field->name, arguments);
        if (nodes != nullptr) add_payload_sources(sources, *field, mutation, document);
        std::ranges::move(mutation, std::back_inserter(actions));
      } else if (nodes != nullptr) {
        add_exact_sources(sources, *field, arguments, document, *nodes);
      } else {
        add_sources(sources, field->name, arguments);
      }
    }
  }
  if (resolver.is_over_limit()) return undetermined(request, nodes, "its variables expand too far");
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

std::vector<RootField> root_fields(const Parameters& request) {
  const Result<graphql::Document> document = graphql::parse(request.value("query"));
  std::vector<RootField> fields;
  if (!document) return fields;
  const auto chosen = selected(*document, request.value("operationName"));
  ArgumentResolver resolver(request);
  for (const graphql::Operation* operation : chosen) {
    if (chosen.size() > max_operations) break;
    for (const graphql::Selection* field :
         fields_of(*operation, *document, graphql::Depth::top_level)) {
      if (fields.size() == max_root_fields) return fields;
      fields.push_back({field->name, resolver.resolve(field->arguments, *operation),
                        operation->type == graphql::OperationType::mutation});
    }
  }
  return fields;
}

Actions classify_graphql(const Parameters& request, const Nodes* nodes) {
  const std::string text = request.value("query");
  if (text.empty()) return {};
  const Result<graphql::Document> document = graphql::parse(with_unknown_named(text));
  if (!document && nodes == nullptr && can_only_read(text, request))
    return {{.effect = Effect::read}};
  if (!document) {
    return undetermined(request, nodes,
                        shell::is_known(text)
                            ? "its GraphQL cannot be parsed, since " + document.error().cause
                            : std::string(undetermined_request));
  }
  return classify_document(*document, request, nodes);
}

}  // namespace hubward::classify
