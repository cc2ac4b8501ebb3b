#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/tracker/issues.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::github_create_issue {
namespace {

constexpr std::size_t max_body_length = 65'536;

struct Arguments : RepoArgs {
  std::string title;
  std::string body;
  std::vector<std::string> labels;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  std::string& body = args.body;
  body.resize(trim_end(body).size());
  if (const std::string& footer = context.settings.issue_footer; !footer.empty()) {
    body += "\n\n---\n" + footer;
  }
  if (const std::size_t length = count_characters(body); length > max_body_length) {
    return fail(
        ErrorKind::usage,
        fmt::format("with its footer, body exceeds GitHub's {} characters", max_body_length),
        fmt::format("Shorten it by {}.", pluralize(length - max_body_length, "character")));
  }
  return tracker_action<Effect::create_issue>(args, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json request = {{"title", args.title}, {"body", args.body}};
  if (!args.labels.empty()) request["labels"] = args.labels;
  const Json issue = TRY(context.github.post(args.route() / "issues", request));
  const std::optional<std::int64_t> number = integer_at(issue, "number");
  if (!number) {
    return fail(ErrorKind::uncertain, "GitHub's reply names no issue",
                "It may have been filed; check with github_list_issues before you retry.");
  }

  context.write_recorder.record_creation(undo::resources::new_issue, issues::address_of(issue),
                                         issue);
  return api::Reply{.data = {{"success", true},
                             {"number", *number},
                             {"url", string_at(issue, "html_url")},
                             {"title", args.title}},
                    .notes = issues::dropped_field_notes(request, issue)};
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
                        {.max_length = 256, .format = api::StringFormat::phrase}),
          api::required("body", &Arguments::body, "The report, in Markdown",
                        {.max_length = max_body_length, .format = api::StringFormat::prose}),
          api::optional("labels", &Arguments::labels, "Names of labels to add",
                        {.max_length = 50, .format = api::StringFormat::phrase}),
      },
      prepare, run, inverses::new_issue);
}

}  // namespace hubward::tools::github_create_issue
