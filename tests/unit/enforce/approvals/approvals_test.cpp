#include "enforce/approvals/approvals.hpp"

#include <array>

#include "enforce/approvals/prompts.hpp"
#include "store/database.hpp"
#include "support/deciding.hpp"

namespace hubward::enforce {

using policy::Effect;
using policy::Visibility;
using namespace std::chrono_literals;

class ApprovalsTest : public testing::Test, protected Deciding {
 protected:
  ApprovalsTest() : Deciding({.max_issues_per_hour = 2, .approval_lifetime = 10min}) {}

  /// Empty if it passes.
  std::optional<ApprovalRequest> hold(const std::string& identity = {},
                                      Effect effect = Effect::merge) {
    return ok(admit({{.effect = effect, .repository = "o/r"}}, identity)).held;
  }

  Result<std::vector<Grant>> approve(const ApprovalRequest& request,
                                     std::optional<store::Time> until = {}) const {
    return enforcer.approvals().answer(
        request, {.approves = true, .granted_until = until, .approver = "terminal"});
  }
};

TEST_F(ApprovalsTest, ARequestAndThenItsApprovalEachHaveALifetime) {
  const ApprovalRequest lapsed = ok(hold());
  now += 10min;
  EXPECT_THAT(error_of(approve(lapsed)).cause, HasSubstr("changed or expired"));

  const ApprovalRequest first = ok(hold("first"));
  const ApprovalRequest second = ok(hold("second"));
  now += 10min - 1s;
  ok(approve(first));
  ok(approve(second));
  now += 10min - 1s;
  EXPECT_FALSE(hold("first"));
  now += 1s;
  EXPECT_TRUE(hold("second"));
}

TEST_F(ApprovalsTest, AClockThatIsSetBackLocksNoCapForLongerThanItsWindow) {
  const auto comment = [&] { return admit({{.effect = Effect::comment, .repository = "o/r"}}); };
  for (std::int64_t count = 0; count < settings.writes_per_minute; ++count) ok(comment());
  now -= 24h;
  EXPECT_FALSE(comment());
  now += 61s;
  EXPECT_TRUE(comment());
}

TEST_F(ApprovalsTest, APromptStaysShortAfterAThousandPrivateReads) {
  learn("o/public", Visibility::public_);
  for (int number = 0; number < 1000; ++number) {
    const std::string name = fmt::format("other/private-{}", number);
    ok(enforcer.labels().add(caller, {{name, name, "other", Visibility::private_}}));
  }
  const auto held = ok(admit({{.effect = Effect::comment, .repository = "o/public"}})).held;
  EXPECT_LT(prompt_for(ok(held)).size(), 4000U);
}

TEST_F(ApprovalsTest, AnAnswerIsToTheRequestAsItWasShown) {
  const ApprovalRequest shown = ok(hold());
  ok(enforcer.approvals().answer(shown, {.approves = false}));
  EXPECT_FALSE(approve(shown, store::never));
  EXPECT_THAT(ok(enforcer.approvals().grants()), IsEmpty());
  EXPECT_EQ(ok(hold()).status, Status::rejected);
}

TEST_F(ApprovalsTest, ARejectionBeatsAnyGrant) {
  const ApprovalRequest before = ok(hold("before"));
  const ApprovalRequest granted = ok(hold("granted"));
  ok(hold("after"));
  ok(enforcer.approvals().answer(before, {.approves = false}));
  ok(approve(granted, now + 1h));
  for (const char* id : {"one", "two"}) {
    caller.id = id;
    EXPECT_FALSE(hold("granted"));
    EXPECT_EQ(ok(hold("before")).status, Status::rejected);
    EXPECT_FALSE(hold("after"));
  }
}

TEST_F(ApprovalsTest, ThePromptNamesEveryAskerAndWhomAGrantCovers) {
  const ApprovalRequest first = ok(hold());
  caller = {"two", "other", 2};
  ok(hold());
  const ApprovalRequest joined = ok(hold());
  EXPECT_EQ(joined.id, first.id);
  EXPECT_THAT(prompt_for(joined), HasSubstr("agent:0 and other:2 want to run"));
  EXPECT_EQ(grantees_of(joined, false), "every agent on this machine");
  EXPECT_FALSE(approve(first));
}

TEST_F(ApprovalsTest, AnAnswerCanBeForTheAskerAlone) {
  const Caller asker = caller;
  ok(enforcer.approvals().answer(ok(hold("once")), {.approves = true, .is_for_askers_only = true}));
  caller = {"two", "other"};
  EXPECT_THAT(error_of(admit({{.effect = Effect::merge, .repository = "o/r"}}, "once")).cause,
              HasSubstr("only for another agent"));
  caller = asker;
  EXPECT_FALSE(hold("once"));

  ok(enforcer.approvals().answer(
      ok(hold()), {.approves = true, .granted_until = store::never, .is_for_askers_only = true}));
  EXPECT_FALSE(hold("more"));
  caller = {"two", "other"};
  EXPECT_TRUE(hold("more"));
}

TEST(ApprovalRequest, OneOfTheFirstReleaseKeepsItsExactText) {
  const std::string stored =
      R"({"id":"1","digest":"d","ticket":"t","caller":{"id":"7-1","name":"codex","process":7},)"
      R"("subject":"s","target":"o/r","is_command":true,"details":"","holds":[{"key":"k",)"
      R"("rule":"ask-merge","reason":"r","advice":"a","source":"","quotes":[],"is_compared":false,)"
      R"("of_kind":{"key":"k","wording":"w"},"of_command":{"key":"c","wording":"w"},)"
      R"("is_floor":false}],"is_approved":false,"is_rejected":false,"approver":"","time":1,)"
      R"("expiry":2})";
  EXPECT_EQ(stored_form(request_from(stored)), stored);
}

TEST_F(ApprovalsTest, AGrantEndsOnTime) {
  ok(approve(ok(hold()), now + 1h));
  now += 1h - 1s;
  EXPECT_FALSE(hold("other"));
  now += 1s;
  EXPECT_TRUE(hold("other"));
}

TEST_F(ApprovalsTest, AFullQueueTakesNoMoreAndStillServesThoseInIt) {
  for (std::size_t count = 0; count < max_waiting_requests; ++count) hold(std::to_string(count));
  EXPECT_THAT(error_of(admit({{.effect = Effect::merge, .repository = "o/r"}}, "more")).text(),
              HasSubstr("100 requests are waiting already"));
  EXPECT_FALSE(hold("needs none", Effect::comment));
  ok(approve(ok(hold("7"))));
  EXPECT_TRUE(hold("more"));
  EXPECT_FALSE(hold("7"));
}

TEST_F(ApprovalsTest, TheAdministratorsRuleIsApprovedEachTime) {
  ok(approve(ok(hold()), store::never));
  policy::Rule floor = *std::ranges::find(book.rules, "ask-merge", &policy::Rule::id);
  floor.is_managed = true;
  book.rules.push_back(floor);

  const ApprovalRequest request = ok(hold());
  EXPECT_EQ(describe_grantable(request), "");
  EXPECT_EQ(settings_lines_for(request), "");
  EXPECT_THAT(ok(approve(request, store::never)), IsEmpty());
  EXPECT_FALSE(hold());
  EXPECT_TRUE(hold());
}

TEST_F(ApprovalsTest, NoAnswerForAPrivateDestinationHoldsOnceItIsPublic) {
  learn("o/r", Visibility::private_);
  learn("other/vault", Visibility::private_);
  const RepoInfoCache& repo_info = enforcer.repo_info();
  ok(enforcer.labels().add(
      caller,
      {repo_info.audience_of("other/vault", std::bind_front(&RepoInfoCache::get, &repo_info))}));
  ok(approve(ok(hold("once", Effect::comment))));
  ok(approve(ok(hold("always", Effect::comment)), store::never));
  EXPECT_FALSE(hold("another", Effect::comment));

  learn("o/r", Visibility::public_);
  EXPECT_TRUE(hold("once", Effect::comment));
  EXPECT_TRUE(hold("another", Effect::comment));
}

}  // namespace hubward::enforce
