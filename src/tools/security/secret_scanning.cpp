// A secret may have any format, so redaction is no help here. GitHub is asked to leave it out, and
// comments and metadata are dropped, since a user or a scanner may have quoted it there.
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/security/alerts.hpp"

namespace hubward::tools::secret_scanning {
namespace {

const api::Shape& alert_shape() {
  static const api::Shape location{"path?",       "start_line?", "end_line?",   "start_column?",
                                   "end_column?", "blob_sha?",   "commit_sha?", "html_url?"};
  static const api::Shape shape{"number",
                                "state",
                                "secret_type?",
                                api::phrase("secret_type_display_name?"),
                                "validity?",
                                "publicly_leaked?",
                                "multi_repo?",
                                "is_base64_encoded?",
                                {"first_location_detected?", location},
                                "has_more_locations?",
                                "html_url?",
                                "created_at?",
                                "updated_at?",
                                "resolution?",
                                "resolved_at?",
                                {"resolved_by?", shapes::user()},
                                "push_protection_bypassed?",
                                "push_protection_bypassed_at?",
                                {"push_protection_bypassed_by?", shapes::user()},
                                {"assigned_to?", shapes::user()}};
  return shape;
}

/// Older servers send the secret anyway. Any field that contains it, such as a path, is redacted.
Result<github::FetchedPage> fetch(const api::Context& context, const github::Route& route) {
  github::FetchedPage found = TRY(context.github.fetch(route.with("hide_secret", "true")));
  Json shaped = alert_shape().of(found.body);
  api::for_each_at(found.body, "secret", [&shaped](const Json& value) {
    const std::string_view secret = string_at(value, "");
    for_each_string(shaped, [secret](std::string& text) {
      if (!secret.empty() && contains(percent_decoded(text) + text, secret)) {
        text = "[REDACTED secret]";
      }
    });
  });
  found.body = std::move(shaped);
  return found;
}

Result<api::Reply> get(const NumberedArgs& args, const api::Context& context) {
  github::FetchedPage found =
      TRY(fetch(context, args.route() / "secret-scanning" / "alerts" / args.number));
  return api::Reply{.data = std::move(found.body)};
}

struct ListArgs : RepoArgs, PageArgs {
  std::string state;
  std::string secret_type;
  std::string resolution;
};

Result<api::Reply> list(const ListArgs& args, const api::Context& context) {
  const github::Route route = (args.route() / "secret-scanning" / "alerts")
                                  .with("state", args.state)
                                  .with("secret_type", args.secret_type)
                                  .with("resolution", args.resolution);
  github::FetchedPage found = TRY(fetch(context, args.paged(route)));
  return api::Reply{.data = std::move(found.body), .pager = by_page(args, found.has_next())};
}

}  // namespace
}  // namespace hubward::tools::secret_scanning

namespace hubward::tools::get_secret_scanning_alert {

api::Tool tool() {
  return api::declare(
      {.name = "get_secret_scanning_alert",
       .title = "Get a secret-scanning alert",
       .description = "Get a leaked secret's type, place and state, but never its value.",
       .toolset = "secret_protection",
       .scopes = {"security_events"},
       .items = secret_scanning::alert_shape().items()},
      {owner(), repo(), alerts::number()}, alerts::prepare_read<NumberedArgs>,
      secret_scanning::get);
}

}  // namespace hubward::tools::get_secret_scanning_alert

namespace hubward::tools::list_secret_scanning_alerts {

api::Tool tool() {
  using secret_scanning::ListArgs;
  return api::declare(
      {.name = "list_secret_scanning_alerts",
       .title = "List secret-scanning alerts",
       .description = "List a repository's alerts on leaked secrets, without their values.",
       .toolset = "secret_protection",
       .scopes = {"security_events"},
       .items = secret_scanning::alert_shape().items()},
      {owner(), repo(),
       api::optional("state", &ListArgs::state, "", {.choices = {"open", "resolved"}}),
       api::optional("secret_type", &ListArgs::secret_type, "Types, separated by commas"),
       api::optional("resolution", &ListArgs::resolution, "",
                     {.choices = {"false_positive", "wont_fix", "revoked", "pattern_edited",
                                  "pattern_deleted", "used_in_tests"}}),
       page(), per_page()},
      alerts::prepare_read<ListArgs>, secret_scanning::list);
}

}  // namespace hubward::tools::list_secret_scanning_alerts
