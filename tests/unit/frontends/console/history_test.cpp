#include "frontends/console/history.hpp"

#include <fmt/format.h>

#include "support/testing.hpp"

namespace hubward::console {

TEST(History, HasEachCallOnceThroughRotations) {
  const Scratch folder;
  const Path log = folder / "audit.jsonl";
  History history(log);
  EXPECT_FALSE(ok(history.read_new_lines()));
  std::size_t written = 0;
  // From none to several rotations lie between two looks, and the first files are dropped.
  for (std::size_t burst = 1; burst <= 12; ++burst) {
    for (const std::size_t end = written + burst; written < end; ++written) {
      ok(store::append_to_audit_log(log, {.caller = fmt::to_string(written)},
                                    {.file_bytes = 1_KiB}));
    }
    EXPECT_TRUE(ok(history.read_new_lines()));
    EXPECT_FALSE(ok(history.read_new_lines()));
  }
  ASSERT_EQ(history.calls().size(), written);
  for (std::size_t index = 0; index < written; ++index) {
    EXPECT_EQ(history.calls()[index].caller(), fmt::to_string(index));
  }
}

TEST(History, ClosesEachOfTheWritesThatShareAnId) {
  const Scratch folder;
  const Path log = folder / "audit.jsonl";
  for (const char* ref : {"one", "two"})
    ok(store::append_to_audit_log(log, {.ref = ref, .outcome = "sending", .call = "1"}));
  for (int count = 0; count < 2; ++count)
    ok(store::append_audit_outcome(log, {.outcome = "failed", .call = "1"}));
  History history(log, 1_MiB);
  ok(history.read_new_lines());

  ASSERT_EQ(history.calls().size(), 2U);
  for (const Call& call : history.calls()) EXPECT_EQ(call.outcome(), CallOutcome::failed);
}

TEST(History, LetsTheOldestGoBeyondItsBudget) {
  const Scratch folder;
  const Path log = folder / "audit.jsonl";
  History history(log, 1_KiB);
  for (int number = 1; number <= 100; ++number) {
    const std::string id = fmt::to_string(number);
    ok(store::append_to_audit_log(log, {.caller = id, .outcome = "sending", .call = id}));
  }
  ok(store::append_audit_outcome(log, {.outcome = "failed", .call = "1"}));
  ok(store::append_audit_outcome(log, {.outcome = "failed",
                                       .error = "a\x1f"
                                                "b",
                                       .call = "100"}));
  ok(history.read_new_lines());

  EXPECT_LT(history.calls().size(), 20U);
  EXPECT_EQ(history.callers().size(), history.calls().size());
  EXPECT_EQ(history.calls().front().id(), fmt::to_string(history.first_number()));
  EXPECT_EQ(history.calls().front().outcome(), CallOutcome::failed);
  EXPECT_EQ(history.calls().back().outcome(), CallOutcome::failed);
  EXPECT_EQ(string_at(history.calls().back().as_json(), "error"), "a\\u001fb");
}

}  // namespace hubward::console
