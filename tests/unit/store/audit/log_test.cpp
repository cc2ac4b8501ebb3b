#include "store/audit/log.hpp"

#include <set>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "store/audit/files.hpp"
#include "store/audit/line.hpp"
#include "store/audit/time.hpp"
#include "support/guarded.hpp"

namespace hubward::store {
namespace {

std::vector<std::string> lines_of_log(const Path& file) {
  const std::string text = ok(read_file(file, 8_MiB));
  const std::vector<std::string_view> lines = split(text, '\n');
  return {lines.begin(), lines.end()};
}

}  // namespace

TEST(AuditLog, WritesVersionOne) {
  const Scratch folder;
  const Path file = folder / "new/audit.jsonl";
  const std::chrono::system_clock::time_point time(std::chrono::milliseconds(1'709'251'199'007));
  ok(append_to_audit_log(
      file, {.time = time, .caller = "codex", .command = "a\nb\xFF", .verdict = "deny"}));
  EXPECT_EQ(ok(read_file(file, 1_MiB)),
            R"({"version":1,"time":"2024-02-29T23:59:59.007Z","caller":"codex","process":null,)"
            R"("conversation":null,"tool":null,"command":"a\nb)"
            "\uFFFD"
            R"(","directory":null,"effect":null,"repository":null,)"
            R"("ref":null,"paths":[],"verdict":"deny","rule":null,"bypassed":[],"request":null,)"
            R"("approver":null,"sources":[],"call":null,"outcome":null,"error":null,"prev":")" +
                std::string(64, '0') + "\"}\n");
  using std::filesystem::perms;
  for (const Path& path : {file, anchor_file(file), file.parent_path()}) {
    EXPECT_EQ(status(path).permissions() & ~perms::owner_all, perms::none);
  }
}

TEST(AuditLog, ClosesAWriteWithAShortLine) {
  const Scratch folder;
  const Path file = folder / "audit.jsonl";
  ok(append_audit_outcome(file, {.tool = "t", .outcome = "failed", .error = "why", .call = "c1"}));
  EXPECT_THAT(lines_of_log(file),
              ElementsAre(R"({"version":1,"time":"1970-01-01T00:00:00.000Z","call":"c1",)"
                          R"("outcome":"failed","error":"why","prev":")" +
                          std::string(64, '0') + "\"}"));
}

TEST(AuditLog, ReadsBackWhatItWrote) {
  const std::string line =
      format_audit_line({.time = ok(parse_iso_time("2024-02-29T23:59:59.007Z")),
                         .paths = {"a", "b\x1b"},
                         .process = 42,
                         .request = "r",
                         .approver = "terminal",
                         .sources = {"org/secret"}});
  EXPECT_THAT(line, HasSubstr(R"("request":"r","approver":"terminal","sources":["org/secret"])"));
  EXPECT_THAT(line, HasSubstr(R"("process":42)"));
  EXPECT_EQ(format_audit_line(ok(parse_audit_line(line)).entry), line);
}

TEST(AuditLog, UnderstandsIsoTimes) {
  for (const char* text :
       {"2024-02-29T12:30Z", "2024-02-29 14:30:00+02:00", "2024-02-29T07:00-0530",
        "2024-02-29T12:30:00.0004Z", "2024-02-29T13:30+01"}) {
    EXPECT_EQ(iso_time(ok(parse_iso_time(text))), "2024-02-29T12:30:00.000Z") << text;
  }
  for (const char* text : {"", "2023-02-29", "2024-2-9", "2024-02-29T24:00", "2024-02-29T12",
                           "2024-02-29x", "9999-01-01", "0001-01-01", "2024-02--1"}) {
    EXPECT_FALSE(parse_iso_time(text)) << text;
  }
}

TEST(AuditLog, StaysOneChainUnderManyProcesses) {
  constexpr std::size_t processes = 12;
  constexpr std::size_t each = 20;
  const Scratch folder;
  const Path file = folder / "new/audit.jsonl";
  std::vector<pid_t> children;
  for (std::size_t process = 0; process < processes; ++process) {
    children.push_back(fork());
    ASSERT_GE(children.back(), 0);
    if (children.back() != 0) continue;
    for (std::size_t index = 0; index < each; ++index) {
      const AuditEntry entry{.caller = std::to_string(process * each + index),
                             .command = std::string(index * 300, 'x')};
      if (!append_to_audit_log(file, entry)) _exit(1);
    }
    _exit(0);
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }

  std::set<std::string> callers;
  std::string previous(64, '0');
  for (const std::string& line : lines_of_log(file)) {
    const Json entry = json(line);
    EXPECT_EQ(string_at(entry, "prev"), std::exchange(previous, sha256_hex(line)));
    callers.emplace(string_at(entry, "caller"));
  }
  EXPECT_EQ(callers.size(), processes * each);
}

TEST(AuditLog, GoesOnAfterATornLine) {
  const Scratch folder;
  const Path file = folder / "audit.jsonl";
  ok(append_to_audit_log(file, {}));
  ok(write_all(ok(open_file(file, O_WRONLY | O_APPEND)).get(), R"({"version":1,"ti)", "the log"));
  ok(append_to_audit_log(file, {}));
  const std::vector<std::string> lines = lines_of_log(file);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(string_at(json(lines[2]), "prev"), sha256_hex(lines[1]));
}

TEST(AuditLog, GetsEveryVerdictButAPlainAllowRedactedBeforeItIsCut) {
  const GuardedHome guarded;
  const guard::Guard guard = guarded.guard();
  const std::string start = "git push -f origin main # ";
  const std::string long_one = start + std::string(4080 - start.size(), '.') + made_up_token();
  for (const std::string_view command :
       std::vector<std::string_view>{"ls", long_one, "RETHUNK_ALLOW_SHELL=1 git commit"}) {
    const guard::Request request{.command = command, .directory = guarded.home.path()};
    ok(guard.log_advice(request, guard.evaluate(request)));
  }
  const auto lines = lines_of_log(guarded.home / ".local/state/hubward/audit.jsonl");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_THAT(lines[0], HasSubstr(R"("effect":"force-push","repository":null,"ref":"main")"));
  EXPECT_THAT(lines[0], testing::AllOf(Not(HasSubstr("ghp_")), HasSubstr("…")));
  EXPECT_THAT(lines[1], HasSubstr(R"("rule":"bypass-allow","bypassed":["deny-git-commit"])"));
}

}  // namespace hubward::store
