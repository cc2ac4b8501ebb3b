#include "snapshot/vault.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "snapshot/manifest.hpp"
#include "snapshot/restoring.hpp"
#include "snapshot/taking.hpp"

namespace hubward::snapshot {
namespace {

constexpr const char* manifest_name = "manifest";
constexpr const char* contents_name = "contents";
/// So that one cannot push out all the others.
constexpr std::size_t least_that_fit = 4;

struct Stored {
  std::filesystem::file_time_type time;
  std::string id;
  std::size_t bytes = 0;
};

std::vector<Stored> newest_first_in(const Path& folder) {
  std::vector<Stored> all;
  for (std::string& id : list_folder(folder).value_or(Words())) {
    std::error_code missing;
    Stored stored{std::filesystem::last_write_time(folder / id, missing), std::move(id)};
    if (missing) continue;
    for (const char* name : {manifest_name, contents_name}) {
      const std::size_t size = std::filesystem::file_size(folder / stored.id / name, missing);
      if (!missing) stored.bytes += size;
    }
    all.push_back(std::move(stored));
  }
  std::ranges::sort(all, std::greater(), &Stored::time);
  return all;
}

Account account_of(const std::vector<Plan>& plans) {
  Account account;
  for (const Plan& plan : plans) add_to(account, plan);
  return account;
}

}  // namespace

Path Vault::folder_of(const std::string& id) const { return folders_.snapshots_folder() / id; }

std::size_t Vault::room() const {
  return static_cast<std::size_t>(settings_.snapshots_mib) * 1_MiB;
}

bool Vault::has(const std::string& id) const { return is_present(folder_of(id) / manifest_name); }

Result<bool> Vault::save(const Perils& perils, enforce::Deed deed, const Deadline& deadline) const {
  const std::string id = deed.id;
  const OwnSecrets secrets(settings_, folders_, environment_);
  ContentWriter contents(folder_of(id) / contents_name, room() / least_that_fit, secrets);
  const Result<bool> saved = [&]() -> Result<bool> {
    const Snapshot snapshot = TRY(take(perils, contents, environment_, deadline));
    if (!snapshot.empty()) TRY(keep(snapshot, std::move(deed), contents));
    return !snapshot.empty();
  }();
  if (!saved) discard(id);
  return saved;
}

Result<> Vault::keep(const Snapshot& snapshot, enforce::Deed deed,
                     const ContentWriter& contents) const {
  const std::string manifest = manifest_of(snapshot);
  TRY(contents.check_room(manifest.size()));
  TRY(contents.check_secrecy(manifest, "a name or a branch's settings"));
  const Path file = folder_of(deed.id) / manifest_name;
  TRY(create_folder_for(file));
  TRY(replace_file(file, manifest));
  const git::GitFolder& checkout = snapshot.front().checkout;
  deed.place = checkout.top.empty() ? checkout.own : checkout.top;
  return journal_.keep(deed);
}

void Vault::discard(const std::string& id) const {
  const Path folder = folder_of(id);
  if (!folder.is_absolute() || !is_present(folder)) return;
  if (has(id)) std::ignore = journal_.forget(id);
  std::ignore = remove_tree(folder);
}

void Vault::tidy() const {
  if (!folders_.state.is_absolute()) return;
  const auto oldest_kept = std::filesystem::file_time_type::clock::now() - settings_.undo_lifetime;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (const Stored& stored : newest_first_in(folders_.snapshots_folder())) {
    bytes += stored.bytes;
    if (++count > most_snapshots || bytes > room() || stored.time < oldest_kept) discard(stored.id);
  }
}

Result<std::vector<Plan>> Vault::plans_for(const std::string& id, ContentReader& contents,
                                           ContentWriter& copies, const Deadline& deadline) const {
  if (!has(id)) {
    return fail(Fault::not_found, fmt::format("the snapshot of {} is not on this machine", id),
                "It may have made room for newer ones.");
  }
  std::vector<Plan> plans;
  for (Part& part : TRY(read_manifest(TRY(read_file(folder_of(id) / manifest_name, 1024_MiB))))) {
    plans.push_back(TRY(plan_for(std::move(part), contents, copies, environment_, deadline)));
  }
  return plans;
}

Result<Account> Vault::preview(const std::string& id, const Deadline& deadline) const {
  const OwnSecrets secrets(settings_, folders_, environment_);
  ContentReader contents(folder_of(id) / contents_name);
  ContentWriter no_copies({}, room() / least_that_fit, secrets);
  return account_of(TRY(plans_for(id, contents, no_copies, deadline)));
}

Result<Account> Vault::restore(const std::string& id, enforce::Deed undoing,
                               const Deadline& deadline) const {
  const std::string redo = undoing.id;
  const OwnSecrets secrets(settings_, folders_, environment_);
  ContentReader contents(folder_of(id) / contents_name);
  ContentWriter copies(folder_of(redo) / contents_name, room() / least_that_fit, secrets);
  std::vector<Plan> plans;
  Account account;
  const Result<bool> is_ready = [&]() -> Result<bool> {
    plans = TRY(plans_for(id, contents, copies, deadline));
    account = account_of(plans);
    if (!account.conflicts.empty() || account.changes.empty()) return false;
    Snapshot replaced;
    for (const Plan& plan : plans) {
      TRY(check_copies(plan, contents));
      replaced.push_back(plan.present);
    }
    TRY(keep(replaced, std::move(undoing), copies));
    return true;
  }();
  if (is_ready != true) discard(redo);
  if (!is_ready) {
    const Error& error = is_ready.error();
    return fail(error.fault, "nothing was changed: " + error.cause, error.next_step);
  }
  if (!*is_ready) return account;

  for (const Plan& plan : plans) {
    const Result<> done = carry_out(plan, contents, environment_, deadline);
    if (done) continue;
    return fail(Fault::uncertain, "the undo stopped part of the way: " + done.error().cause,
                fmt::format("Mend that and repeat it, or go back with `hubward undo {}`.", redo));
  }
  tidy();
  return account;
}

}  // namespace hubward::snapshot
