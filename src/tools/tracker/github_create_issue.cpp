#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/tracker/issues.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::github_create_issue {
namespace {

constexpr std::size_t longest_body = 65'536;

struct Arguments {
  std::string title;
  std::string body;
  std::vector<std::string> labels;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  std::string& body = arguments.body;
  body.resize(trim_end(body).size());
  if (const std::string& footer = context.settings.issue_footer; !footer.empty()) {
    body += "\n\n---\n" + footer;
  }
  if (const std::size_t length = count_characters(body); length > longest_body) {
    return fail(ErrorKind::usage,
                fmt::format("with its footer, body exceeds GitHub's {} characters", longest_body),
                fmt::format("Shorten it by {}.", counted(length - longest_body, "character")));
  }
  return on_tracker(context, policy::Effect::create_issue);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  Json request = {{"title", arguments.title}, {"body", arguments.body}};
  if (!arguments.labels.empty()) request["labels"] = arguments.labels;
  const github::Route route = TRY(issues_route(context));
  const Json issue = TRY(context.github.post(route, request));
  const std::optional<std::int64_t> number = integer_at(issue, "number");
  if (!number) {
    return fail(ErrorKind::uncertain, "GitHub's reply names no issue",
                "It may have been filed; check with github_list_issues before you retry.");
  }

  context.trail.made(undo::resources::new_issue, issues::address_of(issue), issue);
  return api::Reply{.data = {{"success", true},
                             {"number", *number},
                             {"url", string_at(issue, "html_url")},
                             {"title", arguments.title}},
                    .notes = issues::what_was_dropped(request, issue)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_create_issue",
       .title = "File an issue",
       .description = "File a new issue on the repository. Look for a duplicate with "
                      "github_list_issues first. Only a few may be filed in an hour.",
       .toolset = "tracker",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"}},
      {
          api::required("title", &Arguments::title, "A one-line summary",
                        {.longest = 256, .form = api::StringFormat::phrase}),
          api::required("body", &Arguments::body, "The report, in Markdown",
                        {.longest = longest_body, .form = api::StringFormat::prose}),
          api::optional("labels", &Arguments::labels, "Names of labels to add",
                        {.longest = 50, .form = api::StringFormat::phrase}),
      },
      prepare, run, inverses::new_issue);
}

}  // namespace hubward::tools::github_create_issue
