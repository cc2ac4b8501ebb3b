#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/tracker/issues.hpp"

namespace hubward::tools::github_get_issue {
namespace {

/// A page advances by at least this many bytes, however small the budget is.
constexpr std::size_t min_excerpt_size = 100;

struct Arguments : RepoArgs {
  std::int64_t number = 0;
  std::optional<std::int64_t> start_comment;
  std::size_t start_character = 1;
};

struct Comments {
  Json list = Json::array();
  bool more = false;
};

/// Reads on from comment number `first` until the end, or until a result could hold no more.
Result<Comments> read_comments(const github::Route& issue, std::int64_t first,
                               const api::Context& context) {
  const github::Route route =
      (issue / "comments").with("page", (first - 1) / github::max_page_size + 1);
  std::int64_t to_skip = (first - 1) % github::max_page_size;
  std::int64_t budget = context.settings.result_bytes;
  Comments comments;
  const github::StopReason stop = TRY(context.github.list(route, [&](const Json& comment) {
    if (to_skip-- > 0) return true;
    if (budget < 0) return false;
    comments.list.push_back({{"id", integer_at(comment, "id").value_or(0)},
                             {"author", author_of(comment)},
                             {"created_at", string_at(comment, "created_at")},
                             {"body", string_at(comment, "body")}});
    budget -= std::ssize(to_text(comments.list.back()));
    return true;
  }));
  comments.more = stop != github::StopReason::end_of_list;
  return comments;
}

/// Drops the first `skipped` characters of a text, and cuts the rest to about `budget` bytes of
/// JSON. After a cut, returns the character to continue at, counted from 1.
std::optional<std::size_t> excerpt(Json& text, std::size_t skipped, std::size_t budget) {
  auto& body = text.get_ref<std::string&>();
  body.erase(0, first_characters(body, skipped).size());
  const std::size_t encoded_size = to_text(text).size();
  const std::size_t wanted = std::max(min_excerpt_size, body.size() * budget / encoded_size);
  if (wanted >= body.size()) return std::nullopt;
  body.resize(first_bytes(body, wanted).size());
  return skipped + count_characters(body) + 1;
}

api::Page page(const Arguments& args, bool more, const Json& issue, std::size_t budget) {
  api::Page page{.data = issue};
  Json& comments = page.data["comments"];
  const bool has_body = !args.start_comment;
  if (!has_body && comments.empty()) return page;

  // Only the first text is ever split. A later one that does not fit opens the next page.
  Json& first = has_body ? page.data : comments.front();
  if (const auto rest = excerpt(first["body"], args.start_character - 1, budget)) {
    comments.erase(comments.begin() + (has_body ? 0 : 1), comments.end());
    first["body_truncated"] = true;
    Json next;
    if (!has_body) next["start_comment"] = *args.start_comment;
    next["start_character"] = *rest;
    page.mark_truncated(has_body ? "The body goes on" : "The comment goes on", std::move(next));
    return page;
  }

  const std::size_t body_size = to_text(member(page.data, "body")).size();
  more |= api::truncate_to_fit(comments, budget - std::min(budget, body_size), has_body ? 0 : 1);
  if (more) {
    Json next = {{"start_comment", args.start_comment.value_or(1) + std::ssize(comments)}};
    if (args.start_character > 1) next["start_character"] = 1;
    page.mark_truncated("There are more comments", std::move(next));
  }
  return page;
}

/// Fails if GitHub answered with an issue of another repository, as it does after a transfer.
Result<> check_not_transferred(const Json& issue, const RepoArgs& repository,
                               const api::Context& context) {
  const std::string issue_repo = issues::repository_of(issue);
  if (issue_repo.empty() || equal_ignoring_case(issue_repo, repository.full_name())) return {};
  // The names differ after a rename too, but then the repository itself has the new one.
  const Json current = TRY(context.github.get(repository.route()));
  if (equal_ignoring_case(issue_repo, string_at(current, "full_name"))) return {};
  return fail(ErrorKind::not_found,
              fmt::format("the issue was transferred, and is now {}#{}", issue_repo,
                          integer_at(issue, "number").value_or(0)),
              fmt::format("This tool reads only {}.", repository.full_name()));
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route route = args.route() / "issues" / args.number;
  const Json issue = TRY(context.github.get(route));
  TRY(check_not_transferred(issue, args, context));
  if (issues::is_pull_request(issue)) {
    return fail(ErrorKind::usage, fmt::format("#{} is a pull request, not an issue", args.number));
  }
  Json data = TRY(issue_summary(issue));
  Comments comments = TRY(read_comments(route, args.start_comment.value_or(1), context));
  if (!args.start_comment) data["body"] = string_at(issue, "body");
  data["comments"] = std::move(comments.list);
  return api::Reply{.data = std::move(data), .pager = std::bind_front(page, args, comments.more)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "github_get_issue",
       .title = "Read an issue",
       .description = "Read one issue of the repository with all its comments, oldest first.",
       .toolset = "tracker",
       .scopes = {"repo"},
       .items = {{.author = "author",
                  .texts = {{"title"}, {"body"}, {"labels", api::TextKind::name}}},
                 {.path = "comments/*", .author = "author", .texts = {{"body"}}}}},
      {
          api::required("number", &Arguments::number, "The issue's number", {.minimum = 1}),
          api::optional("start_comment", &Arguments::start_comment,
                        "Continue a long thread at this comment, counted from 1, without the body",
                        {.minimum = 1}),
          api::optional("start_character", &Arguments::start_character,
                        "Where to start in the body, or in that comment, if it is too long for "
                        "one result",
                        {.minimum = 1}),
      },
      tracker_action<Effect::read>, run);
}

}  // namespace hubward::tools::github_get_issue
