#include "undo/undoer.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocols/git/address.hpp"
#include "store/audit/log.hpp"
#include "undo/github/github_undo.hpp"

namespace hubward::undo {
namespace {

constexpr std::chrono::minutes time_for_one{10};
constexpr std::size_t shortest_id = 4;

Result<> check_can_be_undone(const JournalEntry& journal_entry) {
  if (journal_entry.is_undone)
    return fail(ErrorKind::refused, journal_entry.id + " has been undone already");
  if (!journal_entry.is_final()) return {};
  return fail(ErrorKind::refused, journal_entry.id + " cannot be undone",
              fmt::to_string(fmt::join(journal_entry.remains, " ")));
}

Result<> check_choice(const JournalEntry& journal_entry, const local::UndoOptions& choice) {
  if (journal_entry.is_local() || (choice.paths.empty() && !choice.overwrites)) return {};
  return fail(ErrorKind::usage,
              "paths and --overwrite only apply to a command that changed a checkout");
}

}  // namespace

local::StoreFolder Undoer::stores() const {
  return {runtime_.settings, runtime_.folders, runtime_.environment};
}

Result<std::vector<JournalEntry>> Undoer::with_hosted(std::vector<JournalEntry> local) const {
  Result<std::vector<JournalEntry>> hosted = journal_.journal_entries();
  if (!hosted && local.empty()) return hosted;
  if (!hosted) runtime_.warn(hosted.error().text());
  for (JournalEntry& journal_entry : std::move(hosted).value_or(std::vector<JournalEntry>())) {
    if (!journal_entry.is_local()) local.push_back(std::move(journal_entry));
  }
  std::ranges::sort(local, std::greater(), &JournalEntry::time);
  return local;
}

Result<std::vector<JournalEntry>> Undoer::all() const {
  local::StoreFolder folder = stores();
  return with_hosted(
      local::LocalUndo(folder, journal_, runtime_.warn).list(Deadline(time_for_one)));
}

Result<std::vector<JournalEntry>> Undoer::standing() const {
  std::vector<JournalEntry> journal_entries = TRY(all());
  std::erase_if(journal_entries, std::mem_fn(&JournalEntry::is_undone));
  return journal_entries;
}

Result<Descriptor> Undoer::hold_eviction() const {
  return stores().lock_for_eviction(Locking::shared, Deadline(time_for_one));
}

Result<JournalEntry> Undoer::find(std::string_view id) const {
  const std::string start = lowered(trim(id));
  if (!start.empty() && start.size() < shortest_id) {
    return fail(ErrorKind::usage, fmt::format("an id needs at least {} digits", shortest_id));
  }
  local::StoreFolder folder = stores();
  std::vector<JournalEntry> journal_entries = TRY(with_hosted(
      local::LocalUndo(folder, journal_, runtime_.warn).find(start, Deadline(time_for_one))));
  std::erase_if(journal_entries, [&](const JournalEntry& journal_entry) {
    return start.size() < shortest_id || !journal_entry.id.starts_with(start);
  });
  if (journal_entries.empty()) {
    return fail(ErrorKind::not_found, fmt::format("there is no action {}", abridged(id)),
                "It may have expired. `hubward undo` lists those that can be undone.");
  }
  if (journal_entries.size() > 1) {
    return fail(ErrorKind::usage,
                fmt::format("the ids of {} actions start with {}", journal_entries.size(), start),
                "Give more digits of the id.");
  }
  TRY(check_can_be_undone(journal_entries.front()));
  return std::move(journal_entries.front());
}

Result<Preview> Undoer::preview(const JournalEntry& journal_entry, const local::UndoOptions& choice,
                                std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  TRY(check_choice(journal_entry, choice));
  if (journal_entry.is_local()) {
    local::StoreFolder folder = stores();
    return finished(TRY(local::LocalUndo(folder, journal_, runtime_.warn)
                            .preview(journal_entry, choice, deadline)),
                    journal_entry);
  }
  const github::Api github = TRY(github_for(journal_entry, github::Access::read, deadline));
  return finished(TRY(preview_github_undo(journal_entry, github, runtime_.redactor)),
                  journal_entry);
}

Result<Preview> Undoer::undo_entry(const JournalEntry& journal_entry,
                                   const local::UndoOptions& choice, std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  const config::Folders& folders = runtime_.folders;
  // The lock stops the terminal and the console from undoing the same entry twice.
  TRY(create_folders(folders.checkpoints_folder()));
  const Descriptor turn =
      TRY(lock(TRY(open_file(folders.checkpoints_folder() / "undoing", O_RDONLY | O_CREAT)),
               Locking::exclusive, deadline));
  TRY(check_choice(journal_entry, choice));
  TRY(find(journal_entry.id));

  store::AuditEntry entry{
      .time = std::chrono::system_clock::now(),
      .caller = "person",
      .command = fmt::format("undo {}: {}", short_id(journal_entry.id), journal_entry.subject),
      .repository = journal_entry.place,
      .approver = std::string(approver_),
      .outcome = "sending",
      .call = random_hex<8>()};
  TRY(store::append_to_audit_log(folders.audit_file(), entry));
  Result<Preview> review = attempt(journal_entry, choice, entry.call, deadline);
  entry.time = std::chrono::system_clock::now();
  if (review) {
    review = finished(*std::move(review), journal_entry);
    entry.outcome = review->conflicts.empty() ? "done" : "refused";
    entry.error = fmt::to_string(fmt::join(review->conflicts, " "));
  } else {
    runtime_.redactor.redact(review.error().cause);
    entry.outcome = review.error().fault == ErrorKind::uncertain ? "uncertain" : "failed";
    entry.error = review.error().cause;
  }
  if (const Result<> closed = store::close_in_audit_log(folders.audit_file(), entry); !closed) {
    runtime_.warn(closed.error().text());
  }
  return review;
}

Result<Preview> Undoer::attempt(const JournalEntry& journal_entry, const local::UndoOptions& choice,
                                const std::string& id, const Deadline& deadline) {
  if (journal_entry.is_local()) {
    const JournalEntry undoing{.id = id,
                               .time = std::chrono::system_clock::now(),
                               .caller = {.name = "person"},
                               .subject = fmt::format("undo {}", short_id(journal_entry.id)),
                               .undoes = journal_entry.id};
    local::StoreFolder folder = stores();
    return local::LocalUndo(folder, journal_, runtime_.warn)
        .undo_entry(journal_entry, choice, undoing, deadline);
  }
  const github::Api github = TRY(github_for(journal_entry, github::Access::write, deadline));
  Preview review = TRY(undo_on_github(journal_entry, github, runtime_.redactor));
  if (!review.conflicts.empty()) return review;
  JournalEntry undone = journal_entry;
  undone.is_undone = true;
  TRY(journal_.keep(undone));
  return review;
}

Result<github::Api> Undoer::github_for(const JournalEntry& journal_entry, github::Access access,
                                       const Deadline& deadline) {
  const std::string& configured = runtime_.settings.host;
  if (git::host_of(configured) != journal_entry.host) {
    return fail(ErrorKind::usage,
                fmt::format("this was done on {}, but the configured host is {}",
                            journal_entry.host, git::host_of(configured)),
                "Give that host with --gh-host.");
  }
  const std::scoped_lock lock(mutex_);
  if (!connection_) {
    connection_ = std::make_unique<credentials::GitHubSession>(
        runtime_, TRY(github::Host::parse(configured)), "repo");
  }
  return github::Api(connection_->client, deadline, silence_, access);
}

Preview Undoer::finished(Preview review, const JournalEntry& journal_entry) const {
  std::ranges::copy(journal_entry.remains, std::back_inserter(review.remains));
  for (std::vector<std::string>* lines : {&review.changes, &review.conflicts, &review.remains}) {
    for (std::string& line : *lines) runtime_.redactor.redact(line);
  }
  runtime_.redactor.redact(review.diff);
  return review;
}

}  // namespace hubward::undo
