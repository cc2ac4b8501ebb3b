#include "undo/undoer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "git/address.hpp"
#include "state/audit_log.hpp"
#include "undo/hosted.hpp"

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

Review review_of(snapshot::Account account) {
  return {std::move(account.changes), std::move(account.conflicts), std::move(account.omissions)};
}

}  // namespace

Result<std::vector<Deed>> Undoer::standing() const {
  vault_.tidy();
  std::vector<Deed> deeds = TRY(journal_.deeds());
  std::erase_if(deeds, [&](const Deed& deed) {
    return deed.is_undone || (deed.is_local() && !vault_.has(deed.id));
  });
  return deeds;
}

Result<Deed> Undoer::find(std::string_view id) const {
  const std::string start = lowered(trim(id));
  std::vector<Deed> deeds = TRY(journal_.deeds());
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

Result<Review> Undoer::preview(const Deed& deed, std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  if (deed.is_local()) return finished(review_of(TRY(vault_.preview(deed.id, deadline))), deed);
  const github::Api github = TRY(github_for(deed, github::Access::read, deadline));
  return finished(TRY(preview_hosted(deed, github, surroundings_.redactor)), deed);
}

Result<Review> Undoer::take_back(const Deed& deed, std::stop_token cancellation) {
  const Deadline deadline(time_for_one, std::move(cancellation));
  const config::Folders& folders = surroundings_.folders;
  // One at a time, so that the terminal and the console cannot both take back the same.
  TRY(create_folders(folders.snapshots_folder()));
  const Descriptor turn =
      TRY(lock_folder(folders.snapshots_folder(), Locking::exclusive, deadline));
  TRY(find(deed.id));

  state::AuditEntry entry{.time = std::chrono::system_clock::now(),
                          .caller = "person",
                          .command = fmt::format("undo {}: {}", short_id(deed.id), deed.subject),
                          .repository = deed.place,
                          .approver = std::string(approver_),
                          .outcome = "sending",
                          .call = random_hex<8>()};
  TRY(state::append_to_audit_log(folders.audit_file(), entry));
  Result<Review> review = attempt(deed, entry.call, deadline);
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

Result<Review> Undoer::attempt(const Deed& deed, const std::string& id, const Deadline& deadline) {
  Review review =
      deed.is_local()
          ? TRY(restore(deed, id, deadline))
          : TRY(take_back_hosted(deed, TRY(github_for(deed, github::Access::write, deadline)),
                                 surroundings_.redactor));
  if (!review.conflicts.empty()) return review;
  TRY(mark(deed.id, true));
  return review;
}

Result<Review> Undoer::restore(const Deed& deed, const std::string& id, const Deadline& deadline) {
  const Deed undoing{.id = id,
                     .time = std::chrono::system_clock::now(),
                     .caller = {.name = "person"},
                     .subject = fmt::format("undo {}", short_id(deed.id)),
                     .undoes = deed.id};
  Review review = review_of(TRY(vault_.restore(deed.id, undoing, deadline)));
  if (vault_.has(id)) review.redo = id;
  return review;
}

/// To undo an undo brings back what that had taken back, and so on.
Result<> Undoer::mark(const std::string& id, bool is_undone) const {
  for (std::optional<Deed> deed = TRY(journal_.find(id)); deed; is_undone = !is_undone) {
    deed->is_undone = is_undone;
    TRY(journal_.keep(*deed));
    deed = TRY(journal_.find(deed->undoes));
  }
  return {};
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
    connection_ = std::make_unique<server::Connection>(
        surroundings_, TRY(github::Host::parse(configured)), "repo");
  }
  return github::Api(connection_->client, deadline, silence_, access);
}

Review Undoer::finished(Review review, const Deed& deed) const {
  std::ranges::copy(deed.remains, std::back_inserter(review.remains));
  for (std::vector<std::string>* lines : {&review.changes, &review.conflicts, &review.remains}) {
    for (std::string& line : *lines) surroundings_.redactor.redact(line);
  }
  return review;
}

}  // namespace hubward::undo
