#include "tools/api/paging.hpp"
#include "tools/governance/ruleset.hpp"
#include "tools/governance/scope.hpp"

namespace hubward::tools::repository_ruleset_read {
namespace {

struct Arguments : governance::ScopeArgs, PageArgs {
  std::int64_t ruleset_id = 0;
  bool includes_parents = true;
  std::string branch;
  std::string ref;
  std::string actor_name;
  std::string time_period;
  std::string rule_suite_result;
  std::string evaluate_status;
  std::string repository_name;
  std::int64_t rule_suite_id = 0;

  [[nodiscard]] github::Route with_parents(const github::Route& to) const {
    return is_repository() ? to.with("includes_parents", includes_parents ? "true" : "false") : to;
  }
};

const api::Shape& suite_shape() {
  static const api::Shape source = api::Shape{api::phrase("name?")}.keep_rest();
  static const api::Shape evaluation =
      api::Shape{api::phrase("details?"), {"rule_source?", source}}.keep_rest();
  static const api::Shape shape =
      api::Shape{api::Shape::Field("rule_evaluations?", evaluation)}.keep_rest().in_repo(
          "repository");
  return shape;
}

/// A suite names its repository without the owner, and the allow-list needs both.
api::Reply with_repositories(api::Reply reply, const Arguments& args) {
  api::for_each_at(reply.data, "", [&](Json& suite) {
    suite["repository"] = args.is_repository()
                              ? fmt::format("{}/{}", args.owner, args.repo)
                              : fmt::format("{}/{}", args.org, string_at(suite, "repository_name"));
  });
  return reply;
}

Result<policy::Actions> prepare_branch(Arguments& args, const api::Context& /*context*/) {
  if (!args.is_repository())
    return fail(ErrorKind::usage, "get_rules_for_branch is for the level repository");
  return args.reading();
}

/// Only administrators see the suites, even those of a public repository.
Result<policy::Actions> prepare_suites(Arguments& args, const api::Context& /*context*/) {
  if (args.level == "enterprise") return fail(ErrorKind::usage, "an enterprise has no rule suites");
  return private_read(TRY(args.reading()).front().repository);
}

Result<api::Reply> get(const Arguments& args, const api::Context& context) {
  const Json ruleset =
      TRY(context.github.get(args.with_parents(args.route() / "rulesets" / args.ruleset_id)));
  return api::Reply{.data = governance::ruleset_shape().of(ruleset)};
}

Result<api::Reply> list(const Arguments& args, const api::Context& context) {
  return fetch_page(context, args, args.with_parents(args.route() / "rulesets"),
                    governance::ruleset_shape());
}

Result<api::Reply> list_branch_rules(const Arguments& args, const api::Context& context) {
  return fetch_page(context, args, args.route() / "rules" / "branches" / args.branch,
                    governance::ruleset_shape());
}

Result<api::Reply> list_suites(const Arguments& args, const api::Context& context) {
  const github::Route route =
      (args.route() / "rulesets" / "rule-suites")
          .with("ref", args.ref)
          .with("actor_name", args.actor_name)
          .with("time_period", args.time_period)
          .with("rule_suite_result", args.rule_suite_result)
          .with("evaluate_status", args.evaluate_status)
          .with("repository_name", args.is_repository() ? "" : args.repository_name);
  return with_repositories(TRY(fetch_page(context, args, route, suite_shape())), args);
}

Result<api::Reply> get_suite(const Arguments& args, const api::Context& context) {
  const Json suite =
      TRY(context.github.get(args.route() / "rulesets" / "rule-suites" / args.rule_suite_id));
  return with_repositories({.data = suite_shape().of(suite)}, args);
}

}  // namespace

api::Tool tool() {
  const auto reads = governance::prepare_scope_read<Arguments>;
  const std::vector<api::ItemSpec> rulesets = governance::ruleset_shape().items();
  return api::declare<Arguments>(
      {.name = "repository_ruleset_read",
       .title = "Read rulesets",
       .description = "Read rulesets, the rules that bind a branch, or rule suites: how pushes "
                      "fared against the rules.",
       .toolset = "governance",
       .scopes = governance::read_scopes(),
       .authored_by_writers = true},
      governance::with_scope<Arguments>(
          {api::optional("ruleset_id", &Arguments::ruleset_id, "", positive_int),
           api::optional("includes_parents", &Arguments::includes_parents, "For a repository"),
           api::optional("branch", &Arguments::branch, "", {.format = StringFormat::ref}),
           api::optional("ref", &Arguments::ref, "Filters rule suites, as do the next five",
                         {.format = StringFormat::ref}),
           api::optional("actor_name", &Arguments::actor_name, ""),
           api::optional("time_period", &Arguments::time_period, "",
                         {.choices = {"hour", "day", "week", "month"}}),
           api::optional("rule_suite_result", &Arguments::rule_suite_result, "",
                         {.choices = {"pass", "fail", "bypass", "all"}}),
           api::optional("evaluate_status", &Arguments::evaluate_status, "",
                         {.choices = {"all", "active", "evaluate"}}),
           api::optional("repository_name", &Arguments::repository_name, "",
                         {.format = StringFormat::slug}),
           api::optional("rule_suite_id", &Arguments::rule_suite_id, "", positive_int), page(),
           per_page()}),
      {},
      {{"get", reads, get, rulesets, {"ruleset_id"}},
       {"list", reads, list, rulesets},
       {"get_rules_for_branch", prepare_branch, list_branch_rules, rulesets, {"branch"}},
       {"list_rule_suites", prepare_suites, list_suites, suite_shape().items()},
       {"get_rule_suite", prepare_suites, get_suite, suite_shape().items(), {"rule_suite_id"}}});
}

}  // namespace hubward::tools::repository_ruleset_read
