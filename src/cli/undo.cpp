#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/times.hpp"
#include "enforce/escape.hpp"
#include "undo/undoer.hpp"

namespace hubward::cli::undo_command {
namespace {

using undo::JournalEntry;
using JournalEntries = std::vector<JournalEntry>;
using undo::Preview;
using undo::short_id;
using undo::local::UndoOptions;

constexpr std::size_t screenful = 30;
constexpr std::size_t longest_subject = 100;
constexpr std::size_t usual_diff_lines = 60;

std::string summary_of(const JournalEntry& journal_entry) {
  return fmt::format("  {}  {:<8}  {}  {}", local_time_of(journal_entry.time),
                     enforce::on_one_line(journal_entry.caller.name),
                     enforce::on_one_line(journal_entry.place),
                     enforce::on_one_line(abridged(journal_entry.subject, longest_subject)));
}

Json as_json(const JournalEntry& journal_entry) {
  return {
      {"id", journal_entry.id},
      {"time", enforce::in_seconds(std::chrono::floor<std::chrono::seconds>(journal_entry.time))},
      {"caller", journal_entry.caller.name},
      {"action", journal_entry.subject},
      {"place", journal_entry.place},
      {"local", journal_entry.is_local()},
      {"remains", journal_entry.remains}};
}

Result<Exit> list(JournalEntries journal_entries, App& app) {
  Terminal& terminal = app.terminal;
  std::erase_if(journal_entries, std::mem_fn(&JournalEntry::is_final));
  if (app.args.has("--json")) {
    Json listing = Json::array();
    for (const JournalEntry& journal_entry : journal_entries)
      listing.push_back(as_json(journal_entry));
    terminal.print(to_text(listing));
    return Exit::done;
  }
  const std::size_t shown =
      std::min(journal_entries.size(), terminal.is_interactive() ? screenful : SIZE_MAX);
  for (const JournalEntry& journal_entry : std::span(journal_entries).first(shown)) {
    terminal.print(summary_of(journal_entry), short_id(journal_entry.id));
  }
  if (shown < journal_entries.size()) {
    terminal.note(
        fmt::format("{} older ones are shown if you pipe this.", journal_entries.size() - shown));
  }
  terminal.note(journal_entries.empty() ? "there is nothing to undo."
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

void show(const JournalEntry& journal_entry, const Preview& review, Terminal& terminal) {
  std::string text = summary_of(journal_entry);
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
  if (review.changes.empty() && review.conflicts.empty() && !journal_entry.is_final()) {
    text += journal_entry.is_local() && review.restores_nothing() ? "\n  Nothing can be restored."
                                                                  : "\n  Nothing needs to change.";
  }
  add("Conflict: ", review.conflicts);
  add("Not undone: ", review.remains);
  terminal.print(text, short_id(journal_entry.id));
}

Failure stopped_by_conflict(const JournalEntry& journal_entry) {
  return fail(ErrorKind::refused,
              fmt::format("{} is not undone, since that would overwrite a later change",
                          short_id(journal_entry.id)),
              journal_entry.is_local()
                  ? "Undo the later action first, name the paths to restore, or add "
                    "--overwrite, which saves "
                    "what it replaces."
                  : "Resolve the conflict by hand, or undo the later action first.");
}

/// When several entries are undone, one whose checkout or repository is gone is skipped.
bool is_passed_over(const Error& error, const JournalEntries& journal_entries) {
  return journal_entries.size() > 1 && error.fault == ErrorKind::not_found;
}

/// Shows what would be done. Fails if a conflict would stop it at the start.
Result<> preview(const JournalEntries& journal_entries, UndoOptions choice, undo::Undoer& undoer,
                 App& app) {
  std::set<std::string_view> changed_places;
  for (const JournalEntry& journal_entry : journal_entries) {
    if (journal_entry.is_final()) {
      show(journal_entry, {.remains = journal_entry.remains}, app.terminal);
      continue;
    }
    const bool is_first = changed_places.empty();
    // A conflict may come from an entry that is about to be undone, so it is checked only later.
    const bool may_clear_up = !changed_places.insert(journal_entry.place).second;
    choice.follows_other_undos = may_clear_up && journal_entry.is_local();
    Result<Preview> review = undoer.preview(journal_entry, choice, app.interruption);
    if (!review && is_passed_over(review.error(), journal_entries)) {
      review = Preview{.changes = {may_clear_up ? "undo it once the later ones are undone"
                                                : "skip it: " + review.error().cause}};
    }
    if (!review) return fail(review.error());
    if (may_clear_up) review->conflicts.clear();
    show(journal_entry, *review, app.terminal);
    if (is_first && !review->conflicts.empty()) return stopped_by_conflict(journal_entry);
    if (journal_entries.size() == 1 && journal_entry.is_local() && review->restores_nothing()) {
      return fail(ErrorKind::failed,
                  fmt::format("nothing of {} can be undone", short_id(journal_entry.id)));
    }
  }
  return {};
}

Result<bool> is_confirmed(std::size_t count, App& app) {
  if (app.args.has("--yes")) return true;
  if (!app.terminal.can_ask()) {
    app.terminal.note("nothing is done yet. Add --yes, or run this on a terminal.");
    return false;
  }
  const std::optional<std::string> typed = app.terminal.ask(
      count == 1 ? "Undo it? [y]es or [n]o:"
                 : fmt::format("Undo these {}, newest first? [y]es or [n]o:", count),
      app.interruption);
  if (!typed) return fail(ErrorKind::cancelled, "no answer was given");
  return !typed->empty() && std::string_view("yes").starts_with(lowered(*typed));
}

Result<Exit> undo_entry(const JournalEntries& journal_entries, const UndoOptions& choice,
                        undo::Undoer& undoer, App& app) {
  Terminal& terminal = app.terminal;
  const Descriptor no_eviction = TRY(undoer.hold_eviction());
  TRY(preview(journal_entries, choice, undoer, app));
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(journal_entries, std::not_fn(&JournalEntry::is_final)));
  if (count == 0) {
    terminal.note("there is nothing to undo since then.");
    return Exit::done;
  }
  if (!TRY(is_confirmed(count, app))) return Exit::needs_approval;

  Exit exit = Exit::done;
  for (const JournalEntry& journal_entry : journal_entries) {
    if (journal_entry.is_final()) continue;
    Result<Preview> outcome = undoer.undo_entry(journal_entry, choice, app.interruption);
    if (!outcome && is_passed_over(outcome.error(), journal_entries)) {
      terminal.warn(
          fmt::format("skipped {}: {}", short_id(journal_entry.id), outcome.error().cause));
      exit = Exit::failed;
      continue;
    }
    const Preview review = TRY(std::move(outcome));
    if (!review.conflicts.empty()) {
      show(journal_entry, review, terminal);
      return stopped_by_conflict(journal_entry);
    }
    if (journal_entry.is_local() && review.restores_nothing()) {
      terminal.warn(
          fmt::format("skipped {}: {}", short_id(journal_entry.id), review.remains.front()));
      continue;
    }
    terminal.note(fmt::format(
        "undid {}{}.{}{}", choice.paths.empty() ? "" : "those paths of ",
        short_id(journal_entry.id), review.link.empty() ? "" : fmt::format(" See {}", review.link),
        review.redo.empty()
            ? ""
            : fmt::format(" `hubward undo {}` reverses that.", short_id(review.redo))));
  }
  return exit;
}

/// The hook holds an agent's undo for the user's approval. This stops one that evaded the hook.
Result<> check_admitted(App& app) {
  const std::vector<std::string> key = {std::string(enforce::undo_pass)};
  for (const enforce::Caller& ancestor : enforce::process_ancestors()) {
    if (!ancestor.is_an_agent()) continue;
    const enforce::HookTickets passes = TRY(app.enforcer())->passes();
    return passes.take(key) || passes.take_offered(key) ? Result<>() : refuse_if_run_by(ancestor);
  }
  return {};
}

UndoOptions choice_in(const ParsedArgs& args) {
  UndoOptions choice{.overwrites = args.has("--overwrite"),
                     .diff_lines = args.has("ID") ? usual_diff_lines : 0};
  for (const std::string& typed : args.all("PATH")) {
    // The last component may be a symlink, which is not followed.
    std::error_code ignored;
    Path path = std::filesystem::absolute(typed, ignored).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    choice.paths.push_back(std::filesystem::weakly_canonical(path.parent_path(), ignored) /
                           path.filename());
  }
  return choice;
}

Result<Exit> print_diff(const JournalEntry& journal_entry, UndoOptions choice, undo::Undoer& undoer,
                        App& app) {
  choice.diff_lines = SIZE_MAX;
  const Preview review = TRY(undoer.preview(journal_entry, choice, app.interruption));
  std::string_view diff = review.diff;
  if (consume_suffix(diff, "\n")) {
    app.terminal.print(diff);
  } else {
    app.terminal.note("the command changed none of the saved files.");
  }
  return Exit::done;
}

Result<Exit> run(App& app) {
  const ParsedArgs& args = app.args;
  if (args.has("ID") && (args.has("--since") || args.has("--json"))) {
    return fail(ErrorKind::usage, "an id or a path goes with neither --since nor --json");
  }
  if (args.has("--diff") && (!args.has("ID") || args.has("--yes"))) {
    return fail(ErrorKind::usage, "--diff needs an id, and does not go with --yes");
  }
  const bool lists = args.has("--json") || (!args.has("ID") && !args.has("--since"));
  if (lists && (args.has("--yes") || args.has("--overwrite"))) {
    return fail(ErrorKind::usage,
                fmt::format("{} needs an id or --since, and does not go with --json",
                            args.has("--yes") ? "--yes" : "--overwrite"),
                "`hubward undo` lists what can be undone.");
  }
  const Time since = args.has("--since") ? TRY(parse_since(args.one("--since"))) : Time();
  const UndoOptions choice = choice_in(args);
  if (!lists) TRY(check_admitted(app));
  undo::Undoer undoer(*TRY(app.runtime()), *TRY(app.journal()), "terminal");
  if (args.has("ID")) {
    const JournalEntry journal_entry = TRY(undoer.find(args.one("ID")));
    return args.has("--diff") ? print_diff(journal_entry, choice, undoer, app)
                              : undo_entry({journal_entry}, choice, undoer, app);
  }
  JournalEntries journal_entries = TRY(undoer.standing());
  // --since skips the user's own undos. Otherwise a second run would reverse the first.
  std::erase_if(journal_entries, [&](const JournalEntry& journal_entry) {
    return journal_entry.time < since || (args.has("--since") && !journal_entry.undoes.empty());
  });
  return lists ? list(std::move(journal_entries), app)
               : undo_entry(journal_entries, choice, undoer, app);
}

}  // namespace

Command command() {
  return {.name = "undo",
          .summary = "List what agents did that can be undone, or undo it",
          .example = "hubward undo --since 1h",
          .settings = "github.host http.state",
          .options = {{"ID", Arity::optional_operand, "An action's id, or the start of it"},
                      {"PATH", Arity::operands, "Restore only these files or folders"},
                      {"--diff", Arity::nothing, "Only print what the command changed in files"},
                      {"--overwrite", Arity::nothing,
                       "Replace later changes that conflict, after saving them"},
                      {"--since", Arity::value,
                       "Undo everything since then, newest first: an age such as 1h, or a time"},
                      {"--yes", Arity::nothing, "Do not ask"},
                      {"--json", Arity::nothing, "Only list, as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::undo_command
