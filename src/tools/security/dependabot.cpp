#include "tools/api/shared_shapes.hpp"
#include "tools/security/alerts.hpp"

namespace hubward::tools::dependabot {
namespace {

using api::phrase;
using api::prose;
using api::Shape;

Shape make_alert_shape(const Shape& advisory) {
  return {"number",
          "state",
          "dependency",
          {"security_advisory", advisory},
          "security_vulnerability",
          "html_url",
          "created_at?",
          "updated_at?",
          "fixed_at?",
          "dismissed_at?",
          {"dismissed_by?", shapes::user()},
          "dismissed_reason?",
          prose("dismissed_comment?"),
          "auto_dismissed_at?",
          {"assignees?", shapes::user()}};
}

const Shape& alert_shape() {
  static const Shape reference{phrase("url")};
  static const Shape advisory{"ghsa_id",        "cve_id?",
                              prose("summary"), prose("description?"),
                              "severity",       "vulnerabilities?",
                              "cvss?",          "cvss_severities?",
                              "epss?",          "cwes?",
                              "identifiers?",   {"references?", reference},
                              "published_at?",  "updated_at?",
                              "withdrawn_at?"};
  static const Shape shape = make_alert_shape(advisory);
  return shape;
}

/// Advisories are abridged, since a page of the default size would not fit into a result otherwise.
const Shape& page_shape() {
  static const Shape advisory{"ghsa_id", "cve_id?", prose("summary"), "severity",     "cvss?",
                              "epss?",   "cwes?",   "published_at?",  "withdrawn_at?"};
  static const Shape alert = make_alert_shape(advisory);
  static const Shape shape{{"alerts", alert}};
  return shape;
}

Result<api::Reply> get(const NumberedArgs& args, const api::Context& context) {
  const github::Route route = args.route() / "dependabot" / "alerts" / args.number;
  github::FetchedPage found = TRY(context.github.fetch(route, std::cref(alert_shape())));
  return api::Reply{.data = std::move(found.body)};
}

struct ListArgs : RepoArgs, alerts::LinkPaging {
  std::string state = "open";
  std::string severity;
};

Result<api::Reply> list(const ListArgs& args, const api::Context& context) {
  const github::Route route = (args.route() / "dependabot" / "alerts")
                                  .with("state", args.state)
                                  .with("severity", args.severity);
  github::FetchedPage found = TRY(context.github.fetch(args.at_cursor(route)));
  return api::Reply{.data = page_shape().of({{"alerts", std::move(found.body)}}),
                    .pager = alerts::by_link(args, found, "alerts")};
}

}  // namespace
}  // namespace hubward::tools::dependabot

namespace hubward::tools::get_dependabot_alert {

api::Tool tool() {
  return api::declare({.name = "get_dependabot_alert",
                       .title = "Get a Dependabot alert",
                       .description = "Get an alert on a vulnerable dependency, with its advisory.",
                       .toolset = "dependabot",
                       .scopes = {"security_events"},
                       .items = dependabot::alert_shape().items()},
                      {owner(), repo(), alerts::number()}, alerts::prepare_read<NumberedArgs>,
                      dependabot::get);
}

}  // namespace hubward::tools::get_dependabot_alert

namespace hubward::tools::list_dependabot_alerts {

api::Tool tool() {
  using dependabot::ListArgs;
  return api::declare({.name = "list_dependabot_alerts",
                       .title = "List Dependabot alerts",
                       .description = "List a repository's alerts on vulnerable dependencies.",
                       .toolset = "dependabot",
                       .scopes = {"security_events"},
                       .items = dependabot::page_shape().items()},
                      {owner(), repo(),
                       api::optional("state", &ListArgs::state, "",
                                     {.choices = {"open", "fixed", "dismissed", "auto_dismissed"}}),
                       api::optional("severity", &ListArgs::severity, "",
                                     {.choices = {"low", "medium", "high", "critical"}}),
                       alerts::after(), per_page()},
                      alerts::prepare_read<ListArgs>, dependabot::list);
}

}  // namespace hubward::tools::list_dependabot_alerts
