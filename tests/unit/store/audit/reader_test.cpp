#include "store/audit/reader.hpp"

#include "store/audit/line.hpp"
#include "support/testing.hpp"

namespace hubward::store {
namespace {

struct LogReading {
  std::vector<std::string> calls;
  std::vector<std::string> warnings;
};

LogReading reading_of(const Path& file, std::size_t limit = 0, std::string_view outcome = {}) {
  LogReading reading;
  const auto wants = [&](const AuditEntry& entry) {
    return outcome.empty() || entry.outcome == outcome;
  };
  ok(read_audit_log(
      file, {wants, limit},
      [&](const AuditedCall& call) {
        reading.calls.push_back(fmt::format("{} {}", call.entry.tool, call.entry.outcome));
        return Result<>();
      },
      [&](std::string_view text) { reading.warnings.emplace_back(text); }));
  return reading;
}

}  // namespace

TEST(AuditReader, JoinsAWriteWithItsClosingLineAcrossFiles) {
  const Scratch folder;
  const Path file = folder / "audit.jsonl";
  EXPECT_THAT(reading_of(file).calls, IsEmpty());
  const AuditLimits tiny{.file_bytes = 1};
  ok(append_audit_outcome(file, {.outcome = "uncertain", .call = "dropped"}, tiny));
  ok(append_to_audit_log(file, {.tool = "a", .outcome = "sending", .call = "1"}, tiny));
  ok(append_to_audit_log(file, {.tool = "b", .outcome = "sending", .call = "2"}, tiny));
  ok(append_to_audit_log(file, {.tool = "c", .outcome = "done"}, tiny));
  ok(append_audit_outcome(file, {.outcome = "failed", .call = "1"}, tiny));
  EXPECT_THAT(reading_of(file).calls, ElementsAre(" uncertain", "a failed", "b unknown", "c done"));
  EXPECT_THAT(reading_of(file, 2).calls, ElementsAre("b unknown", "c done"));
  EXPECT_THAT(reading_of(file, 2, "failed").calls, ElementsAre("a failed"));
}

TEST(AuditReader, FindsTheLastCallsOfALongLog) {
  const Scratch folder;
  const Path file = folder / "audit.jsonl";
  const AuditLimits limits{.file_bytes = 100_KiB};
  const std::string padding(4000, 'x');
  ok(append_to_audit_log(file, {.tool = "slow", .outcome = "sending", .call = "1"}, limits));
  for (int index = 0; index < 100; ++index) {
    ok(append_to_audit_log(
        file, {.tool = std::to_string(index), .command = padding, .outcome = "done"}, limits));
  }
  ok(append_audit_outcome(file, {.outcome = "failed", .call = "1"}, limits));
  const std::vector<std::string> all = reading_of(file).calls;
  ASSERT_EQ(all.size(), 101U);
  for (const std::ptrdiff_t limit : {1, 29, 30, 31, 32, 100, 101}) {
    EXPECT_EQ(reading_of(file, static_cast<std::size_t>(limit)).calls,
              std::vector(all.end() - limit, all.end()));
  }
  EXPECT_THAT(reading_of(file, 1, "failed").calls, ElementsAre("slow failed"));
}

TEST(AuditReader, StopsWaitingForAClosingLineAndThenShowsItAlone) {
  const Scratch folder;
  std::string text = format_audit_line({.tool = "slow", .outcome = "sending", .call = "1"}) + "\n";
  std::string other = format_audit_line({.outcome = "done"});
  other.append(200_KiB, ' ').append("\n");
  while (text.size() < 17_MiB) text += other;
  text += format_closing_line({.outcome = "failed", .call = "1"});
  const std::vector<std::string> calls = reading_of(folder.write("audit.jsonl", text)).calls;
  EXPECT_EQ(calls.front(), "slow unknown");
  EXPECT_EQ(calls.back(), " failed");
}

TEST(AuditReader, ReportsWhatItCannotReadAndGoesOn) {
  const Scratch folder;
  const Path file = folder.write(
      "audit.jsonl", fmt::format("{{\"version\":2}}\n{}\n[]\n{{\"ver", std::string(1_MiB, 'x')));
  ok(append_to_audit_log(file, {.tool = "a", .outcome = "done"}));
  const LogReading reading = reading_of(file, 1'000);
  EXPECT_THAT(reading.calls, ElementsAre("a done"));
  EXPECT_THAT(reading.warnings,
              ElementsAre(HasSubstr(":1: the line has version 2"), HasSubstr(":2: the line is dam"),
                          HasSubstr(":3: the line is dam"), HasSubstr(":4: the line is cut")));
}

}  // namespace hubward::store
