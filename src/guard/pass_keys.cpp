#include "guard/pass_keys.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "enforce/passes.hpp"
#include "policy/names.hpp"

namespace hubward::guard {
namespace {

bool is_run_of_undo(const policy::Action& action) {
  return action.effect == policy::Effect::run && action.invocation &&
         action.invocation->program == "hubward" &&
         std::ranges::count(action.invocation->operands, std::optional<std::string>("undo"),
                            &policy::Invocation::Operand::text) > 0;
}

}  // namespace

PassKeys pass_keys_for(const policy::Actions& actions) {
  struct Run {
    std::string meaning;
    bool writes = false;
  };
  PassKeys keys;
  std::map<const policy::Invocation*, Run> runs;
  for (const policy::Action& action : actions) {
    if (action.effect == policy::Effect::work_in) continue;
    if (!action.invocation || action.invocation->program != "gh") {
      keys.is_all_gh = false;
      if (is_run_of_undo(action)) keys.all.emplace_back(enforce::undo_pass);
      continue;
    }
    Run& run = runs[action.invocation.get()];
    run.writes |= extent_of(action.effect) != policy::Extent::local;
    run.meaning +=
        fmt::format("\n{} {} {} {} {}", policy::name_of(action.effect), action.repository,
                    action.ref, sha256_hex(action.text), action.doubt);
  }
  for (const auto& [invocation, run] : runs) {
    std::string_view words = invocation->text;
    take_until(words, ' ');  // `gh`, or a path to it.
    keys.all.push_back(sha256_hex(fmt::format("{}{}", words, run.meaning)));
    if (run.writes) keys.writing.push_back(keys.all.back());
  }
  return keys;
}

}  // namespace hubward::guard
