#include "protocols/shell/interpreter.hpp"

#include <cstring>

#include <fmt/format.h>

#include "protocols/shell/parse.hpp"
#include "protocols/shell/unknown.hpp"

namespace hubward::shell {
namespace {

constexpr std::string_view default_separators = " \t\n";
constexpr std::size_t units_per_parsed_byte = 4;

}  // namespace

Interpreter::Interpreter(std::string_view text, Delegate& delegate, std::string directory,
                         Limits limits)
    : text_(text), delegate_(delegate), budget_(limits), starting_directory_(directory) {
  scope_.inherit("IFS", std::string(default_separators));
  scope_.inherit("PWD", directory);
  scope_.inherit(pseudo::directory, std::move(directory));
}

void Interpreter::interpret() {
  const Span whole{0, text_.size()};
  if (text_.size() > max_text_bytes) {
    report_unreadable({}, fmt::format("it is longer than {}", format_size(max_text_bytes)));
    return;
  }
  do {
    in_subshell([&] { run_text(text_, {whole, true}); });
  } while (echo_dialects_.advance());
  if (budget_.is_spent()) report_unreadable({}, "it is too complex to analyze");
}

void Interpreter::evaluate(const Field& code) {
  const std::string_view around = code.span.in(text_);
  budget_.spend(around.size() / 8);
  const auto* found = static_cast<const char*>(
      memmem(around.data(), around.size(), code.text.data(), code.text.size()));
  if (found == nullptr || !script().empty()) {
    run_text(code.text, {code.span, false, script()});
    return;
  }
  const auto begin = static_cast<std::size_t>(found - text_.data());
  run_text(code.text, {{begin, begin + code.text.size()}, true});
}

void Interpreter::run_text(std::string_view text, Source source) {
  run_from(std::move(source), [&] {
    if (!budget_.spend(text.size() * units_per_parsed_byte)) return;
    const auto [script, error] = parse(text);
    run(script);
    if (!error) return;
    report_unreadable(outer_span({error->offset, std::min(error->offset + 1, text.size())}),
                      fmt::format("it cannot be parsed: {}", for_display(error->message)));
  });
}

void Interpreter::run_from(Source source, const std::function<void()>& work) {
  const bool enters_script = source.script != script();
  const Override current(source_, std::move(source));
  if (enters_script && !script().empty()) {
    budget_.run_capped([&] { nested(work); });
  } else {
    nested(work);
  }
}

Span Interpreter::outer_span(Span span) const {
  if (!source_.is_verbatim) return source_.span;
  const auto [begin, end] = source_.span;
  return {std::min(begin + span.begin, end), std::min(begin + span.end, end)};
}

void Interpreter::nested(const std::function<void()>& work) {
  const Override deeper(depth_, depth_ + 1);
  if (depth_ > max_depth) {
    report_unreadable(command_span_, "it is nested too deeply");
  } else if (budget_.spend(Budget::units_per_word)) {
    work();
  }
}

Interpreter::Outcome Interpreter::run(const Script& script) {
  const SuccessTracker::Mark start = successes_.mark();
  Outcome last;
  for (const Statement& statement : script) {
    if (budget_.is_spent()) break;
    last = run_or_skip(statement);
  }
  successes_.retract(start);
  return last;
}

Interpreter::Outcome Interpreter::run_or_skip(const Statement& statement) {
  if (budget_.is_low() && !matters(statement)) return {};
  if (!statement.in_background) return run(statement);
  delegate_.note_background();
  const SuccessTracker::Mark start = successes_.mark();
  in_subshell([&] { run(statement); });
  successes_.retract(start);
  return {};
}

Interpreter::Outcome Interpreter::run(const Statement& statement) {
  const std::vector<Pipeline>& chain = statement.pipelines;
  const SuccessTracker::Mark start = successes_.mark();
  SuccessTracker::Mark start_of_link = start;
  const auto run_link = [&](const Pipeline& link) {
    if (link.after_failure) {
      successes_.retract(start);
    } else if (&link != &chain.front()) {
      successes_.assume({&link - 1, 1}, start_of_link);
    }
    start_of_link = successes_.mark();
    const Override tested(is_tested_, is_tested_ || &link != &chain.back());
    return run(link);
  };
  Outcome outcome = run_link(chain.front());
  const auto continue_with = [&](const Pipeline& link) {
    set_directories(std::exchange(link.after_failure ? outcome.failed : outcome.succeeded, {}));
    const auto [succeeded, failed] = run_link(link);
    if (always_exits(link)) return;
    merge(outcome.succeeded, succeeded);
    merge(outcome.failed, failed);
  };
  // Within a run of the same operator, each pipeline runs only after the previous one.
  for (std::size_t next = 1; next < chain.size();) {
    conditionally([&] {
      scope_.variables().maybe_run([&] {
        do {
          continue_with(chain[next++]);
        } while (next < chain.size() && chain[next].after_failure == chain[next - 1].after_failure);
      });
    });
  }
  Directories either = outcome.succeeded;
  merge(either, outcome.failed);
  set_directories(either);
  assume_successes(chain, start);
  return outcome;
}

/// The next statement runs whatever the status, unless a failure ends the shell.
void Interpreter::assume_successes(std::span<const Pipeline> chain, SuccessTracker::Mark start) {
  successes_.retract(start);
  if (start.tracked == successes_.mark().tracked) return;
  if (chain.back().after_failure && always_exits(chain.back())) {
    successes_.assume(chain.first(chain.size() - 1), start);
  } else if (chain.size() == 1 && !is_tested_ && scope_.text(pseudo::exits_on_error) == "on") {
    successes_.assume(chain, start);
  }
}

Interpreter::Outcome Interpreter::run(const Pipeline& pipeline) {
  const Override tested(is_tested_, is_tested_ || pipeline.is_negated);
  const Override own_failures(failed_in_, std::nullopt);
  run_stages(pipeline);
  Outcome outcome{.succeeded = directories()};
  outcome.failed = failed_in_.value_or(outcome.succeeded);
  if (pipeline.is_negated) std::swap(outcome.succeeded, outcome.failed);
  return outcome;
}

void Interpreter::run_stages(const Pipeline& pipeline) {
  if (pipeline.commands.size() == 1) {
    run(pipeline.commands.front());
    return;
  }
  std::optional<Override<Input>> piped;
  for (const Command& command : pipeline.commands) {
    const auto stage = [&] { in_subshell([&] { run(command); }); };
    if (&command == &pipeline.commands.back()) {
      stage();
    } else {
      Input next{.text = capture(stage),
                 .span = outer_span(merge_spans(pipeline.commands.front().span, command.span))};
      piped.emplace(input_, std::move(next));
    }
  }
}

void Interpreter::run(const Command& command) {
  if (!budget_.spend(Budget::units_per_command)) return;
  const Override current_command(command_, &command);
  const Override current(command_span_, outer_span(command.span));
  const std::size_t printed = output_ == nullptr ? 0 : output_->size();
  std::size_t rounds = 0;
  std::visit(
      [&]<typename Node>(const Node& node) {
        scope_.for_each_choice([&] {
          ++rounds;
          if constexpr (std::is_same_v<Node, SimpleCommand>) {
            run(node, command);
          } else {
            nested([&] { with_redirections(command, [&] { run(node); }); });
          }
        });
      },
      command.node);
  if (rounds > 1) mark_as_uncertain(printed);
}

void Interpreter::in_subshell(const std::function<void()>& work) {
  const Override no_caller(returned_in_, nullptr);
  scope_.variables().run_isolated([&] {
    const std::size_t first_trap = traps_.size();
    work();
    run_traps(first_trap);
  });
}

void Interpreter::in_child(const std::function<void()>& work) {
  const Override untested(is_tested_, false);
  nested([&] { scope_.in_child([&] { in_subshell(work); }); });
}

void Interpreter::run_traps(std::size_t first) {
  while (traps_.size() > first) {
    const Field code = std::move(traps_.back());
    traps_.pop_back();
    evaluate(code);
  }
}

std::string Interpreter::capture(const std::function<void()>& work) {
  std::string captured;
  const Override current(output_, &captured);
  work();
  return captured;
}

void Interpreter::print(std::string_view text) {
  if (!budget_.spend(text.size())) return;
  if (output_ != nullptr) {
    *output_ += text;
  } else if (!is_known(text)) {
    delegate_.check_output({std::string(text), command_span_});
  }
}

std::string Interpreter::separators() {
  const std::optional<std::string> separators = scope_.text("IFS");
  return separators && is_known(*separators) ? *separators : std::string(default_separators);
}

}  // namespace hubward::shell
