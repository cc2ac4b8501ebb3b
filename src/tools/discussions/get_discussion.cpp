#include "tools/api/shape.hpp"
#include "tools/discussions/discussion.hpp"
#include "tools/issues/body_pagers.hpp"

namespace hubward::tools::get_discussion {
namespace {

struct Arguments : NumberedArgs {
  std::size_t body_offset = 0;
};

constexpr std::string_view discussion_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) {
    number title body url closed isAnswered answerChosenAt createdAt
    author { login } category { name }
  } }
})";

const api::Shape& details_shape() {
  static const api::Shape category{api::phrase("name")};
  static const api::Shape shape = api::Shape{
      "number",
      api::prose("title"),
      api::prose("body"),
      "url",
      "closed",
      "isAnswered",
      "answerChosenAt?",
      "createdAt",
      "author?=author/login",
      {"category", category}}.authored_by("author");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json response = TRY(context.github.graphql({discussion_query, args.variables()}));
  Json discussion = details_shape().of(member(response, "repository/discussion"));
  // GitHub returns null in a category that takes no answers.
  discussion["isAnswered"] = member(discussion, "isAnswered") == true;
  return api::Reply{.data = std::move(discussion), .pager = issues::body_pager(args.body_offset)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "get_discussion",
       .title = "Get a discussion",
       .description = "Get a discussion's opening post. get_discussion_comments gives the rest.",
       .toolset = "discussions",
       .scopes = {"repo"},
       .items = details_shape().items()},
      {owner(), repo(), discussions::discussion_number(),
       api::optional("body_offset", &Arguments::body_offset, "Continues a body that was cut")},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::get_discussion
