// GitHub gives all of a file's blame at once, so the pages are ours. A cursor counts ranges.
#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::get_file_blame {
namespace {

constexpr std::string_view blame_query = R"(
query($owner: String!, $repo: String!, $ref: String!, $path: String!) {
  repository(owner: $owner, name: $repo) {
    defaultBranchRef { name }
    object(expression: $ref) { ...blamed ... on Tag { target { ...blamed } } }
  }
}
fragment blamed on Commit {
  blame(path: $path) { ranges {
    startingLine endingLine age
    commit { oid message committedDate author { name email user { login url } } }
  } }
})";

struct Arguments : RepoArgs, PageArgs {
  std::string path;
  std::string ref;
  std::optional<std::int64_t> start_line;
  std::optional<std::int64_t> end_line;
  std::string after;
  std::int64_t skipped = 0;
};

const api::Shape& commit() {
  static const api::Shape author{api::phrase("name"), api::phrase("email"), "login?=user/login",
                                 "url?=user/url"};
  static const api::Shape shape = api::Shape{
      "sha=oid",
      api::prose("message_headline=message"),
      "committed_date=committedDate",
      {"author", author}}.authored_by("author/login");
  return shape;
}

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  if (args.end_line && args.end_line < args.start_line) {
    return fail(ErrorKind::usage, "end_line must not be before start_line");
  }
  args.skipped = args.after.empty() ? 0 : parse_integer(args.after).value_or(-1);
  if (args.skipped < 0) return fail(ErrorKind::usage, "after must be the endCursor of a page");
  return policy::Actions{{.repository = args.full_name(), .ref = args.ref, .paths = {args.path}}};
}

/// Messages are cut to their first line only here, since a secret may span several.
api::Page page_of_ranges(std::int64_t skipped, const Json& whole, std::size_t budget) {
  api::Page page{whole};
  Json ranges = Json::array();
  Json commits = Json::object();
  std::size_t size = 0;
  for (const Json& range : member(whole, "ranges")) {
    const std::string_view sha = string_at(range, "commit_sha");
    Json blamed = member(member(whole, "commits"), sha);
    std::string_view message = string_at(blamed, "message_headline");
    blamed["message_headline"] = std::string(trim_end(take_line(message)));
    size += to_text(range).size() + (commits.contains(sha) ? 0 : to_text(blamed).size());
    if (size > budget && !ranges.empty()) break;
    ranges.push_back(range);
    commits[sha] = std::move(blamed);
  }
  const std::int64_t end = skipped + std::ssize(ranges);
  const bool has_next = end < integer_at(whole, "total_ranges");
  Json info = {{"hasNextPage", has_next}, {"hasPreviousPage", skipped > 0}};
  if (!ranges.empty()) {
    info.update({{"startCursor", fmt::to_string(skipped)}, {"endCursor", fmt::to_string(end)}});
  }
  if (has_next) page.note_next("There is a next page", {{"after", fmt::to_string(end)}});
  page.data["ranges"] = std::move(ranges);
  page.data["commits"] = std::move(commits);
  page.data["pageInfo"] = std::move(info);
  return page;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const std::string ref = args.ref.empty() ? "HEAD" : args.ref;
  const Json response = TRY(context.github.graphql(
      {blame_query,
       {{"owner", args.owner}, {"repo", args.repo}, {"ref", ref}, {"path", args.path}}}));
  const Json& object = member(response, "repository/object");
  const Json& blame = member(object, object.contains("target") ? "target/blame" : "blame");
  if (blame.is_null()) {
    return fail(ErrorKind::not_found,
                fmt::format("{} is not a commit of {}", ref, args.full_name()),
                "Give a branch, a tag or a commit's SHA.");
  }

  Json ranges = Json::array();
  Json commits = Json::object();
  std::int64_t total = 0;
  for (const Json& range : member(blame, "ranges")) {
    const std::int64_t first =
        std::max(integer_at(range, "startingLine").value_or(1), args.start_line.value_or(1));
    const std::int64_t last = std::min(integer_at(range, "endingLine").value_or(0),
                                       args.end_line.value_or(api::default_maximum));
    if (first > last) continue;
    ++total;
    if (total <= args.skipped || std::ssize(ranges) == args.page_size()) continue;
    const std::string_view sha = string_at(range, "commit/oid");
    ranges.push_back({{"starting_line", first},
                      {"ending_line", last},
                      {"age", member(range, "age")},
                      {"commit_sha", sha}});
    commits[sha] = commit().of(member(range, "commit"));
  }
  const std::string_view default_branch = string_at(response, "repository/defaultBranchRef/name");
  api::Reply reply{.data = {{"repository", args.full_name()},
                            {"path", args.path},
                            {"ref", args.ref.empty() ? default_branch : std::string_view(ref)},
                            {"ranges", std::move(ranges)},
                            {"commits", std::move(commits)},
                            {"total_ranges", total}},
                   .pager = std::bind_front(page_of_ranges, args.skipped)};
  if (member(blame, "ranges").empty()) {
    reply.notes.emplace_back("The file is empty, or there is none at that path.");
  }
  return reply;
}

std::vector<api::ItemSpec> items() {
  std::vector<api::ItemSpec> all = commit().items("commits/*");
  // The first spec is the wrapper. The second makes the whole result an item of its repository.
  all.insert(all.begin(), 2, api::ItemSpec());
  return all;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_file_blame",
       .title = "Get a file's blame",
       .description = "Find the commit that last changed each range of a file's lines.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = items(),
       .feature = "file_blame"},
      {owner(), repo(), api::required("path", &Arguments::path, "", {.format = StringFormat::path}),
       api::optional("ref", &Arguments::ref, "A branch, tag or SHA; otherwise the default branch",
                     {.format = StringFormat::revision}),
       api::optional("start_line", &Arguments::start_line, "", positive_int),
       api::optional("end_line", &Arguments::end_line, "", positive_int), per_page(),
       api::optional("after", &Arguments::after, "The endCursor of the last page")},
      prepare, run);
}

}  // namespace hubward::tools::get_file_blame
