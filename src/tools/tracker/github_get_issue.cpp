#include <fmt/format.h>

#include "tools/tracker/issues.hpp"

namespace hubward::tools::github_get_issue {
namespace {

struct Arguments {
  std::int64_t number = 0;
  std::optional<std::int64_t> start_comment;
};

struct Comments {
  Json list = Json::array();
  bool more = false;
};

/// Reads on from comment number `first` until the end, or until a result could hold no more.
Result<Comments> read_comments(const github::Route& issue, std::int64_t first,
                               const gate::Context& context) {
  const github::Route route =
      (issue / "comments").with("page", (first - 1) / github::largest_page + 1);
  std::int64_t to_skip = (first - 1) % github::largest_page;
  std::int64_t room = context.settings.result_bytes;
  Comments comments;
  const github::Stop stop = TRY(context.github.list(route, [&](const Json& comment) {
    if (to_skip-- > 0) return true;
    if (room < 0) return false;
    comments.list.push_back({{"id", integer_at(comment, "id").value_or(0)},
                             {"author", author_of(comment)},
                             {"created_at", string_at(comment, "created_at")},
                             {"body", string_at(comment, "body")}});
    room -= std::ssize(to_text(comments.list.back()));
    return true;
  }));
  comments.more = stop != github::Stop::end_of_list;
  return comments;
}

gate::Page page(const Arguments& arguments, bool more, const Json& issue, std::size_t room) {
  gate::Page page{.data = issue};
  Json& comments = page.data["comments"];
  const std::size_t body_size = to_text(member(issue, "body")).size();
  // A continuation has no body, and must get on by at least one comment.
  more |= gate::keep_what_fits(comments, room - std::min(room, body_size),
                               arguments.start_comment ? 1 : 0);
  if (more) {
    const std::int64_t next = arguments.start_comment.value_or(1) + std::ssize(comments);
    page.continues("There are more comments", {{"start_comment", next}});
  }
  return page;
}

Result<policy::Actions> prepare(Arguments& /*arguments*/, const gate::Context& context) {
  return on_tracker(context, policy::Effect::read);
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const github::Route route = TRY(issues_route(context)) / arguments.number;
  const Json issue = TRY(context.github.get(route));
  if (is_pull_request(issue)) {
    return fail(Fault::usage, fmt::format("#{} is a pull request, not an issue", arguments.number));
  }
  Json data = TRY(issue_summary(issue));
  Comments comments = TRY(read_comments(route, arguments.start_comment.value_or(1), context));
  if (!arguments.start_comment) data["body"] = string_at(issue, "body");
  data["comments"] = std::move(comments.list);
  return gate::Reply{.data = std::move(data),
                     .pager = std::bind_front(page, arguments, comments.more)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "github_get_issue",
       .title = "Read an issue",
       .description = "Read one issue of the repository with all its comments, oldest first.",
       .toolset = "tracker",
       .nature = gate::Nature::reads,
       .scopes = {"repo"},
       .items = {{.author = "author",
                  .texts = {{"title"}, {"body"}, {"labels", gate::Writing::name}}},
                 {.at = "comments/*", .author = "author", .texts = {{"body"}}}}},
      {
          gate::required("number", &Arguments::number, "The issue's number", {.minimum = 1}),
          gate::optional("start_comment", &Arguments::start_comment,
                         "Continue a long thread at this comment, counted from 1, without the body",
                         {.minimum = 1}),
      },
      prepare, run);
}

}  // namespace hubward::tools::github_get_issue
