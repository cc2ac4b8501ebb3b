// A guard in a scratch home.
#pragma once

#include <string>
#include <vector>

#include "enforce/policy/names.hpp"
#include "frontends/hook/guard.hpp"
#include "support/testing.hpp"

namespace hubward {

struct GuardedHome {
  Scratch home;
  Environment environment{{"HOME=" + home.path().string()}};

  void write_settings(std::string_view text) const {
    home.write(".config/hubward/config.toml", text);
  }

  /// Adds a rule before each shell command. `rest` is its other members, in YAML's flow style.
  void add_rule(const std::string& id, const std::string& rest) const {
    home.write(".config/hubward/rules.d/" + id + ".yaml",
               "rules: [{id: " + id + ", trigger: pre_shell_exec, " + rest + "}]");
  }

  [[nodiscard]] guard::Guard guard() const { return {environment, {}}; }

  [[nodiscard]] policy::Verdict judge(std::string_view command) const {
    return guard().evaluate({.command = command, .directory = home.path()});
  }

  /// Such as "deny deny-git-commit", or "allow".
  [[nodiscard]] std::string says(std::string_view command) const {
    const policy::Verdict verdict = judge(command);
    return policy::name_of(verdict.decision) + (verdict.rule.empty() ? "" : " " + verdict.rule);
  }

  [[nodiscard]] std::string problems() const {
    const guard::Guard loaded = guard();
    std::string text;
    for (const Error& problem : loaded.problems()) text += problem.text() + '\n';
    return text;
  }
};

}  // namespace hubward
