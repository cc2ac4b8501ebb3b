#include "protocols/mcp/session.hpp"

#include <latch>
#include <stdexcept>

#include "protocols/mcp/id_finder.hpp"
#include "support/testing.hpp"

#include <rapidcheck/gtest.h>

namespace hubward::mcp {

class SessionTest : public testing::Test, public Service {
 protected:
  [[nodiscard]] const Identity& identity() const override {
    static const Identity test{.name = "test", .version = "1"};
    return test;
  }
  [[nodiscard]] Json list_tools() const override { return Json::array(); }
  [[nodiscard]] Json list_resource_templates() const override { return Json::array(); }
  [[nodiscard]] Json list_prompts() const override { return Json::array(); }

  static Failure none() { return fail(ErrorKind::not_found, "there is none"); }
  Result<Json> read_resource(std::string_view /*uri*/, std::stop_token /*cancellation*/) override {
    return none();
  }
  Result<Json> complete(const Completion& /*request*/) override { return none(); }
  Result<Json> get_prompt(std::string_view /*name*/, const Json& /*arguments*/) const override {
    return none();
  }

  Result<ToolResult> call_tool(const ToolCall& call) override {
    if (call.name == "meet") meeting.arrive_and_wait();
    if (call.name == "throw") throw std::runtime_error("private");
    if (call.name == "wait") {
      TRY(Deadline(std::chrono::hours(1), call.cancellation).sleep(std::chrono::hours(1)));
    }
    return ToolResult{Json::array({{{"type", "text"}, {"text", call.name}}})};
  }

  void call(int id, std::string_view tool) {
    session.receive(
        {{"jsonrpc", "2.0"}, {"id", id}, {"method", "tools/call"}, {"params", {{"name", tool}}}});
  }

  std::vector<Json> all_sent() {
    session.await_calls(ample_time());
    const std::scoped_lock lock(mutex);
    return sent;
  }

  std::latch meeting{3};
  std::mutex mutex;
  std::vector<Json> sent;
  Session session{*this, [this](const Json& message) {
                    const std::scoped_lock lock(mutex);
                    sent.push_back(message);
                  }};
};

TEST_F(SessionTest, CallsRunSideBySide) {
  for (const int id : {1, 2, 3}) call(id, "meet");
  EXPECT_EQ(all_sent().size(), 3U);
}

TEST_F(SessionTest, ACancelledCallStopsAndIsNotAnswered) {
  call(1, "wait");
  session.receive(
      json(R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}})"));
  call(2, "other");
  const std::vector<Json> responses = all_sent();
  ASSERT_EQ(responses.size(), 1U);
  EXPECT_EQ(responses[0]["id"], 2);
}

TEST_F(SessionTest, RefusesCallsPastTheLimitAndAReusedId) {
  for (int id = 0; std::cmp_less_equal(id, max_open_calls); ++id) call(id, "wait");
  call(0, "wait");
  const std::scoped_lock lock(mutex);
  ASSERT_EQ(sent.size(), 2U);
  EXPECT_THAT(to_text(sent[0]), HasSubstr("too many calls"));
  EXPECT_THAT(to_text(sent[1]), HasSubstr("still in use"));
}

TEST_F(SessionTest, AnExceptionIsAnInternalErrorWithoutItsText) {
  call(1, "throw");
  EXPECT_EQ(all_sent().at(0)["error"], json(R"({"code":-32603,"message":"internal error"})"));
}

RC_GTEST_PROP(IdFinder, FindsTheTopLevelIdWhateverSurroundsIt, (const std::string& text, int id)) {
  const std::string line =
      to_text({{"a", text}, {"params", {{"id", "inner"}, {"b", text}}}, {"id", id}, {"c", text}});
  const std::size_t cut = *rc::gen::inRange<std::size_t>(0, line.size());
  IdFinder finder;
  finder.feed(std::string_view(line).substr(0, cut));
  RC_ASSERT(finder.id().is_null());
  finder.feed(std::string_view(line).substr(cut));
  RC_ASSERT(integer_at(finder.id(), "").value_or(0) == id);
}

}  // namespace hubward::mcp
