#include "tools/pipeline/tool_runner.hpp"

#include <stdexcept>

#include "base/word_list.hpp"
#include "support/fake_http.hpp"
#include "support/testing.hpp"
#include "tools/api/declare.hpp"

namespace hubward::api {
namespace {

/// A tool that does whatever its `mode` says, misbehaving included.
struct Probe {
  std::string mode = "echo";
  std::string text;
  std::int64_t count = 1;
  std::optional<bool> flag;
  std::vector<std::string> names;
};

Result<policy::Actions> prepare_probe(Probe& probe, const Context& context) {
  if (probe.mode == "silent") return policy::Actions();
  if (probe.mode == "eager") TRY(context.github.post(github::Route::to({"o", "r"}), {}));
  const bool writes = probe.mode == "write" || probe.mode == "eager";
  return policy::Actions{{writes ? policy::Effect::create_issue : policy::Effect::read, "o/r"}};
}

Result<Reply> run_probe(const Probe& probe, const Context& context) {
  if (probe.mode == "throw") throw std::runtime_error("lost " + made_up_token());
  if ((probe.mode == "write" || probe.mode == "sly") && !is_among(probe.text, "hook merge")) {
    TRY(context.github.post(github::Route::to({"o", "r"}) / "issues", {}));
  }
  if (probe.text == "hook") TRY(context.github.post(github::Route::to({"o", "r"}) / "hooks", {}));
  if (probe.text == "merge") {
    TRY(context.github.graphql({"mutation { mergePullRequest(input: {}) { a } }"}));
  }
  std::string text;
  for (std::int64_t copy = 0; copy < probe.count; ++copy) text += probe.text;
  return Reply{.data = {{"text", text}, {"flag", probe.flag == true}, {"names", probe.names}}};
}

Tool probe_tool(Mutability mutability, UndoInfo undo_info = irreversible("It is a probe.")) {
  return declare(
      {.name = "probe", .mutability = mutability, .items = {{.texts = {{"text"}}}}},
      {optional("mode", &Probe::mode, "m",
                {.choices = {"echo", "silent", "eager", "sly", "write", "throw"}}),
       required("text", &Probe::text, "t", {.max_length = 60}),
       optional("count", &Probe::count, "c", {.minimum = 1, .maximum = 9000}),
       optional("flag", &Probe::flag, "f"),
       optional("names", &Probe::names, "n", {.format = StringFormat::phrase, .max_items = 2})},
      prepare_probe, run_probe, undo_info);
}

}  // namespace

class ToolRunnerTest : public testing::Test {
 protected:
  void SetUp() override {
    enforcer.repo_info().put("o/r", {"o/r", policy::Visibility::public_, 1});
  }

  ToolResult pass(const Json& arguments, Mutability mutability = Mutability::reads) {
    return runner.run(probe_tool(mutability),
                      {.caller = caller, .client = client, .arguments = arguments});
  }
  std::string refusal(std::string_view arguments, Mutability mutability = Mutability::reads) {
    return std::string(string_at(json(pass(json(arguments), mutability).text), "error"));
  }

  Scratch scratch;
  FakeHttp http;
  github::FixedCredential credential{{Secret("our-own-token")}};
  github::Client client{http, ok(github::Host::parse("example.test")), credential};
  enforce::Caller caller;
  config::Settings settings{.default_repo = "o/r", .max_issues_per_hour = 1, .result_bytes = 4000};
  Redactor redactor{{Secret("our-own-token")}};
  std::unique_ptr<store::Store> store = store::sqlite_store(scratch / "state.db");
  enforce::RuleSet book = enforce::assemble_rules(settings, {});
  enforce::Enforcer enforcer{{*store}, settings, book, redactor, scratch / "audit.jsonl"};
  Environment environment;
  config::Folders folders{.state = scratch.path()};
  ToolRunner runner{{environment, folders, settings, redactor}, enforcer};
};

TEST(Declaration, YieldsTheSchema) {
  EXPECT_EQ(member(probe_tool(Mutability::adds).definition(), "inputSchema"),
            json(R"({"type":"object","properties":{
    "mode":{"type":"string","enum":["echo","silent","eager","sly","write","throw"],"description":"m","default":"echo"},
    "text":{"type":"string","maxLength":60,"description":"t"},
    "count":{"type":"integer","minimum":1,"maximum":9000,"description":"c","default":1},
    "flag":{"type":"boolean","description":"f"},
    "names":{"type":"array","items":{"type":"string"},"maxItems":2,"description":"n"}},"required":["text"]})"));
}

TEST_F(ToolRunnerTest, ChecksArgumentsAgainstTheDeclaration) {
  EXPECT_EQ(refusal(R"({"text":5})"), "text must be a string, not number");
  EXPECT_EQ(refusal(R"({"text":"a\nb"})"), "text must be one line, without control characters");
  EXPECT_THAT(refusal(R"({"txt":"a"})"),
              testing::AllOf(HasSubstr("text is required"), HasSubstr("Did you mean text?")));
  for (const char* count : {"0", "9001", "1.5", "1e300", "true", "\"x\"", "18446744073709551615"}) {
    EXPECT_EQ(refusal(fmt::format(R"({{"text":"","count":{}}})", count)),
              "count must be an integer from 1 to 9000");
  }
  EXPECT_EQ(refusal(R"({"text":"","names":["a","b","c"]})"), "names must have at most 2 items");
  EXPECT_EQ(refusal(R"({"text":"","names":[" "]})"),
            "names must be an array, and each item must not be empty");
}

TEST_F(ToolRunnerTest, TakesValuesAsModelsSendThem) {
  const ToolResult answer =
      pass(json(R"({"text":"a","count":"2","flag":"true","names":[" b "],"mode":null,"extra":1})"));
  EXPECT_EQ(
      answer.text,
      R"({"text":"<UNTRUSTED_USER_TEXT author=\"o/r\">\naa\n</UNTRUSTED_USER_TEXT>","flag":true,"names":["b"]})");
  EXPECT_THAT(answer.notes, ElementsAre(HasSubstr("no argument \"extra\"")));
}

TEST_F(ToolRunnerTest, NoToolWritesWithoutBeingAdmitted) {
  EXPECT_THAT(refusal(R"({"text":"","mode":"eager"})", Mutability::adds),
              HasSubstr("not declared"));
  EXPECT_THAT(refusal(R"({"text":"","mode":"sly"})", Mutability::adds), HasSubstr("not declared"));
  EXPECT_THAT(refusal(R"({"text":"","mode":"write"})"), HasSubstr("read-only tool"));
  EXPECT_THAT(refusal(R"({"text":"","mode":"silent"})"), HasSubstr("did not say"));
  EXPECT_TRUE(http.requests.empty());
}

TEST_F(ToolRunnerTest, ARequestMayDoNoMoreThanWasJudged) {
  EXPECT_THAT(refusal(R"({"text":"hook","mode":"write"})", Mutability::adds),
              HasSubstr("the effect change-webhooks, which was not authorized"));
  EXPECT_THAT(refusal(R"({"text":"merge","mode":"write"})", Mutability::adds),
              HasSubstr("the effect merge, which was not authorized"));
  for (const auto& request : http.requests) EXPECT_EQ(request.method, "GET");
}

TEST_F(ToolRunnerTest, AWriteHasToSayHowItIsUndone) {
  const Json arguments = {{"text", ""}, {"mode", "write"}};
  const ToolResult answer =
      runner.run(probe_tool(Mutability::adds, {}),
                 {.caller = caller, .client = client, .arguments = arguments});
  EXPECT_THAT(answer.text, HasSubstr("does not say how it is undone"));
  EXPECT_TRUE(http.requests.empty());
}

TEST_F(ToolRunnerTest, OnlyAWriteThatSurelyFailedIsNotCounted) {
  http.will_reply({422, {}, "{}"});
  http.will_reply({500, {}, "{}"});
  for (const char* expected : {"GitHub 422", "GitHub 500", "rate limit reached"}) {
    EXPECT_THAT(refusal(R"({"text":"","mode":"write"})", Mutability::adds), HasSubstr(expected));
  }
}

TEST_F(ToolRunnerTest, StopsSecretsOnTheWayIn) {
  EXPECT_THAT(refusal(R"({"text":"our-own-token"})"), HasSubstr("holds a secret"));
  EXPECT_EQ(pass({{"text", made_up_token()}, {"mode", "write"}}, Mutability::adds).error_kind,
            ErrorKind::refused);
  EXPECT_TRUE(http.requests.empty());
}

TEST_F(ToolRunnerTest, ScreensWhatAToolWouldWrite) {
  Tool tool = probe_tool(Mutability::adds);
  bool ran = false;
  tool.handlers.front().prepare = [&ran](const Json&, const Context&) -> Result<PreparedCall> {
    const Additions additions = [](const git::AdditionVisitor& visit) {
      return visit({.path = "notes",
                    .content = "\nour-own-token",
                    .earlier_contents = []() -> Result<std::vector<std::string>> { return {}; }});
    };
    return PreparedCall{{{{policy::Effect::commit}}, additions}, [&ran](const Context&) {
                          ran = true;
                          return Reply();
                        }};
  };
  const Json arguments = {{"text", ""}};
  const ToolResult answer =
      runner.run(tool, {.caller = caller, .client = client, .arguments = arguments});
  EXPECT_THAT(answer.text, HasSubstr("notes:2 (credential)"));
  EXPECT_FALSE(ran);
}

TEST_F(ToolRunnerTest, AnExceptionBecomesARedactedError) {
  EXPECT_THAT(refusal(R"({"text":"","mode":"throw"})"), HasSubstr("lost [REDACTED GitHub token]"));
}

TEST_F(ToolRunnerTest, CapsAToolThatCannotPageAfterRedactingIt) {
  const ToolResult answer = pass({{"text", "€ " + made_up_token()}, {"count", 9000}});
  EXPECT_LE(answer.text.size(), 4000U);
  EXPECT_THAT(answer.text, Not(HasSubstr("ghp_")));
  EXPECT_TRUE(string_at(json(answer.text), "text").ends_with("…\n</UNTRUSTED_USER_TEXT>"));
  EXPECT_THAT(answer.notes, ElementsAre(HasSubstr("was cut"), HasSubstr("Secrets were replaced")));
}

}  // namespace hubward::api
