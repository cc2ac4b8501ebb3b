#include "store/seen_once.hpp"

#include "support/guarded.hpp"

namespace hubward::store {

TEST(Markers, AreForgottenWhenOld) {
  const Scratch folder;
  const auto now = std::chrono::system_clock::now();
  EXPECT_TRUE(is_first_time(folder / "new", "../a", now));
  EXPECT_TRUE(is_first_time(folder / "new", "b", now + std::chrono::days(2)));
  EXPECT_FALSE(is_first_time(folder / "new", "../a", now));
  EXPECT_TRUE(is_first_time(folder / "new", "c", now + marker_lifetime * 2));
  EXPECT_TRUE(is_first_time(folder / "new", "../a", now));
}

TEST(Markers, GiveEachNudgeOncePerConversation) {
  const GuardedHome guarded;
  const auto given = [&](std::string_view conversation, std::string_view command) {
    const guard::Guard guard = guarded.guard();
    const guard::Request request{
        .command = command, .directory = guarded.home.path(), .conversation = conversation};
    policy::Verdict verdict = guard.evaluate(request);
    guard.keep_new_nudges(request, verdict);
    std::string text = policy::name_of(verdict.decision) + ' ' + verdict.rule + ':';
    for (const policy::Nudge& nudge : verdict.nudges) text += ' ' + nudge.rule;
    return text;
  };
  EXPECT_EQ(given("one", "git add ."), "nudge warn-git-add: warn-git-add");
  EXPECT_EQ(given("one", "git add ."), "allow :");
  EXPECT_EQ(given("two", "git add ."), "nudge warn-git-add: warn-git-add");
  EXPECT_THAT(given("one", "git add . && git push --force-with-lease"),
              testing::EndsWith(": warn-git-push-force-with-lease"));
  EXPECT_EQ(given("one", "git add . && RETHUNK_ALLOW_SHELL=1 git commit"), "allow bypass-allow:");
}

}  // namespace hubward::store
