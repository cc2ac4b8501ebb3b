#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/operator_context.hpp"
#include "cli/times.hpp"
#include "enforce/escape.hpp"
#include "tools/resources/resources.hpp"
#include "undo/undoer.hpp"

namespace hubward::cli::undo_command {
namespace {

using enforce::Deed;
using Deeds = std::vector<Deed>;
using undo::Review;
using undo::short_id;
using undo::local::Choice;

constexpr std::size_t screenful = 30;
constexpr std::size_t longest_subject = 100;
constexpr std::size_t usual_diff_lines = 60;

std::string summary_of(const Deed& deed) {
  return fmt::format("  {}  {:<8}  {}  {}", local_time_of(deed.time),
                     enforce::on_one_line(deed.caller.name), enforce::on_one_line(deed.place),
                     enforce::on_one_line(abridged(deed.subject, longest_subject)));
}

Json as_json(const Deed& deed) {
  return {{"id", deed.id},
          {"time", enforce::in_seconds(std::chrono::floor<std::chrono::seconds>(deed.time))},
          {"caller", deed.caller.name},
          {"action", deed.subject},
          {"place", deed.place},
          {"local", deed.is_local()},
          {"remains", deed.remains}};
}

Result<Exit> list(Deeds deeds, const Invocation& invocation) {
  Terminal& terminal = invocation.terminal;
  std::erase_if(deeds, std::mem_fn(&Deed::is_final));
  if (invocation.words.has("--json")) {
    Json listing = Json::array();
    for (const Deed& deed : deeds) listing.push_back(as_json(deed));
    terminal.print(to_text(listing));
    return Exit::done;
  }
  const std::size_t shown =
      std::min(deeds.size(), terminal.is_interactive() ? screenful : SIZE_MAX);
  for (const Deed& deed : std::span(deeds).first(shown)) {
    terminal.print(summary_of(deed), short_id(deed.id));
  }
  if (shown < deeds.size()) {
    terminal.note(fmt::format("{} older ones are shown if you pipe this.", deeds.size() - shown));
  }
  terminal.note(deeds.empty() ? "there is nothing to undo."
                              : "`hubward undo ID` shows what it would do, and asks.");
  return Exit::done;
}

std::string shown_diff(std::string_view diff, std::size_t most_lines) {
  constexpr std::size_t longest_line = 300;
  std::string text = "\n  What the command changed:";
  for (std::size_t lines = 0; !diff.empty(); ++lines) {
    if (lines == most_lines) return text + "\n  `--diff` shows all of it.";
    text += fmt::format("\n    {}", abridged(take_line(diff), longest_line));
  }
  return text;
}

void show(const Deed& deed, const Review& review, Terminal& terminal) {
  std::string text = summary_of(deed);
  if (!review.diff.empty()) {
    text += shown_diff(review.diff, usual_diff_lines) +
            (review.changes.empty() ? "" : "\n  To undo it:");
  }
  const auto add = [&](std::string_view lead, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      text += fmt::format("\n  {}{}", lead, enforce::on_one_line(line));
    }
  };
  add("- ", review.changes);
  if (review.changes.empty() && review.conflicts.empty() && !deed.is_final()) {
    text += deed.is_local() && review.restores_nothing() ? "\n  Nothing can be restored."
                                                         : "\n  Nothing needs to change.";
  }
  add("Conflict: ", review.conflicts);
  add("Not undone: ", review.remains);
  terminal.print(text, short_id(deed.id));
}

Failure stopped_by_conflict(const Deed& deed) {
  return fail(
      Fault::refused,
      fmt::format("{} is not undone, since that would overwrite a later change", short_id(deed.id)),
      deed.is_local() ? "Undo the later action first, name the paths to restore, or add "
                        "--overwrite, which saves "
                        "what it replaces."
                      : "Settle the conflict by hand, or undo the later action first.");
}

/// One of several does not stand in the others' way if its checkout or repository is gone.
bool is_passed_over(const Error& error, const Deeds& deeds) {
  return deeds.size() > 1 && error.fault == Fault::not_found;
}

/// Shows what would be done. Fails if a conflict would stop it at the start.
Result<> preview(const Deeds& deeds, Choice choice, undo::Undoer& undoer,
                 const Invocation& invocation) {
  std::set<std::string_view> changed_places;
  for (const Deed& deed : deeds) {
    if (deed.is_final()) {
      show(deed, {.remains = deed.remains}, invocation.terminal);
      continue;
    }
    const bool is_first = changed_places.empty();
    // What stands in its way now may be what is about to be undone. Its turn will tell.
    const bool may_clear_up = !changed_places.insert(deed.place).second;
    choice.follows_other_undos = may_clear_up && deed.is_local();
    Result<Review> review = undoer.preview(deed, choice, invocation.interruption);
    if (!review && is_passed_over(review.error(), deeds)) {
      review = Review{.changes = {may_clear_up ? "undo it once the later ones are undone"
                                               : "pass over it: " + review.error().cause}};
    }
    if (!review) return fail(review.error());
    if (may_clear_up) review->conflicts.clear();
    show(deed, *review, invocation.terminal);
    if (is_first && !review->conflicts.empty()) return stopped_by_conflict(deed);
    if (deeds.size() == 1 && deed.is_local() && review->restores_nothing()) {
      return fail(Fault::failed, fmt::format("nothing of {} can be undone", short_id(deed.id)));
    }
  }
  return {};
}

Result<bool> is_confirmed(std::size_t count, const Invocation& invocation) {
  if (invocation.words.has("--yes")) return true;
  if (!invocation.terminal.can_ask()) {
    invocation.terminal.note("nothing is done yet. Add --yes, or run this on a terminal.");
    return false;
  }
  const std::optional<std::string> typed = invocation.terminal.ask(
      count == 1 ? "Undo it? [y]es or [n]o:"
                 : fmt::format("Undo these {}, newest first? [y]es or [n]o:", count),
      invocation.interruption);
  if (!typed) return fail(Fault::cancelled, "no answer was given");
  return !typed->empty() && std::string_view("yes").starts_with(lowered(*typed));
}

Result<Exit> take_back(const Deeds& deeds, const Choice& choice, undo::Undoer& undoer,
                       const Invocation& invocation) {
  Terminal& terminal = invocation.terminal;
  const Descriptor no_eviction = TRY(undoer.hold_eviction());
  TRY(preview(deeds, choice, undoer, invocation));
  const auto count =
      static_cast<std::size_t>(std::ranges::count_if(deeds, std::not_fn(&Deed::is_final)));
  if (count == 0) {
    terminal.note("there is nothing to undo since then.");
    return Exit::done;
  }
  if (!TRY(is_confirmed(count, invocation))) return Exit::needs_approval;

  Exit exit = Exit::done;
  for (const Deed& deed : deeds) {
    if (deed.is_final()) continue;
    Result<Review> outcome = undoer.take_back(deed, choice, invocation.interruption);
    if (!outcome && is_passed_over(outcome.error(), deeds)) {
      terminal.warn(fmt::format("passed over {}: {}", short_id(deed.id), outcome.error().cause));
      exit = Exit::failed;
      continue;
    }
    const Review review = TRY(std::move(outcome));
    if (!review.conflicts.empty()) {
      show(deed, review, terminal);
      return stopped_by_conflict(deed);
    }
    if (deed.is_local() && review.restores_nothing()) {
      terminal.warn(fmt::format("passed over {}: {}", short_id(deed.id), review.remains.front()));
      continue;
    }
    terminal.note(fmt::format(
        "undid {}{}.{}{}", choice.paths.empty() ? "" : "those paths of ", short_id(deed.id),
        review.link.empty() ? "" : fmt::format(" See {}", review.link),
        review.redo.empty()
            ? ""
            : fmt::format(" `hubward undo {}` takes that back.", short_id(review.redo))));
  }
  return exit;
}

/// The hook holds an agent's undo for the person. This stops one that did not pass the hook.
Result<> check_admitted(const Desk& desk) {
  const std::vector<std::string> key = {std::string(enforce::undo_pass)};
  for (const enforce::Caller& ancestor : enforce::lineage()) {
    if (!ancestor.is_an_agent()) continue;
    const enforce::Passes passes = desk.enforcer.passes();
    return passes.take(key) || passes.take_offered(key) ? Result<>() : refuse_if_run_by(ancestor);
  }
  return {};
}

Choice choice_in(const Words& words) {
  Choice choice{.overwrites = words.has("--overwrite"),
                .diff_lines = words.has("ID") ? usual_diff_lines : 0};
  for (const std::string& typed : words.all("PATH")) {
    // The last part may be a link, which is then meant itself.
    std::error_code ignored;
    Path path = std::filesystem::absolute(typed, ignored).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    choice.paths.push_back(std::filesystem::weakly_canonical(path.parent_path(), ignored) /
                           path.filename());
  }
  return choice;
}

Result<Exit> print_diff(const Deed& deed, Choice choice, undo::Undoer& undoer,
                        const Invocation& invocation) {
  choice.diff_lines = SIZE_MAX;
  const Review review = TRY(undoer.preview(deed, choice, invocation.interruption));
  std::string_view diff = review.diff;
  if (consume_suffix(diff, "\n")) {
    invocation.terminal.print(diff);
  } else {
    invocation.terminal.note("it has changed no file that was saved.");
  }
  return Exit::done;
}

Result<Exit> run(const Invocation& invocation) {
  const Words& words = invocation.words;
  if (words.has("ID") && (words.has("--since") || words.has("--json"))) {
    return fail(Fault::usage, "an id or a path goes with neither --since nor --json");
  }
  if (words.has("--diff") && (!words.has("ID") || words.has("--yes"))) {
    return fail(Fault::usage, "--diff needs an id, and does not go with --yes");
  }
  const bool lists = words.has("--json") || (!words.has("ID") && !words.has("--since"));
  if (lists && (words.has("--yes") || words.has("--overwrite"))) {
    return fail(Fault::usage,
                fmt::format("{} needs an id or --since, and does not go with --json",
                            words.has("--yes") ? "--yes" : "--overwrite"),
                "`hubward undo` lists what can be undone.");
  }
  const Time since = words.has("--since") ? TRY(parse_since(words.one("--since"))) : Time();
  const Choice choice = choice_in(words);
  return at_desk(invocation, [&](const Desk& desk) -> Result<Exit> {
    if (!lists) TRY(check_admitted(desk));
    undo::Undoer undoer({invocation.environment, desk.folders, desk.settings, invocation.redactor,
                         std::bind_front(&Terminal::warn, &invocation.terminal)},
                        desk.journal, tools::aspects::named, "terminal");
    if (words.has("ID")) {
      const Deed deed = TRY(undoer.find(words.one("ID")));
      return words.has("--diff") ? print_diff(deed, choice, undoer, invocation)
                                 : take_back({deed}, choice, undoer, invocation);
    }
    Deeds deeds = TRY(undoer.standing());
    // The person's own undoing is not what --since is for: a second run would reverse the first.
    std::erase_if(deeds, [&](const Deed& deed) {
      return deed.time < since || (words.has("--since") && !deed.undoes.empty());
    });
    return lists ? list(std::move(deeds), invocation)
                 : take_back(deeds, choice, undoer, invocation);
  });
}

}  // namespace

Command command() {
  return {.name = "undo",
          .summary = "List what agents did that can be undone, or take it back",
          .options = {{"ID", Takes::optional_operand, "An action's id, or the start of it"},
                      {"PATH", Takes::operands, "Restore only these files or folders"},
                      {"--diff", Takes::nothing, "Only print what the command changed in files"},
                      {"--overwrite", Takes::nothing,
                       "Replace later changes that conflict, after saving them"},
                      {"--since", Takes::value,
                       "Take back all since then, newest first: an age such as 1h, or a time"},
                      {"--yes", Takes::nothing, "Do not ask"},
                      {"--json", Takes::nothing, "Only list, as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::undo_command
