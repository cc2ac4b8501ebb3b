// Code-scanning alerts and code-quality findings.
#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/security/alerts.hpp"

namespace hubward::tools::code_scanning {
namespace {

using api::phrase;
using api::prose;
using api::Shape;

const Shape& message() {
  static const Shape shape{prose("text?"), prose("markdown?")};
  return shape;
}

Shape alert_with(const Shape& rule) {
  static const Shape scanner{phrase("name?"), phrase("version?"), phrase("guid?")};
  static const Shape instance{
      "ref?",        phrase("analysis_key?"), phrase("category?"), phrase("environment?"), "state?",
      "commit_sha?", {"message?", message()}, "location?",         "classifications?"};
  return {"number",
          "state",
          {"rule", rule},
          {"tool", scanner},
          {"most_recent_instance?", instance},
          "html_url",
          "created_at?",
          "updated_at?",
          "fixed_at?",
          {"dismissed_by?", shapes::user()},
          "dismissed_at?",
          "dismissed_reason?",
          prose("dismissed_comment?"),
          {"assignees?", shapes::user()}};
}

const Shape& whole_alert() {
  static const Shape rule{phrase("id?"),
                          phrase("name?"),
                          "severity?",
                          "security_severity_level?",
                          prose("description?"),
                          phrase("tags?"),
                          prose("full_description?"),
                          prose("help?"),
                          phrase("help_uri?")};
  static const Shape shape = alert_with(rule);
  return shape;
}

/// Lists omit a rule's help, which is pages long and would be repeated for each of its alerts.
const Shape& listed_alert() {
  static const Shape rule{phrase("id?"),         phrase("name?"),
                          "severity?",           "security_severity_level?",
                          prose("description?"), phrase("tags?")};
  static const Shape shape = alert_with(rule);
  return shape;
}

const Shape& finding() {
  static const Shape rule{phrase("id"),   prose("title"), prose("description?"),
                          prose("help?"), "severity",     "category"};
  static const Shape shape{
      "number", "state", {"rule", rule}, "location", {"message", message()}, "created_at?"};
  return shape;
}

struct GetArgs : alerts::OnAlert {
  Json alert;
};

/// The alert may quote a pull request's code, and only the alert names that pull request.
Result<policy::Actions> prepare_get(GetArgs& arguments, const api::Context& context) {
  const github::Route route = arguments.route() / "code-scanning" / "alerts" / arguments.number;
  arguments.alert = TRY(context.github.fetch(route, std::cref(whole_alert()))).body;
  policy::Actions actions = reading_privately(arguments.full_name());
  actions.front().ref = string_at(arguments.alert, "most_recent_instance/ref");
  return actions;
}

Result<api::Reply> get(const GetArgs& arguments, const api::Context& /*context*/) {
  return api::Reply{.data = arguments.alert};
}

struct ListArgs : InRepository, Paged {
  std::string state = "open";
  std::string ref;
  std::string severity;
  std::string tool_name;
};

Result<policy::Actions> prepare_list(ListArgs& arguments, const api::Context& /*context*/) {
  policy::Actions actions = reading_privately(arguments.full_name());
  actions.front().ref = arguments.ref;
  return actions;
}

Result<api::Reply> list(const ListArgs& arguments, const api::Context& context) {
  const github::Route route = (arguments.route() / "code-scanning" / "alerts")
                                  .with("state", arguments.state)
                                  .with("ref", arguments.ref)
                                  .with("severity", arguments.severity)
                                  .with("tool_name", arguments.tool_name);
  github::Fetched found =
      TRY(context.github.fetch(arguments.paged(route), std::cref(listed_alert())));
  return api::Reply{.data = std::move(found.body), .pager = by_page(arguments, found.has_next())};
}

Result<api::Reply> get_finding(const alerts::OnAlert& arguments, const api::Context& context) {
  const github::Route route = arguments.route() / "code-quality" / "findings" / arguments.number;
  github::Fetched found = TRY(context.github.fetch(route, std::cref(finding())));
  return api::Reply{.data = std::move(found.body)};
}

}  // namespace
}  // namespace hubward::tools::code_scanning

namespace hubward::tools::get_code_scanning_alert {

api::Tool tool() {
  return api::declare({.name = "get_code_scanning_alert",
                       .title = "Get a code-scanning alert",
                       .description = "Get a code-scanning alert, with its rule's help.",
                       .toolset = "code_security",
                       .mutability = api::Mutability::reads,
                       .scopes = {"security_events"},
                       .items = code_scanning::whole_alert().items()},
                      {owner(), repo(), alerts::number()}, code_scanning::prepare_get,
                      code_scanning::get);
}

}  // namespace hubward::tools::get_code_scanning_alert

namespace hubward::tools::list_code_scanning_alerts {

api::Tool tool() {
  using code_scanning::ListArgs;
  return api::declare({.name = "list_code_scanning_alerts",
                       .title = "List code-scanning alerts",
                       .description = "List a repository's code-scanning alerts.",
                       .toolset = "code_security",
                       .mutability = api::Mutability::reads,
                       .scopes = {"security_events"},
                       .items = code_scanning::listed_alert().items()},
                      {owner(), repo(),
                       api::optional("state", &ListArgs::state, "",
                                     {.choices = {"open", "closed", "dismissed", "fixed"}}),
                       api::optional("ref", &ListArgs::ref, "A branch, or refs/pull/N/merge",
                                     {.form = StringFormat::ref}),
                       api::optional("severity", &ListArgs::severity, "",
                                     {.choices = {"critical", "high", "medium", "low", "warning",
                                                  "note", "error"}}),
                       api::optional("tool_name", &ListArgs::tool_name, "The scanner, e.g. CodeQL"),
                       page(), per_page()},
                      code_scanning::prepare_list, code_scanning::list);
}

}  // namespace hubward::tools::list_code_scanning_alerts

namespace hubward::tools::get_code_quality_finding {

api::Tool tool() {
  return api::declare({.name = "get_code_quality_finding",
                       .title = "Get a code-quality finding",
                       .description = "Get a code-quality finding: its rule, place and message.",
                       .toolset = "code_quality",
                       .mutability = api::Mutability::reads,
                       .scopes = {"repo"},
                       .items = code_scanning::finding().items()},
                      {owner(), repo(), alerts::number("findingNumber")},
                      alerts::reads_alerts<alerts::OnAlert>, code_scanning::get_finding);
}

}  // namespace hubward::tools::get_code_quality_finding
