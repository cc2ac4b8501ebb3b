// Interprets compound commands. No condition is evaluated, so any branch may run.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "protocols/shell/expander.hpp"
#include "protocols/shell/interpreter.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {

void Interpreter::conditionally(const std::function<void()>& work) {
  const Override conditional(is_conditional_, true);
  const std::size_t printed = output_ == nullptr ? 0 : output_->size();
  work();
  mark_as_uncertain(printed);
}

/// The output from `start` on may or may not be printed, so an unknown line is put before it.
void Interpreter::mark_as_uncertain(std::size_t start) {
  if (output_ == nullptr) return;
  const std::string_view printed = std::string_view(*output_).substr(start);
  const bool is_only_init_code =
      std::ranges::all_of(printed, [](char c) { return c == unknown::init_code || c == '\n'; });
  if (!is_only_init_code && budget_.spend(printed.size() / 8)) {
    output_->insert(start, {unknown::text, '\n'});
  }
}

void Interpreter::run(const Group& group) {
  if (group.is_subshell) {
    in_subshell([&] { run(group.body); });
  } else {
    run(group.body);
  }
}

Interpreter::Outcome Interpreter::run_condition(const Script& condition) {
  const Override tested(is_tested_, true);
  return run(condition);
}

void Interpreter::run(const If& choice) {
  const SuccessTracker::Mark start = successes_.mark();
  const Outcome first = run_condition(choice.branches.front().condition);
  const bool has_one_condition = choice.branches.size() == 1;
  conditionally([&] {
    scope_.variables().maybe_run([&] {
      for (const If::Branch& branch : choice.branches | std::views::drop(1)) {
        run_condition(branch.condition);
      }
    });
    std::size_t next = 0;
    scope_.variables().run_branches([&] {
      const Script& body =
          next < choice.branches.size() ? choice.branches[next].body : choice.otherwise;
      if (next == 0 || has_one_condition)
        set_directories(next == 0 ? first.succeeded : first.failed);
      if (next == 0) successes_.assume(choice.branches.front().condition, start);
      run(body);
      successes_.retract(start);
      // If this branch exits, the following code is reached only through the other one.
      if (has_one_condition && always_exits(body))
        set_directories(next == 0 ? first.failed : first.succeeded);
      return next++ < choice.branches.size();
    });
  });
}

void Interpreter::run(const Loop& loop) {
  const Override conditional(is_conditional_, true);
  const auto round = [&] {
    run_condition(loop.condition);
    run(loop.body);
  };
  // A second pass sees the values that the first has left.
  if (scope_.variables().maybe_run(round)) scope_.variables().maybe_run(round);
}

void Interpreter::run(const For& loop) {
  std::vector<Field> items;
  if (loop.items) {
    for (const Word& word : *loop.items) Expander(*this).add_fields(word, items);
  } else {
    const Value arguments = scope_.value(pseudo::arguments).value_or(Value{{{unknown::text}}});
    for (const std::string& argument : arguments.items) items.push_back({argument});
  }
  const Override conditional(is_conditional_, true);
  scope_.variables().maybe_run([&] {
    for (const Field& item : items) {
      if (!budget_.spend(Budget::units_per_word)) break;
      scope_.set(loop.variable, item.text);
      run(loop.body);
    }
    // An unknown item may be many, so a second pass sees the values that the first has left.
    if (items.size() != 1 || !items.front().may_split) return;
    const Override again(is_repeating_, true);
    run(loop.body);
  });
}

void Interpreter::run(const Case& choice) {
  for (const Word& word : choice.words) Expander(*this).expand_one(word);
  conditionally([&] {
    std::size_t next = 0;
    scope_.variables().run_branches([&] {
      if (next < choice.bodies.size()) run(choice.bodies[next]);
      return next++ < choice.bodies.size();
    });
  });
}

void Interpreter::run(const Test& test) {
  for (const Word& word : test.words) Expander(*this).expand_one(word);
}

void Interpreter::run(const Function& function) {
  const auto [entry, is_new] =
      function_numbers_.try_emplace(function.body.get(), functions_.size());
  if (is_new) {
    functions_.push_back(
        std::make_unique<DefinedFunction>(DefinedFunction{function.body, source_}));
  }
  scope_.set(pseudo::function(function.name), fmt::to_string(entry->second));
}

}  // namespace hubward::shell
