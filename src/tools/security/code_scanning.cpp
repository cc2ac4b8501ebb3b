// Code-scanning alerts and code-quality findings.
#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/security/alerts.hpp"

namespace hubward::tools::code_scanning {
namespace {

using api::phrase;
using api::prose;
using api::Shape;

const Shape& message_shape() {
  static const Shape shape{prose("text?"), prose("markdown?")};
  return shape;
}

Shape make_alert_shape(const Shape& rule) {
  static const Shape scanner{phrase("name?"), phrase("version?"), phrase("guid?")};
  static const Shape instance{"ref?",
                              phrase("analysis_key?"),
                              phrase("category?"),
                              phrase("environment?"),
                              "state?",
                              "commit_sha?",
                              {"message?", message_shape()},
                              "location?",
                              "classifications?"};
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

const Shape& alert_shape() {
  static const Shape rule{phrase("id?"),
                          phrase("name?"),
                          "severity?",
                          "security_severity_level?",
                          prose("description?"),
                          phrase("tags?"),
                          prose("full_description?"),
                          prose("help?"),
                          phrase("help_uri?")};
  static const Shape shape = make_alert_shape(rule);
  return shape;
}

/// Lists omit a rule's help, which is pages long and would be repeated for each of its alerts.
const Shape& summary_shape() {
  static const Shape rule{phrase("id?"),         phrase("name?"),
                          "severity?",           "security_severity_level?",
                          prose("description?"), phrase("tags?")};
  static const Shape shape = make_alert_shape(rule);
  return shape;
}

const Shape& finding_shape() {
  static const Shape rule{phrase("id"),   prose("title"), prose("description?"),
                          prose("help?"), "severity",     "category"};
  static const Shape shape{
      "number", "state", {"rule", rule}, "location", {"message", message_shape()}, "created_at?"};
  return shape;
}

struct GetArgs : NumberedArgs {
  Json alert;
};

/// The alert may quote a pull request's code, and only the alert names that pull request.
Result<policy::Actions> prepare_get(GetArgs& args, const api::Context& context) {
  const github::Route route = args.route() / "code-scanning" / "alerts" / args.number;
  args.alert = TRY(context.github.fetch(route, std::cref(alert_shape()))).body;
  policy::Actions actions = private_read(args.full_name());
  actions.front().ref = string_at(args.alert, "most_recent_instance/ref");
  return actions;
}

Result<api::Reply> get(const GetArgs& args, const api::Context& /*context*/) {
  return api::Reply{.data = args.alert};
}

struct ListArgs : RepoArgs, PageArgs {
  std::string state = "open";
  std::string ref;
  std::string severity;
  std::string tool_name;
};

Result<policy::Actions> prepare_list(ListArgs& args, const api::Context& /*context*/) {
  policy::Actions actions = private_read(args.full_name());
  actions.front().ref = args.ref;
  return actions;
}

Result<api::Reply> list(const ListArgs& args, const api::Context& context) {
  const github::Route route = (args.route() / "code-scanning" / "alerts")
                                  .with("state", args.state)
                                  .with("ref", args.ref)
                                  .with("severity", args.severity)
                                  .with("tool_name", args.tool_name);
  return fetch_page(context, args, route, summary_shape());
}

Result<api::Reply> get_finding(const NumberedArgs& args, const api::Context& context) {
  const github::Route route = args.route() / "code-quality" / "findings" / args.number;
  github::FetchedPage found = TRY(context.github.fetch(route, std::cref(finding_shape())));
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
                       .scopes = {"security_events"},
                       .items = code_scanning::alert_shape().items()},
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
                       .scopes = {"security_events"},
                       .items = code_scanning::summary_shape().items()},
                      {owner(), repo(),
                       api::optional("state", &ListArgs::state, "",
                                     {.choices = {"open", "closed", "dismissed", "fixed"}}),
                       api::optional("ref", &ListArgs::ref, "A branch, or refs/pull/N/merge",
                                     {.format = StringFormat::ref}),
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
                       .scopes = {"repo"},
                       .items = code_scanning::finding_shape().items()},
                      {owner(), repo(), alerts::number("findingNumber")},
                      alerts::prepare_read<NumberedArgs>, code_scanning::get_finding);
}

}  // namespace hubward::tools::get_code_quality_finding
