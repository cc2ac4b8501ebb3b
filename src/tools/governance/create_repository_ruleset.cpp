#include <algorithm>

#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "tools/governance/ruleset.hpp"
#include "tools/governance/scope.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::create_repository_ruleset {
namespace {

struct Rule {
  std::string type;
  Json parameters;
};

struct Actor {
  std::string type;
  std::string bypass_mode;
  std::optional<std::int64_t> id;
};

struct Arguments : governance::ScopeArgs {
  std::string name;
  std::string enforcement;
  std::string target = "branch";
  std::vector<Rule> rules;
  Json conditions;
  std::vector<Actor> bypass_actors;
};

Json request_for(const Arguments& args) {
  Json request = {{"name", args.name},
                  {"target", args.target},
                  {"enforcement", args.enforcement},
                  {"rules", Json::array()}};
  for (const auto& [type, parameters] : args.rules) {
    Json& rule = request["rules"].emplace_back(Json{{"type", type}});
    if (!parameters.is_null()) rule["parameters"] = parameters;
  }
  if (!args.conditions.is_null()) request["conditions"] = args.conditions;
  for (const auto& [type, bypass_mode, id] : args.bypass_actors) {
    Json& actor = request["bypass_actors"].emplace_back(Json{{"actor_type", type}});
    if (!bypass_mode.empty()) actor["bypass_mode"] = bypass_mode;
    if (id) actor["actor_id"] = *id;
  }
  return request;
}

/// GitHub ignores a condition that it does not know, so a typo would widen or void the ruleset.
Result<> check_conditions(const Json& conditions) {
  constexpr std::string_view known =
      "ref_name repository_name repository_id repository_property organization_name "
      "organization_id organization_property";
  for (const auto& [name, condition] : conditions.items()) {
    const auto is_known = [](const auto& field) {
      return is_among(field.first, "include exclude protected repository_ids organization_ids");
    };
    if (!is_among(name, known) || !condition.is_object() ||
        !std::ranges::all_of(condition.get_ref<const Json::object_t&>(), is_known)) {
      return fail(
          ErrorKind::usage,
          fmt::format("the condition {} is unknown, or has an unknown member", abridged(name, 60)),
          R"(One looks like {"ref_name": {"include": ["~DEFAULT_BRANCH"], "exclude": []}}.)");
    }
  }
  return {};
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  if (args.is_repository() && args.target == "repository")
    return fail(ErrorKind::usage, "the target repository is for an organisation or an enterprise");
  for (const Rule& rule : args.rules) {
    if (std::ranges::count(args.rules, rule.type, &Rule::type) > 1)
      return fail(ErrorKind::usage, fmt::format("rules has the type {} twice", rule.type));
    TRY(governance::check_rule(rule.type, rule.parameters));
  }
  TRY(check_conditions(args.conditions));
  return args.writing(Effect::change_protection);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json ruleset = TRY(context.github.post(args.route() / "rulesets", request_for(args)));
  context.write_recorder.record_creation(undo::resources::new_ruleset,
                                         {{"scope", args.path()}, {"id", member(ruleset, "id")}},
                                         ruleset);
  return api::Reply{.data = governance::ruleset_shape().of(ruleset)};
}

}  // namespace

api::Tool tool() {
  const api::Limits any_json{.may_nest = true};
  const api::Limits actor_types{.choices = {"Integration", "OrganizationAdmin", "RepositoryRole",
                                            "Team", "DeployKey", "User", "EnterpriseOwner",
                                            "EnterpriseRole"}};
  return api::declare<Arguments>(
      {.name = "create_repository_ruleset",
       .title = "Create a ruleset",
       .description = "Create a ruleset for a repository, an organisation or an enterprise.",
       .toolset = "governance",
       .mutability = api::Mutability::adds,
       .scopes = governance::write_scopes(),
       .items = governance::ruleset_shape().items(),
       .is_strict = true},
      governance::with_scope<Arguments>(
          {api::required("name", &Arguments::name, "", {.format = StringFormat::phrase}),
           api::required("enforcement", &Arguments::enforcement, "",
                         {.choices = {"disabled", "active", "evaluate"}}),
           api::optional("target", &Arguments::target, "",
                         {.choices = {"branch", "tag", "push", "repository"}}),
           api::required(
               api::list_of("rules", &Arguments::rules, "As in GitHub's API",
                            {api::required("type", &Rule::type, "", {.format = StringFormat::slug}),
                             api::any_object("parameters", &Rule::parameters, "", any_json)})),
           api::any_object("conditions", &Arguments::conditions, "As in GitHub's API", any_json),
           api::list_of("bypass_actors", &Arguments::bypass_actors, "",
                        {api::required("actor_type", &Actor::type, "", actor_types),
                         api::optional("bypass_mode", &Actor::bypass_mode, "",
                                       {.choices = {"always", "pull_request", "exempt"}}),
                         api::optional("actor_id", &Actor::id, "", positive_int)})}),
      prepare, run, {"deletes the ruleset", "What it has blocked meanwhile is not repeated."});
}

}  // namespace hubward::tools::create_repository_ruleset
