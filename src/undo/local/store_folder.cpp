#include "undo/local/store_folder.hpp"

#include "base/encoding.hpp"
#include "store/store.hpp"
#include "undo/local/files.hpp"
#include "undo/local/git_state.hpp"

namespace hubward::undo::local {
namespace {

constexpr std::size_t store_name_length = 20;

}  // namespace

OwnSecrets& StoreFolder::secrets() {
  return secrets_ ? *secrets_ : secrets_.emplace(settings_, folders_, environment_);
}

std::size_t StoreFolder::capacity() const {
  return static_cast<std::size_t>(settings_.snapshots_mib) * 1_MiB;
}

std::vector<Path> StoreFolder::list() const {
  std::vector<Path> stores;
  if (!path().is_absolute()) return stores;
  for (const std::string& name : list_folder(path()).value_or(Strings())) {
    if (name.size() == store_name_length) stores.push_back(path() / name);
  }
  return stores;
}

Path StoreFolder::folder_for(const git::GitFolder& checkout) const {
  return path() / sha256_hex(root_of(checkout).native()).substr(0, store_name_length);
}

Result<std::unique_ptr<Store>> StoreFolder::open_for(const git::GitFolder& checkout,
                                                     const Deadline& deadline) {
  if (!path().is_absolute()) return store::no_state_folder();
  const Path folder = folder_for(checkout);
  TRY(create_folders(folder));
  std::unique_ptr<Store> store = TRY(open(folder, deadline));
  store->header().checkout = checkout;
  return store;
}

Result<std::unique_ptr<Store>> StoreFolder::open(const Path& folder, const Deadline& deadline) {
  return Store::open(folder, secrets(), deadline);
}

Repository StoreFolder::repository_of(Store& store, const Deadline& deadline) const {
  git::GitFolder& checkout = store.header().checkout;
  if (!checkout.top.empty() && !is_present(checkout.git_dir / "HEAD")) {
    const std::optional<git::GitFolder> found = git::open_git_folder(checkout.top / ".git");
    if (found && is_present(found->git_dir / "HEAD"))
      checkout = {checkout.top, found->git_dir, found->common_dir};
  }
  return {checkout, environment_, deadline};
}

Result<> StoreFolder::take_checkpoint(Store& store, Repository& repository, const Strings& forced,
                                      const Deadline& deadline) const {
  return store.update([&]() -> Result<> {
    ScanOptions options{.forced = {forced.begin(), forced.end()}};
    options.tracking_changed = TRY(record_git_state(store, repository));
    if (const Path& top = store.header().checkout.top; !top.empty()) {
      std::error_code missing;
      options.untracked_is_ignored = std::filesystem::equivalent(top, folders_.home, missing);
      const Path state = std::filesystem::canonical(folders_.state, missing);
      if (auto inside = relative_to(top, state)) options.excluded.insert(*std::move(inside));
      TRY(record_files(store, repository, options, checkpoint_budget(), deadline));
    }
    store.header().has_lost_copies = false;
    return {};
  });
}

Result<Descriptor> StoreFolder::lock_for_eviction(LockMode locking,
                                                  const Deadline& deadline) const {
  TRY(create_folders(path()));
  return lock_folder(path(), locking, deadline);
}

std::optional<std::string> relative_to(const Path& folder, const Path& path) {
  std::string_view base = folder.native();
  consume_suffix(base, "/");
  std::string_view rest = path.native();
  if (folder.empty() || path.empty() || !is_under(rest, base)) return std::nullopt;
  rest.remove_prefix(base.size());
  consume_prefix(rest, "/");
  return std::string(rest);
}

}  // namespace hubward::undo::local
