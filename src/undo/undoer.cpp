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

using enforce::Deed;

constexpr std::chrono::minutes time_for_one{10};
constexpr std::size_t shortest_id = 4;

Result<> check_can_be_undone(const Deed& deed) {
  if (deed.is_undone) return fail(Fault::refused, deed.id + " has been undone already");
  if (!deed.is_final()) return {};
  return fail(Fault::refused, deed.id + " cannot be undone",
              fmt::to_string(fmt::join(deed.remains, " ")));
}

Result<> check_choice(const Deed& deed, const local::Choice& choice) {
  if (deed.is_local() || (choice.paths.empty() && !choice.overwrites)) return {};
  return fail(Fault::usage, "paths and --overwrite are for a command that changed a checkout");
}

}  // namespace

local::StoreFolder Undoer::stores() const {
  return {surroundings_.settings, surroundings_.folders, surroundings_.environment};
}

Result<std::vector<Deed>> Undoer::with_hosted(std::vector<Deed> local) const {
  Result<std::vector<Deed>> hosted = journal_.deeds();
  if (!hosted && local.empty()) return hosted;
  if (!hosted) surroundings_.warn(hosted.error().text());
  for (Deed& deed : std::move(hosted).value_or(std::vector<Deed>())) {
    if (!deed.is_local()) local.push_back(std::move(deed));
  }
  std::ranges::sort(local, std::greater(), &Deed::time);
  return local;
}

Result<std::vector<Deed>> Undoer::all() const {
  local::StoreFolder folder = stores();
  return with_hosted(
      local::LocalUndo(folder, journal_, surroundings_.warn).list(Deadline(time_for_one)));
}

Result<std::vector<Deed>> Undoer::standing() const {
  std::vector<Deed> deeds = TRY(all());
  std::erase_if(deeds, std::mem_fn(&Deed::is_undone));
  return deeds;
}

Result<Descriptor> Undoer::hold_eviction() const {
  return stores().lock_for_eviction(Locking::shared, Deadline(time_for_one));
}

Result<Deed> Undoer::find(std::string_view id) const {
  const std::string start = lowered(trim(id));
  if (!start.empty() && start.size() < shortest_id) {
    return fail(Fault::usage, fmt::format("an id needs at least {} digits", shortest_id));
  }
  local::StoreFolder folder = stores();
  std::vector<Deed> deeds = TRY(with_hosted(
      local::LocalUndo(folder, journal_, surroundings_.warn).find(start, Deadline(time_for_one))));
  std::erase_if(deeds, [&](const Deed& deed) {
    return start.size() < shortest_id || !deed.id.starts_with(start);
  });
  if (deeds.empty()) {
    return fail(Fault::not_found, fmt::format("there is no action {}", abridged(id)),
                "It may have expired. `hubward undo` lists those that can be undone.");
  }
  if (deeds.size() > 1) {
    return fail(Fault::usage,
                fmt::format("the ids of {} actions start with {}", deeds.size(), start),
                "Give more of it.");
  }
  TRY(check_can_be_undone(deeds.front()));
  return std::move(deeds.front());
}

Result<Review> Undoer::preview(const Deed& deed, const local::Choice& choice,
                               std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  TRY(check_choice(deed, choice));
  if (deed.is_local()) {
    local::StoreFolder folder = stores();
    return finished(
        TRY(local::LocalUndo(folder, journal_, surroundings_.warn).preview(deed, choice, deadline)),
        deed);
  }
  const github::Api github = TRY(github_for(deed, github::Access::read, deadline));
  return finished(TRY(preview_hosted(deed, find_kind_, github, surroundings_.redactor)), deed);
}

Result<Review> Undoer::take_back(const Deed& deed, const local::Choice& choice,
                                 std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  const config::Folders& folders = surroundings_.folders;
  // One at a time, so that the terminal and the console cannot both take back the same.
  TRY(create_folders(folders.checkpoints_folder()));
  const Descriptor turn =
      TRY(lock(TRY(open_file(folders.checkpoints_folder() / "undoing", O_RDONLY | O_CREAT)),
               Locking::exclusive, deadline));
  TRY(check_choice(deed, choice));
  TRY(find(deed.id));

  state::AuditEntry entry{.time = std::chrono::system_clock::now(),
                          .caller = "person",
                          .command = fmt::format("undo {}: {}", short_id(deed.id), deed.subject),
                          .repository = deed.place,
                          .approver = std::string(approver_),
                          .outcome = "sending",
                          .call = random_hex<8>()};
  TRY(state::append_to_audit_log(folders.audit_file(), entry));
  Result<Review> review = attempt(deed, choice, entry.call, deadline);
  entry.time = std::chrono::system_clock::now();
  if (review) {
    review = finished(*std::move(review), deed);
    entry.outcome = review->conflicts.empty() ? "done" : "refused";
    entry.error = fmt::to_string(fmt::join(review->conflicts, " "));
  } else {
    surroundings_.redactor.redact(review.error().cause);
    entry.outcome = review.error().fault == Fault::uncertain ? "uncertain" : "failed";
    entry.error = review.error().cause;
  }
  if (const Result<> closed = state::close_in_audit_log(folders.audit_file(), entry); !closed) {
    surroundings_.warn(closed.error().text());
  }
  return review;
}

Result<Review> Undoer::attempt(const Deed& deed, const local::Choice& choice, const std::string& id,
                               const Deadline& deadline) {
  if (deed.is_local()) {
    const Deed undoing{.id = id,
                       .time = std::chrono::system_clock::now(),
                       .caller = {.name = "person"},
                       .subject = fmt::format("undo {}", short_id(deed.id)),
                       .undoes = deed.id};
    local::StoreFolder folder = stores();
    return local::LocalUndo(folder, journal_, surroundings_.warn)
        .take_back(deed, choice, undoing, deadline);
  }
  const github::Api github = TRY(github_for(deed, github::Access::write, deadline));
  Review review = TRY(take_back_hosted(deed, find_kind_, github, surroundings_.redactor));
  if (!review.conflicts.empty()) return review;
  Deed undone = deed;
  undone.is_undone = true;
  TRY(journal_.keep(undone));
  return review;
}

Result<github::Api> Undoer::github_for(const Deed& deed, github::Access access,
                                       const Deadline& deadline) {
  const std::string& configured = surroundings_.settings.host;
  if (git::host_of(configured) != deed.host) {
    return fail(Fault::usage,
                fmt::format("this was done on {}, and the settings name {}", deed.host,
                            git::host_of(configured)),
                "Give that host with --gh-host.");
  }
  const std::scoped_lock lock(mutex_);
  if (!connection_) {
    connection_ = std::make_unique<credentials::GitHubSession>(
        surroundings_, TRY(github::Host::parse(configured)), "repo");
  }
  return github::Api(connection_->client, deadline, silence_, access);
}

Review Undoer::finished(Review review, const Deed& deed) const {
  std::ranges::copy(deed.remains, std::back_inserter(review.remains));
  for (std::vector<std::string>* lines : {&review.changes, &review.conflicts, &review.remains}) {
    for (std::string& line : *lines) surroundings_.redactor.redact(line);
  }
  surroundings_.redactor.redact(review.diff);
  return review;
}

}  // namespace hubward::undo
