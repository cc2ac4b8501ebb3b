#include "tools/api/shape.hpp"
#include "tools/discussions/discussion.hpp"
#include "tools/issues/bodies.hpp"

namespace hubward::tools::get_discussion {
namespace {

struct Arguments : discussions::OnDiscussion {
  std::size_t body_offset = 0;
};

constexpr std::string_view discussion_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { discussion(number: $number) {
    number title body url closed isAnswered answerChosenAt createdAt
    author { login } category { name }
  } }
})";

const gate::Shape& details() {
  static const gate::Shape category{gate::phrase("name")};
  static const gate::Shape shape = gate::Shape{
      "number",
      gate::prose("title"),
      gate::prose("body"),
      "url",
      "closed",
      "isAnswered",
      "answerChosenAt?",
      "createdAt",
      "author?=author/login",
      {"category", category}}.by("author");
  return shape;
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const Json answer = TRY(context.github.graphql({discussion_query, arguments.variables()}));
  Json discussion = details().of(member(answer, "repository/discussion"));
  // It is null in a category that takes no answers.
  discussion["isAnswered"] = member(discussion, "isAnswered") == true;
  return gate::Reply{.data = std::move(discussion),
                     .pager = issues::through_body(arguments.body_offset)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "get_discussion",
       .title = "Get a discussion",
       .description = "Get a discussion's opening post. get_discussion_comments gives the rest.",
       .toolset = "discussions",
       .nature = gate::Nature::reads,
       .scopes = {"repo"},
       .items = details().items()},
      {owner(), repo(), discussions::discussion_number(),
       gate::optional("body_offset", &Arguments::body_offset, "Continues a body that was cut")},
      acts<Effect::read>, run);
}

}  // namespace hubward::tools::get_discussion
