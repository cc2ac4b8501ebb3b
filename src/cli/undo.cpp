#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/desk.hpp"
#include "cli/times.hpp"
#include "enforce/quoting.hpp"
#include "undo/undoer.hpp"

namespace hubward::cli::undo_command {
namespace {

using enforce::Deed;
using Deeds = std::vector<Deed>;
using undo::Review;
using undo::short_id;

constexpr std::size_t screenful = 30;
constexpr std::size_t longest_subject = 100;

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

void show(const Deed& deed, const Review& review, Terminal& terminal) {
  std::string text = summary_of(deed);
  const auto add = [&](std::string_view lead, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      text += fmt::format("\n  {}{}", lead, enforce::on_one_line(line));
    }
  };
  add("- ", review.changes);
  if (review.changes.empty() && review.conflicts.empty() && !deed.is_final()) {
    text += "\n  Nothing needs to change.";
  }
  add("Conflict: ", review.conflicts);
  add("Not undone: ", review.remains);
  terminal.print(text, short_id(deed.id));
}

Failure stopped_by_conflict(const Deed& deed) {
  return fail(
      Fault::refused,
      fmt::format("{} is not undone, since that would overwrite a later change", short_id(deed.id)),
      "Settle the conflict by hand, or undo the later action first.");
}

/// One of several does not stand in the others' way if its checkout or repository is gone.
bool is_passed_over(const Error& error, const Deeds& deeds) {
  return deeds.size() > 1 && error.fault == Fault::not_found;
}

/// Shows what would be done. Fails if a conflict would stop it at the start.
Result<> preview(const Deeds& deeds, undo::Undoer& undoer, const Invocation& invocation) {
  std::set<std::string_view> changed_places;
  for (const Deed& deed : deeds) {
    if (deed.is_final()) {
      show(deed, {.remains = deed.remains}, invocation.terminal);
      continue;
    }
    const bool is_first = changed_places.empty();
    // What stands in its way now may be what is about to be undone. Its turn will tell.
    const bool may_clear_up = !changed_places.insert(deed.place).second;
    Result<Review> review = undoer.preview(deed, invocation.interruption);
    if (!review && is_passed_over(review.error(), deeds)) {
      review = Review{.changes = {may_clear_up ? "undo it once the later ones are undone"
                                               : "pass over it: " + review.error().cause}};
    }
    if (!review) return fail(review.error());
    if (may_clear_up) review->conflicts.clear();
    show(deed, *review, invocation.terminal);
    if (is_first && !review->conflicts.empty()) return stopped_by_conflict(deed);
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

Result<Exit> take_back(const Deeds& deeds, undo::Undoer& undoer, const Invocation& invocation) {
  Terminal& terminal = invocation.terminal;
  TRY(preview(deeds, undoer, invocation));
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
    Result<Review> outcome = undoer.take_back(deed, invocation.interruption);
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
    terminal.note(fmt::format(
        "undid {}.{}{}", short_id(deed.id),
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

Result<Exit> run(const Invocation& invocation) {
  const Words& words = invocation.words;
  if (words.has("ID") && (words.has("--since") || words.has("--json"))) {
    return fail(Fault::usage, "an id goes with neither --since nor --json");
  }
  const bool lists = words.has("--json") || (!words.has("ID") && !words.has("--since"));
  if (lists && words.has("--yes")) {
    return fail(Fault::usage, "--yes needs an id or --since, and does not go with --json",
                "`hubward undo` lists what can be undone.");
  }
  const Time since = words.has("--since") ? TRY(parse_since(words.one("--since"))) : Time();
  return at_desk(invocation, [&](const Desk& desk) -> Result<Exit> {
    if (!lists) TRY(check_admitted(desk));
    undo::Undoer undoer({invocation.environment, desk.folders, desk.settings, invocation.redactor,
                         std::bind_front(&Terminal::warn, &invocation.terminal)},
                        desk.journal, "terminal");
    if (words.has("ID")) {
      return take_back(Deeds(1, TRY(undoer.find(words.one("ID")))), undoer, invocation);
    }
    Deeds deeds = TRY(undoer.standing());
    // The person's own undoing is not what --since is for: a second run would reverse the first.
    std::erase_if(deeds, [&](const Deed& deed) {
      return deed.time < since || (words.has("--since") && !deed.undoes.empty());
    });
    return lists ? list(std::move(deeds), invocation) : take_back(deeds, undoer, invocation);
  });
}

}  // namespace

Command command() {
  return {.name = "undo",
          .summary = "List what agents did that can be undone, or take it back",
          .options = {{"ID", Takes::optional_operand, "An action's id, or the start of it"},
                      {"--since", Takes::value,
                       "Take back all since then, newest first: an age such as 1h, or a time"},
                      {"--yes", Takes::nothing, "Do not ask"},
                      {"--json", Takes::nothing, "Only list, as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::undo_command
