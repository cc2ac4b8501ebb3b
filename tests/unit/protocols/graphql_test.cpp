#include "protocols/graphql/document.hpp"
#include "support/testing.hpp"

namespace hubward::graphql {
namespace {

std::string top_level_fields(std::string_view text) {
  const Document document = ok(parse(text));
  std::string names;
  for (const Selection* field : fields_of(document.operations.back(), document, Depth::top_level)) {
    names.append(names.empty() ? "" : " ").append(field->name);
  }
  return names;
}

}  // namespace

TEST(Graphql, FindsFieldsBehindAliasesAndFragments) {
  EXPECT_EQ(top_level_fields("mutation { a: b c { d } }"), "b c");
  EXPECT_EQ(top_level_fields("mutation M @x(y: 1) { ... { a } ... on T @skip(if: $v) { b } }"),
            "a b");
  EXPECT_EQ(top_level_fields("fragment A on T { a ...B } fragment B on T { b ...A } { ...A ...A }"),
            "a b");
  EXPECT_EQ(top_level_fields("\xEF\xBB\xBF{ a # b\r\n,, c }"), "a c");
  EXPECT_EQ(top_level_fields(R"({ a(x: "} b {\"", y: """ \""" } c { """) d })"), "a d");
  EXPECT_EQ(top_level_fields("{ query mutation fragment on }"), "query mutation fragment on");
}

TEST(Graphql, ReadsValues) {
  const Document document = ok(parse(
      R"(query($v: [In!]! = {a: [1]}) { f(a: -1.5e3, b: "\u0041\n", c: [RED null true], d: {e: $v}) })"));
  EXPECT_EQ(to_text(document.operations[0].defaults), R"({"v":{"a":["1"]}})");
  EXPECT_EQ(to_text(document.operations[0].selections[0].arguments),
            R"({"a":"-1.5e3","b":"A\n","c":["RED",null,true],"d":{"e":{"$":"v"}}})");
}

TEST(Graphql, RefusesWhatServersMayReadInTwoWays) {
  for (const char* text :
       {"", "{", "{ a(", "{ a(b: ) }", "{ a(b: \"c) }", "{ a(b: \"\\", "{ a } }",
        "{ a(b: 1, b: 2) }", "{ a(b: {c: 1 c: 2}) }", "{ a # \r b \n }", "type T { a }",
        "{ ...A } fragment A on T { a } fragment A on T { b }", "{ a; }"}) {
    EXPECT_FALSE(parse(text)) << text;
  }
}

TEST(Graphql, BoundsNesting) {
  for (const char* level : {"{a", "{...", "{a(b:[", "{a(b:{c:"}) {
    std::string text;
    for (int count = 0; count < 10'000; ++count) text += level;
    EXPECT_FALSE(parse(text));
  }
  EXPECT_FALSE(parse("{a(b:" + std::string(10'000, '[')));
  EXPECT_FALSE(parse("query($a:" + std::string(10'000, '[')));
}

TEST(Graphql, OnlyQueriesAreReadOnly) {
  EXPECT_TRUE(is_read_only("# mutation\nquery { mutation }"));
  EXPECT_FALSE(is_read_only("fragment A on Mutation { a } mutation { ...A }"));
  EXPECT_FALSE(is_read_only("query A { a } mutation B { b }"));
  EXPECT_FALSE(is_read_only("query {"));
}

}  // namespace hubward::graphql
