#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/times.hpp"
#include "enforce/escape.hpp"
#include "frontends/summary/summary.hpp"
#include "store/audit/reader.hpp"
#include "undo/undoer.hpp"

namespace hubward::cli::undo_command {
namespace {

using undo::JournalEntry;
using JournalEntries = std::vector<JournalEntry>;
using undo::Preview;
using undo::short_id;
using undo::local::UndoOptions;

constexpr std::size_t max_terminal_rows = 30;
constexpr std::size_t max_subject_length = 100;
constexpr std::size_t default_diff_lines = 60;

std::string summary_of(const JournalEntry& entry) {
  return fmt::format("  {}  {:<8}  {}  {}", format_local_time(entry.time),
                     enforce::on_one_line(entry.caller.name), enforce::on_one_line(entry.location),
                     enforce::on_one_line(abridged(entry.subject, max_subject_length)));
}

Json as_json(const JournalEntry& entry) {
  return {{"id", entry.id},
          {"time", enforce::in_seconds(std::chrono::floor<std::chrono::seconds>(entry.time))},
          {"caller", entry.caller.name},
          {"action", entry.subject},
          {"place", entry.location},
          {"local", entry.is_local()},
          {"remains", entry.caveats}};
}

Result<Exit> list(JournalEntries entries, App& app) {
  Terminal& terminal = app.terminal;
  std::erase_if(entries, std::mem_fn(&JournalEntry::is_irreversible));
  if (app.args.has("--json")) {
    Json listing = Json::array();
    for (const JournalEntry& entry : entries) listing.push_back(as_json(entry));
    terminal.print(to_text(listing));
    return Exit::done;
  }
  const std::size_t shown =
      std::min(entries.size(), terminal.is_interactive() ? max_terminal_rows : SIZE_MAX);
  for (const JournalEntry& entry : std::span(entries).first(shown)) {
    terminal.print(summary_of(entry), short_id(entry.id));
  }
  if (shown < entries.size()) {
    terminal.note(fmt::format("{} older ones are shown if you pipe this.", entries.size() - shown));
  }
  terminal.note(entries.empty() ? "there is nothing to undo."
                                : "`hubward undo ID` shows what it would do, and asks.");
  return Exit::done;
}

std::string format_diff(std::string_view title, std::string_view diff, std::size_t max_lines) {
  constexpr std::size_t max_line_length = 300;
  std::string text = fmt::format("\n  {}:", title);
  for (std::size_t lines = 0; !diff.empty(); ++lines) {
    if (lines == max_lines) return text + "\n  `--diff` shows all of it.";
    text += fmt::format("\n    {}", abridged(take_line(diff), max_line_length));
  }
  return text;
}

void show(const JournalEntry& entry, const Preview& preview, Terminal& terminal) {
  std::string text = summary_of(entry);
  if (!preview.diff.empty()) {
    text += format_diff("What the command changed", preview.diff, default_diff_lines) +
            (preview.changes.empty() ? "" : "\n  To undo it:");
  }
  const auto add = [&](std::string_view lead, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
      text += fmt::format("\n  {}{}", lead, enforce::on_one_line(line));
    }
  };
  add("- ", preview.changes);
  if (preview.changes.empty() && preview.conflicts.empty() && !entry.is_irreversible()) {
    text += entry.is_local() && preview.restores_nothing() ? "\n  Nothing can be restored."
                                                           : "\n  Nothing needs to change.";
  }
  add("Conflict: ", preview.conflicts);
  if (!preview.later_diff.empty())
    text += format_diff("What has changed since", preview.later_diff, default_diff_lines);
  add("Not undone: ", preview.caveats);
  terminal.print(text, short_id(entry.id));
}

Failure conflict_error(const JournalEntry& entry) {
  return fail(ErrorKind::refused,
              fmt::format("{} is not undone, since that would overwrite a later change",
                          short_id(entry.id)),
              entry.is_local() ? "Undo the later action first, name the paths to restore, or add "
                                 "--overwrite, which saves "
                                 "what it replaces."
                               : "Resolve the conflict by hand, or undo the later action first.");
}

/// When several entries are undone, one whose checkout or repository is gone is skipped.
bool is_skippable(const Error& error, const JournalEntries& entries) {
  return entries.size() > 1 && error.kind == ErrorKind::not_found;
}

/// Shows what would be done. Fails if a conflict would stop it at the start.
Result<> show_previews(const JournalEntries& entries, UndoOptions options, undo::Undoer& undoer,
                       App& app) {
  std::set<std::string_view> changed_locations;
  for (const JournalEntry& entry : entries) {
    if (entry.is_irreversible()) {
      show(entry, {.caveats = entry.caveats}, app.terminal);
      continue;
    }
    const bool is_first = changed_locations.empty();
    // A conflict may come from an entry that is about to be undone, so it is checked only later.
    const bool follows_undo = !changed_locations.insert(entry.location).second;
    options.follows_other_undos = follows_undo && entry.is_local();
    Result<Preview> preview = undoer.preview(entry, options, app.interruption);
    if (!preview && is_skippable(preview.error(), entries)) {
      preview = Preview{.changes = {follows_undo ? "undo it once the later ones are undone"
                                                 : "skip it: " + preview.error().cause}};
    }
    if (!preview) return fail(preview.error());
    if (follows_undo) preview->conflicts.clear();
    show(entry, *preview, app.terminal);
    if (is_first && !preview->conflicts.empty()) return conflict_error(entry);
    if (entries.size() == 1 && entry.is_local() && preview->restores_nothing()) {
      return fail(ErrorKind::failed,
                  fmt::format("nothing of {} can be undone", short_id(entry.id)));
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

Result<Exit> undo_entries(const JournalEntries& entries, const UndoOptions& options,
                          undo::Undoer& undoer, App& app) {
  Terminal& terminal = app.terminal;
  const Descriptor no_eviction = TRY(undoer.pause_eviction());
  TRY(show_previews(entries, options, undoer, app));
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(entries, std::not_fn(&JournalEntry::is_irreversible)));
  if (count == 0) {
    terminal.note("there is nothing to undo since then.");
    return Exit::done;
  }
  if (!TRY(is_confirmed(count, app))) return Exit::needs_approval;

  Exit exit = Exit::done;
  for (const JournalEntry& entry : entries) {
    if (entry.is_irreversible()) continue;
    Result<Preview> outcome = undoer.undo_entry(entry, options, app.interruption);
    if (!outcome && is_skippable(outcome.error(), entries)) {
      terminal.warn(fmt::format("skipped {}: {}", short_id(entry.id), outcome.error().cause));
      exit = Exit::failed;
      continue;
    }
    const Preview preview = TRY(std::move(outcome));
    if (!preview.conflicts.empty()) {
      show(entry, preview, terminal);
      return conflict_error(entry);
    }
    if (entry.is_local() && preview.restores_nothing()) {
      terminal.warn(fmt::format("skipped {}: {}", short_id(entry.id), preview.caveats.front()));
      continue;
    }
    terminal.note(fmt::format(
        "undid {}{}.{}{}", options.paths.empty() ? "" : "those paths of ", short_id(entry.id),
        preview.link.empty() ? "" : fmt::format(" See {}", preview.link),
        preview.redo_id.empty()
            ? ""
            : fmt::format(" `hubward undo {}` reverses that.", short_id(preview.redo_id))));
  }
  return exit;
}

/// The hook holds an agent's undo for the user's approval. This stops one that evaded the hook.
Result<> check_approved(App& app) {
  const std::vector<std::string> key = {std::string(enforce::undo_ticket)};
  for (const enforce::Caller& ancestor : enforce::process_ancestors()) {
    if (!ancestor.is_agent()) continue;
    const enforce::HookTickets tickets = TRY(app.enforcer())->tickets();
    return tickets.redeem(key) || tickets.redeem_provisional(key) ? Result<>()
                                                                  : refuse_if_run_by(ancestor);
  }
  return {};
}

UndoOptions options_from_args(const ParsedArgs& args) {
  UndoOptions options{.overwrites = args.has("--overwrite"),
                      .diff_lines = args.has("ID") ? default_diff_lines : 0};
  for (const std::string& typed : args.values("PATH")) {
    // The last component may be a symlink, which is not followed.
    std::error_code ignored;
    Path path = std::filesystem::absolute(typed, ignored).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    options.paths.push_back(std::filesystem::weakly_canonical(path.parent_path(), ignored) /
                            path.filename());
  }
  return options;
}

Result<Exit> print_diff(const JournalEntry& entry, UndoOptions options, undo::Undoer& undoer,
                        App& app) {
  options.diff_lines = SIZE_MAX;
  const Preview preview = TRY(undoer.preview(entry, options, app.interruption));
  const std::string whole = preview.diff + preview.later_diff;
  std::string_view diff = whole;
  if (consume_suffix(diff, "\n")) {
    app.terminal.print(diff);
  } else {
    app.terminal.note("the command changed none of the saved files.");
  }
  return Exit::done;
}

/// The journal has nothing of a write by git or gh outside the gateway, nor of a call that was
/// killed.
Result<> mention_unrecorded(App& app, const undo::Undoer& undoer, Time since) {
  std::set<std::string> recorded;
  for (JournalEntry& entry : TRY(undoer.list_all())) recorded.insert(std::move(entry.id));
  const store::AuditQuery query{
      .matches =
          [&](const store::AuditEntry& call) {
            return call.time >= since && summary::is_github_write(call) &&
                   call.outcome != "failed" && !recorded.contains(call.call) &&
                   (!call.directory.empty() || call.outcome == store::unknown_outcome);
          },
      .since = since};
  const auto mention = [&](const store::AuditedCall& logged) {
    const store::AuditEntry& call = logged.entry;
    const JournalEntry entry{.time = call.time,
                             .caller = {.name = call.caller},
                             .subject = call.command,
                             .location = call.repository};
    const std::string_view reason =
        call.directory.empty()
            ? "it did not finish, so look on GitHub for what it did"
            : "hubward records what a command does on GitHub only within `hubward run`";
    app.terminal.print(fmt::format("{}\n  Not undone: {}.", summary_of(entry), reason), "(no id) ");
    return Result<>();
  };
  TRY(store::read_audit_log(TRY(app.folders())->audit_file(), query, mention, ignore_progress));
  return {};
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
  const Time since = args.has("--since") ? TRY(parse_since(args.value("--since"))) : Time();
  const UndoOptions options = options_from_args(args);
  if (!lists) TRY(check_approved(app));
  undo::Undoer undoer(*TRY(app.runtime()), *TRY(app.journal()), "terminal");
  if (args.has("ID")) {
    const JournalEntry entry = TRY(undoer.find(args.value("ID")));
    return args.has("--diff") ? print_diff(entry, options, undoer, app)
                              : undo_entries({entry}, options, undoer, app);
  }
  JournalEntries entries = TRY(undoer.list_active());
  // --since skips the user's own undos. Otherwise a second run would reverse the first.
  std::erase_if(entries, [&](const JournalEntry& entry) {
    return entry.time < since || (args.has("--since") && !entry.undoes.empty());
  });
  if (!lists) TRY(mention_unrecorded(app, undoer, since));
  return lists ? list(std::move(entries), app) : undo_entries(entries, options, undoer, app);
}

}  // namespace

Command command() {
  return {.name = "undo",
          .summary = "List what agents did that can be undone, or undo it",
          .example = "hubward undo --since 1h",
          .settings = "github.host http.state",
          .options = {{"ID", Arity::optional_operand, "An action's id, or the start of it"},
                      {"PATH", Arity::operands, "Restore only these files or folders"},
                      {"--diff", Arity::none, "Only print what the command changed in files"},
                      {"--overwrite", Arity::none,
                       "Replace later changes that conflict, after saving them"},
                      {"--since", Arity::value,
                       "Undo everything since then, newest first: an age such as 1h, or a time"},
                      {"--yes", Arity::none, "Do not ask"},
                      {"--json", Arity::none, "Only list, as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::undo_command
