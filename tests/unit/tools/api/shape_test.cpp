#include "tools/api/shape.hpp"

#include "support/testing.hpp"

namespace hubward::api {

TEST(Shape, GivesTheSameFromTextAsFromAValue) {
  const Shape user{"login", "id?"};
  const Shape shape{"n",
                    "gone",
                    "zero?",
                    "x",
                    "names=labels/*/name",
                    "none=nothing/*/name",
                    {"by?=user", user},
                    {"all", user}};
  const std::string text =
      R"([{"n": 5000000000, "zero": 0, "x": {"a": [1.5, null, "é\n"]}, "other": true,
      "labels": [{"name": "a"}, {}, 7], "user": null, "all": [{"login": "u", "id": 1, "more": 2}, null]}, 3])";
  const Json expected = json(
      R"([{"n": 5000000000, "gone": null, "x": {"a": [1.5, null, "é\n"]}, "names": ["a"], "none": [],
      "all": [{"login": "u", "id": 1}]}])");
  EXPECT_EQ(ok(shape(text)), expected);
  EXPECT_EQ(shape.of(json(text)), expected);
  EXPECT_THAT(error_of(shape("[{")).cause, HasSubstr("invalid JSON"));
}

TEST(Shape, NamesItsProseAndWhoWroteIt) {
  const Shape parent = Shape{prose("title"), "author"}.authored_by("author");
  const Shape commit{prose("message")};
  const std::vector<ItemSpec> items =
      Shape{{"commit", commit}, {"parent", parent}}.authored_by("user/login").items("hits");
  ASSERT_EQ(items.size(), 2U);
  EXPECT_EQ(std::tie(items[0].path, items[0].author, items[0].texts.at(0).path),
            std::tuple("hits", "user/login", "commit/message"));
  EXPECT_EQ(std::tie(items[1].path, items[1].author, items[1].texts.at(0).path),
            std::tuple("hits/parent", "author", "title"));
}

}  // namespace hubward::api
