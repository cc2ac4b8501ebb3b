#include "tools/notifications/inbox.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::inbox {
namespace {

/// Whoever can see a repository can see these, unlike its alerts, advisories and invitations.
constexpr auto public_subject_types = std::to_array<std::string_view>(
    {"Issue", "PullRequest", "Discussion", "Release", "Commit", "CheckSuite", "WorkflowRun"});

constexpr std::string_view discussion_author_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) { author { login } } }
})";

const api::Shape& notification_shape() {
  static const api::Shape subject{api::prose("title"), "type", "url?", "latest_comment_url?"};
  static const api::Shape repository{"name", "full_name", "private", "html_url"};
  static const api::Shape shape = api::Shape{"id",
                                             "reason",
                                             "unread",
                                             "updated_at",
                                             "last_read_at?",
                                             {"subject", subject},
                                             {"repository", repository}}
                                      .authored_by("subject/author")
                                      .in_repo("repository/full_name")
                                      .private_if("confidential");
  return shape;
}

/// Returns the number at the end of the subject's URL.
std::optional<std::int64_t> subject_number(const Json& notification) {
  const std::string_view address = string_at(notification, "subject/url");
  return parse_integer(address.substr(address.rfind('/') + 1));
}

/// Returns "" if the author cannot be determined.
std::string author_of_subject(const Json& notification, const github::Api& api) {
  const std::optional<std::int64_t> number = subject_number(notification);
  if (!number) return {};
  std::string_view name = string_at(notification, "repository/full_name");
  const std::string_view account = take_until(name, '/');
  const NumberedArgs source{{std::string(account), std::string(name)}, *number};
  const auto login_in = [](const Result<Json>& found, std::string_view path) {
    return std::string(found ? string_at(*found, path) : "");
  };
  const std::string_view type = string_at(notification, "subject/type");
  if (type == "Issue" || type == "PullRequest") {
    return login_in(api.get(source.route() / "issues" / *number), "user/login");
  }
  if (type == "Release") {
    return login_in(api.get(source.route() / "releases" / *number), "author/login");
  }
  if (type != "Discussion") return {};
  return login_in(api.graphql({discussion_author_query, source.variables()}),
                  "repository/discussion/author/login");
}

}  // namespace

Result<std::string> Scope::repository() const {
  if (owner.empty() != repo.empty()) {
    return fail(ErrorKind::usage, "owner and repo must be given together",
                "Give both for one repository, or neither for all.");
  }
  return owner.empty() ? "" : full_name();
}

github::Route Scope::notifications() const {
  return (owner.empty() ? github::Route() : route()) / "notifications";
}

api::Binding<RepoArgs> Scope::owner_binding() {
  return api::optional("owner", &RepoArgs::owner, "With repo: that repository's alone",
                       {.format = StringFormat::slug});
}

api::Binding<RepoArgs> Scope::repo_binding() {
  return api::optional("repo", &RepoArgs::repo, "", {.format = StringFormat::slug});
}

Result<policy::Actions> ThreadArgs::look_up(Effect effect, const api::Context& context) {
  if (id.find_first_not_of("0123456789") != std::string::npos) {
    return fail(ErrorKind::usage, "a notification's id must be a number",
                "Take it from list_notifications.");
  }
  thread = TRY(context.github.get(route()));
  return policy::Actions{
      {.effect = effect, .repository = std::string(string_at(thread, "repository/full_name"))}};
}

api::Binding<ThreadArgs> ThreadArgs::binding(std::string_view name) {
  return api::required(name, &ThreadArgs::id, "An id from list_notifications",
                       {.format = StringFormat::slug});
}

Json shaped_notifications(const Json& threads, const api::Context& context) {
  Json shown = notification_shape().of(threads);
  std::vector<Json*> public_threads;
  api::for_each_at(shown, "", [&](Json& each) {
    const std::string type(string_at(each, "subject/type"));
    if (std::ranges::count(public_subject_types, type) == 0) each["confidential"] = true;
    if (const std::optional<std::int64_t> number = subject_number(each);
        number && (type == "Issue" || type == "PullRequest" || type == "Discussion")) {
      each["subject"]["number"] = *number;
    }
    if (member(each, "repository/private") != true) public_threads.push_back(&each);
  });
  // GitHub omits a title's author. Each look-up costs a request, and only lockdown needs it.
  if (context.settings.lockdown) {
    for_each_in_parallel(public_threads, [&](Json* each) {
      const std::string author = author_of_subject(*each, context.github);
      if (!author.empty()) (*each)["subject"]["author"] = author;
    });
  }
  return shown;
}

std::vector<api::ItemSpec> notification_items() { return notification_shape().items(); }

}  // namespace hubward::tools::inbox
