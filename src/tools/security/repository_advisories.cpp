// The advisories that repositories keep. Anyone may report one, and it is private until published.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/security/alerts.hpp"

namespace hubward::tools::repository_advisories {
namespace {

using api::phrase;
using api::prose;
using api::Shape;

/// The collaborators and the private fork stay private after publication, so they are omitted.
const Shape& advisory_shape() {
  static const Shape package{"ecosystem", phrase("name")};
  static const Shape vulnerability{{"package", package},
                                   phrase("vulnerable_version_range?"),
                                   phrase("patched_versions?"),
                                   phrase("vulnerable_functions?")};
  static const Shape shape = Shape{"ghsa_id",
                                   "cve_id?",
                                   "repository",
                                   "html_url",
                                   "state",
                                   "private",
                                   prose("summary"),
                                   prose("description?"),
                                   "severity?",
                                   {"author?", shapes::user()},
                                   {"publisher?", shapes::user()},
                                   {"vulnerabilities?", vulnerability},
                                   "cvss?",
                                   "cvss_severities?",
                                   "cwes?",
                                   "cwe_ids?",
                                   "identifiers?",
                                   "credits?",
                                   "submission?",
                                   "created_at?",
                                   "updated_at?",
                                   "published_at?",
                                   "closed_at?",
                                   "withdrawn_at?"}
                                 .authored_by("author/login")
                                 .in_repo("repository")
                                 .private_if("private");
  return shape;
}

struct ListArgs : alerts::LinkPaging {
  std::string state;
  std::string sort;
  std::string direction;
};

struct RepoListArgs : RepoArgs, ListArgs {};

struct OrgListArgs : ListArgs {
  std::string org;
};

std::string repository_in(std::string_view url) {
  url.remove_prefix(std::min(url.find("/repos/"), url.size()));
  consume_prefix(url, "/repos/");
  const std::string_view owner = take_until(url, '/');
  return fmt::format("{}/{}", owner, take_until(url, '/'));
}

Result<api::Reply> list(const ListArgs& args, const api::Context& context,
                        const github::Route& parent) {
  const github::Route route = (parent / "security-advisories")
                                  .with("state", args.state)
                                  .with("sort", args.sort)
                                  .with("direction", args.direction);
  github::FetchedPage found = TRY(context.github.fetch(args.at_cursor(route)));
  api::for_each_at(found.body, "", [](Json& each) {
    if (!each.is_object()) return;
    each.update({{"repository", repository_in(string_at(each, "url"))},
                 {"private", string_at(each, "state") != "published"}});
  });
  return api::Reply{.data = advisory_shape().of(found.body), .pager = alerts::by_link(args, found)};
}

Result<api::Reply> list_for_repo(const RepoListArgs& args, const api::Context& context) {
  return list(args, context, args.route());
}

/// Only the organisation's owners and security managers can get the list.
Result<policy::Actions> prepare_org(OrgListArgs& args, const api::Context& /*context*/) {
  return private_read(args.org);
}

Result<api::Reply> list_for_org(const OrgListArgs& args, const api::Context& context) {
  return list(args, context, github::Route() / "orgs" / args.org);
}

template <typename Arguments>
api::Bindings<Arguments> with_filters(api::Bindings<Arguments> bindings) {
  bindings.insert(
      bindings.end(),
      {api::optional("state", &ListArgs::state, "",
                     {.choices = {"triage", "draft", "published", "closed"}}),
       api::optional("sort", &ListArgs::sort, "", {.choices = {"created", "updated", "published"}}),
       api::optional("direction", &ListArgs::direction, "", {.choices = {"asc", "desc"}}),
       alerts::after(), per_page()});
  return bindings;
}

}  // namespace
}  // namespace hubward::tools::repository_advisories

namespace hubward::tools::list_repository_security_advisories {

api::Tool tool() {
  using repository_advisories::RepoListArgs;
  return api::declare(
      {.name = "list_repository_security_advisories",
       .title = "List a repository's advisories",
       .description = "List a repository's security advisories, drafts and reports too.",
       .toolset = "security_advisories",
       .scopes = {"security_events"},
       .items = repository_advisories::advisory_shape().items()},
      repository_advisories::with_filters<RepoListArgs>({owner(), repo()}),
      repo_action<Effect::read, RepoListArgs>, repository_advisories::list_for_repo);
}

}  // namespace hubward::tools::list_repository_security_advisories

namespace hubward::tools::list_org_repository_security_advisories {

api::Tool tool() {
  using repository_advisories::OrgListArgs;
  return api::declare(
      {.name = "list_org_repository_security_advisories",
       .title = "List an organisation's advisories",
       .description = "List the security advisories of all of an organisation's repositories.",
       .toolset = "security_advisories",
       .scopes = {"security_events"},
       .items = repository_advisories::advisory_shape().items()},
      repository_advisories::with_filters<OrgListArgs>(
          {api::required("org", &OrgListArgs::org, "", {.format = StringFormat::slug})}),
      repository_advisories::prepare_org, repository_advisories::list_for_org);
}

}  // namespace hubward::tools::list_org_repository_security_advisories
