#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/resources/resources.hpp"
#include "tools/tracker/issues.hpp"

namespace hubward::tools::github_create_issue {
namespace {

constexpr std::size_t longest_body = 65'536;

struct Arguments {
  std::string title;
  std::string body;
  std::vector<std::string> labels;
};

Result<policy::Actions> prepare(Arguments& arguments, const gate::Context& context) {
  std::string& body = arguments.body;
  body.resize(trim_end(body).size());
  if (const std::string& footer = context.settings.issue_footer; !footer.empty()) {
    body += "\n\n---\n" + footer;
  }
  if (const std::size_t length = count_characters(body); length > longest_body) {
    return fail(Fault::usage,
                fmt::format("with its footer, body exceeds GitHub's {} characters", longest_body),
                fmt::format("Shorten it by {}.", counted(length - longest_body, "character")));
  }
  return on_tracker(context, policy::Effect::create_issue);
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  Json request = {{"title", arguments.title}, {"body", arguments.body}};
  if (!arguments.labels.empty()) request["labels"] = arguments.labels;
  const github::Route route = TRY(issues_route(context));
  const Json issue = TRY(context.github.post(route, request));
  const std::optional<std::int64_t> number = integer_at(issue, "number");
  if (!number) {
    return fail(Fault::uncertain, "GitHub's reply names no issue",
                "It may have been filed; check with github_list_issues before you retry.");
  }

  context.trail.made(aspects::new_issue, issues::address_of(issue), issue);
  return gate::Reply{.data = {{"success", true},
                              {"number", *number},
                              {"url", string_at(issue, "html_url")},
                              {"title", arguments.title}},
                     .notes = issues::what_was_dropped(request, issue)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "github_create_issue",
       .title = "File an issue",
       .description = "File a new issue on the repository. Look for a duplicate with "
                      "github_list_issues first. Only a few may be filed in an hour.",
       .toolset = "tracker",
       .nature = gate::Nature::adds,
       .scopes = {"repo"}},
      {
          gate::required("title", &Arguments::title, "A one-line summary",
                         {.longest = 256, .form = gate::Form::phrase}),
          gate::required("body", &Arguments::body, "The report, in Markdown",
                         {.longest = longest_body, .form = gate::Form::prose}),
          gate::optional("labels", &Arguments::labels, "Names of labels to add",
                         {.longest = 50, .form = gate::Form::phrase}),
      },
      prepare, run, inverses::new_issue);
}

}  // namespace hubward::tools::github_create_issue
