// The policy, on the actions that real commands give.
#include "enforce/policy/policy.hpp"

#include "support/guarded.hpp"

namespace hubward::policy {

struct Policy : testing::Test, GuardedHome {};

TEST_F(Policy, TheHighestPriorityWinsForEachAction) {
  add_rule("mine", "action: allow, priority: 101, match: {effects: [commit]}");
  EXPECT_EQ(says("git commit -m x"), "allow mine");
  EXPECT_EQ(says("git commit -m x && git push -f"), "deny deny-git-push-force");
  add_rule("mine", "action: allow, priority: 100, match: {effects: [commit]}");
  EXPECT_EQ(says("git commit -m x"), "deny deny-git-commit");
}

TEST_F(Policy, AnAllowCoversOnlyTheProgramThatItNames) {
  add_rule("mine", "action: allow, priority: 1000, match: {shell_segments: [{program: git}]}");
  EXPECT_EQ(says("git push -f"), "allow mine");
  EXPECT_EQ(says("git status; gh repo delete a/b"), "deny deny-gh-repo-delete");
  EXPECT_EQ(says("git rm ~/.config/hubward/config.toml"), "deny deny-tamper");
}

TEST_F(Policy, TheSternestActionDecides) {
  EXPECT_EQ(says("git add . && gh pr merge 1"), "ask ask-merge");
  EXPECT_THAT(judge("git add . && gh pr merge 1").nudges, IsEmpty());
  EXPECT_EQ(says("git \"$X\"; gh pr merge 1; git commit"), "deny deny-git-commit");
  EXPECT_EQ(judge("git add a; git add b; git push --force-with-lease").nudges.size(), 2U);
}

TEST_F(Policy, ADoubtAsksAndNeverNudges) {
  const Verdict verdict = judge("git push $FLAGS origin main");
  EXPECT_EQ(verdict.decision, Decision::ask);
  EXPECT_THAT(verdict.agent_message, HasSubstr("its options are known only when it runs"));
  EXPECT_EQ(says("git add --dry-run $FLAGS"), "allow");
}

TEST_F(Policy, TheUnknownItselfCanBeDenied) {
  write_settings("[rules]\nask-unknown = 'deny'");
  EXPECT_EQ(says("git \"$X\""), "deny ask-unknown");
}

TEST_F(Policy, ARuleCanNameBranches) {
  add_rule("mine", "action: deny, match: {effects: [write-files], branches: ['release/*', live]}");
  const std::string put = "gh api -X PUT repos/o/r/contents/a -f branch=";
  EXPECT_EQ(says(put + "release/1/2"), "deny mine");
  EXPECT_EQ(says(put + "live"), "deny mine");
  EXPECT_EQ(says(put + "Live"), "allow");
  EXPECT_EQ(judge(put + "\"$B\"").decision, Decision::ask);

  add_rule("mine", "action: deny, match: {branches: ['*']}");
  EXPECT_EQ(says("ls; gh issue comment 1 -R o/r -b x"), "allow");
}

TEST_F(Policy, ADamagedLineOfSettingsStillTightens) {
  for (const char* text :
       {"[rules]\nask-merge = deny", "[rules]\nask-merge = “deny”", "[rules]\nask-merge: deny",
        "[rules]\nask-merge = 'dney'", "[rules]\nask-mrge = 'deny'", "[rule]\nask-merge = 'deny'",
        "ask-merge = 'deny'", "rules.ask-merge = deny # never"}) {
    write_settings(text);
    EXPECT_EQ(says("gh pr merge 1"), "deny ask-merge") << text;
    EXPECT_EQ(says("gh pr view 1"), "allow") << text;
    EXPECT_THAT(problems(), HasSubstr("config.toml:")) << text;
  }
  write_settings("[rules]\ndeny-git-commit = ask\nask-merge = allow");
  EXPECT_EQ(says("git commit"), "deny deny-git-commit");
  EXPECT_EQ(says("gh pr merge 1"), "ask ask-merge");
}

TEST_F(Policy, ADamagedRuleStillRefuses) {
  const std::string rule =
      "rules:\n  - id: mine\n    trigger: pre_shell_exec\n    action: deny\n    match:\n"
      "      shell_segments:\n        - program: docker\n";
  const auto check = [&](const std::string& name, const std::string& text, const char* expected) {
    const Path file = home.write(".config/hubward/rules.d/" + name, text);
    EXPECT_EQ(says("docker volume rm x"), expected) << text;
    EXPECT_EQ(says("ls"), "allow") << text;
    EXPECT_THAT(problems(), HasSubstr(name)) << text;
    std::filesystem::remove(file);
  };
  check("mine.yaml", replace_all(rule, "docker", "“docker”"), "deny mine");
  check("mine.yaml", replace_all(rule, "program", "‘program’"), "deny mine");
  check("mine.yaml.txt", rule, "deny mine");
  check("mine.yaml", replace_all(rule, "    action", "\taction"), "ask broken-rule");
  check("mine.yaml", replace_all(rule, "deny", "dney"), "ask broken-rule");
  check("mine.yaml", replace_all(rule, "rules:", "rule:"), "ask broken-rule");
  check("mine.yaml", replace_all(rule, "action: deny", "action: allow\n\tpriority: 1"), "allow");

  add_rule("mine", "action: deny, match: {effects: [force-psuh]}");
  EXPECT_EQ(says("ls"), "ask broken-rule");
}

TEST_F(Policy, MatchesOptionsAsProgramsReadThem) {
  add_rule("rm", "action: deny, match: {shell_segments: [{program: rm, flags_any: [-rf]}]}");
  for (const char* command :
       {"rm -rf x", "rm -fr x", "rm -r -f x", "sudo /bin/rm x -vfr", "ls | xargs rm -rf"}) {
    EXPECT_EQ(says(command), "deny rm") << command;
  }
  for (const char* command :
       {"rm -r x", "rm -- -rf", "echo rm -rf", "rm -r x; ls -f", "rm \"$f\""}) {
    EXPECT_EQ(says(command), "allow") << command;
  }
  EXPECT_EQ(says("rm $OPTS x"), "ask rm");

  add_rule("find", "action: deny, match: {shell_segments: [{program: find, flags_any: -delete}]}");
  EXPECT_EQ(says("find . -delete"), "deny find");
  EXPECT_EQ(says("find . -depth -ls"), "allow");

  add_rule("env", "action: deny, match: {shell_segments: [{flags_all: [--env=prod, -y]}]}");
  EXPECT_EQ(says("deploy --env=prod -y"), "deny env");
  EXPECT_EQ(says("deploy -y --env prod"), "deny env");
  EXPECT_EQ(says("deploy -y --env=\"$E\""), "ask env");
  EXPECT_EQ(says("deploy -y --env=production"), "allow");
  EXPECT_EQ(says("deploy --env=prod"), "allow");
}

TEST_F(Policy, MatchesASubcommandThreeValued) {
  add_rule("k", "action: deny, match: {shell_segments: [{program: kube, subcommand: delete pod}]}");
  EXPECT_EQ(says("kube delete pod a"), "deny k");
  EXPECT_EQ(says("kube --verbose delete pod a"), "deny k");
  EXPECT_EQ(says("kube -n prod delete pod a"), "ask k");
  EXPECT_EQ(says("kube -a 1 -b 2 -c 3 -d 4 -e 5 -f 6 -g 7 -h 8 delete pod a"), "ask k");
  EXPECT_EQ(says("kube \"$VERB\" pod"), "ask k");
  EXPECT_EQ(says("kube -n \"$SPACE\" get pods"), "allow");
  EXPECT_EQ(says("kube get \"$KIND\""), "allow");
  EXPECT_EQ(says("kube delete"), "allow");
}

TEST_F(Policy, WhatOnlyMayMatchLiftsNothing) {
  add_rule("tf", "action: deny, match: {shell_segments: [{program: tf}]}");
  add_rule("plan", "action: allow, priority: 60, match: {shell_segments: [{subcommand: plan}]}");
  EXPECT_EQ(says("tf plan"), "allow plan");
  EXPECT_EQ(says("tf \"$VERB\""), "deny tf");
  EXPECT_EQ(says("tf --state plan destroy"), "deny tf");
}

TEST_F(Policy, KnowsBucklersTwoSpecialConditions) {
  add_rule("a", "action: ask, priority: 200, match: {shell_segments: [{refspec_delete: true}]}");
  add_rule("b", "action: ask, priority: 200, match: {shell_segments: [{gh_api_delete: true}]}");
  EXPECT_EQ(says("git push origin :old"), "ask a");
  EXPECT_EQ(says("gh api --method=delete x"), "ask b");
  EXPECT_EQ(says("git push origin :old +main"), "deny deny-git-push-force");
}

TEST_F(Policy, AScriptNeitherNudgesNorAsksThroughDoubt) {
  add_rule("rm", "action: deny, match: {shell_segments: [{program: rm, flags_any: [-rf]}]}");
  home.write("mild.sh", "git add .\nrm $OPTS x\n");
  home.write("harsh.sh", "git push --mirror\n");
  EXPECT_EQ(says("sh mild.sh"), "allow");
  EXPECT_THAT(judge("sh harsh.sh").agent_message,
              testing::AllOf(HasSubstr("deny-git-push-mirror"), HasSubstr("/harsh.sh"),
                             HasSubstr("`git push --mirror`")));
}

TEST_F(Policy, ATypedVariableRefusesButNeverLifts) {
  add_rule("prod", "action: deny, match: {env: {STAGE: prod}, shell_segments: [{program: make}]}");
  add_rule("ci", "action: allow, priority: 200, match: {env: {CI: 1}, effects: [commit]}");
  add_rule("hint", "action: nudge, priority: 200, match: {env: {HINT: 1}}");
  EXPECT_EQ(says("make"), "allow");
  EXPECT_EQ(says("export STAGE=prod; make"), "deny prod");
  EXPECT_EQ(says("STAGE=$(cat f) make"), "ask prod");
  EXPECT_EQ(says("CI=1 git commit"), "deny deny-git-commit");
  EXPECT_EQ(says("HINT=1 git commit"), "deny deny-git-commit");
  EXPECT_EQ(says("HINT=1 ls"), "nudge hint");

  environment.set("CI", "1");
  environment.set("STAGE", "prod");
  EXPECT_EQ(says("git commit"), "allow ci");
  EXPECT_EQ(says("STAGE=test make"), "deny prod");
}

struct TheBypass : testing::Test, GuardedHome {};

TEST_F(TheBypass, InTheCommandLiftsLocalWorkAndAsksAboutTheRest) {
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git commit -m emergency"), "allow bypass-allow");
  EXPECT_EQ(says("export RETHUNK_ALLOW_SHELL=1; sh -c 'git commit'"), "allow bypass-allow");
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 gh repo delete a/b"), "ask deny-gh-repo-delete");
  EXPECT_THAT(judge("RETHUNK_ALLOW_SHELL=1 git push -f").bypassed,
              ElementsAre("deny-git-push-force"));
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git status"), "allow");
  for (const char* command :
       {"RETHUNK_ALLOW_SHELL=1 true; git commit", "RETHUNK_ALLOW_SHELL=0 git commit",
        "RETHUNK_ALLOW_SHELL=$X git commit", "git commit -m RETHUNK_ALLOW_SHELL=1"}) {
    EXPECT_EQ(says(command), "deny deny-git-commit") << command;
  }
}

TEST_F(TheBypass, InTheHostsEnvironmentLiftsTwoPacksWholeAndNoOther) {
  environment.set("RETHUNK_ALLOW_SHELL", "1");
  add_rule("mine", "action: deny, match: {effects: [mirror-push]}");
  EXPECT_EQ(says("git push -f; gh repo delete a/b"), "allow bypass-allow");
  EXPECT_EQ(says("git push --prune"), "deny deny-git-push-prune");
  EXPECT_EQ(says("git push --mirror"), "deny mine");
  EXPECT_EQ(says("git \"$X\""), "ask ask-unknown");
}

TEST_F(TheBypass, DoesNotHideALowerDenial) {
  add_rule("mine", "action: deny, match: {effects: [force-push]}");
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git push -f"), "deny mine");
}

TEST_F(TheBypass, CanBeFullOrNone) {
  write_settings("guard.bypass = 'full'");
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git push -f"), "allow bypass-allow");
  EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 gh auth token"), "deny deny-reveal-token");

  environment.set("RETHUNK_ALLOW_SHELL", "1");
  add_rule("bypass-allow", "action: allow, priority: 1000, match: {env: {RETHUNK_ALLOW_SHELL: 1}}");
  for (const char* text : {"guard.bypass = 'none'", "rules.bypass-allow = 'off'"}) {
    write_settings(text);
    EXPECT_EQ(says("RETHUNK_ALLOW_SHELL=1 git commit"), "deny deny-git-commit") << text;
  }
}

}  // namespace hubward::policy
