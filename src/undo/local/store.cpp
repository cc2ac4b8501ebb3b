#include "undo/local/store.hpp"

#include <array>

namespace hubward::undo::local {
namespace {

/// A row of `parts` is a whole area, or for files one folder. A row of `changes` is one entry.
constexpr auto store_migrations = std::to_array<std::string_view>({R"(
  CREATE TABLE notes (name TEXT PRIMARY KEY, data);
  CREATE TABLE parts (area INTEGER, name TEXT, data, PRIMARY KEY (area, name));
  CREATE TABLE changes (checkpoint INTEGER, area INTEGER, name TEXT, before, after);
  CREATE INDEX changes_by_checkpoint ON changes (checkpoint);
  CREATE INDEX changes_by_entry ON changes (area, name, checkpoint);
  CREATE TABLE commands (number INTEGER PRIMARY KEY, id TEXT UNIQUE, record);
  CREATE TABLE blobs (id TEXT PRIMARY KEY, priority, time, size, is_masked, chunks);
  CREATE TABLE chunks (number INTEGER PRIMARY KEY, hash TEXT UNIQUE, data))"});

std::int64_t number_of(Area area) { return static_cast<std::int64_t>(area); }

}  // namespace

Store::Store(Path folder, Descriptor lock, store::Database database, OwnSecrets& secrets)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      database_(std::move(database)),
      secrets_(secrets) {}

Result<std::unique_ptr<Store>> Store::open(const Path& folder, OwnSecrets& secrets,
                                           const Deadline& deadline) {
  Descriptor lock = TRY(lock_folder(folder, LockMode::exclusive, deadline));
  store::Database database = TRY(
      store::Database::open(file_in(folder), store_migrations, store::Database::Workload::bulk));
  auto store = std::make_unique<Store>(folder, std::move(lock), std::move(database), secrets);
  store->saved_header_ = TRY(store->note("header"));
  store->header_ = TRY(deserialized<StoreHeader>(store->saved_header_));
  return store;
}

Result<std::string> Store::note(std::string_view name) {
  Strings data = TRY(database_.query("SELECT data FROM notes WHERE name = ?", {name}));
  return data.empty() ? "" : std::move(data.front());
}

Result<> Store::set_note(std::string_view name, std::string_view data) {
  TRY(database_.query("REPLACE INTO notes VALUES (?, ?)", {name, data}));
  return {};
}

Result<> Store::update(const std::function<Result<>()>& work) {
  return database_.transaction([&]() -> Result<> {
    has_changed_ = false;
    TRY(work());
    if (has_changed_) TRY(commands_.persist_pending(header_.latest++));
    std::string header = serialized(header_);
    if (header == saved_header_) return {};
    saved_header_ = std::move(header);
    return set_note("header", saved_header_);
  });
}

Result<> Store::write_part(Area area, std::string_view name, std::string_view data) {
  TRY(data.empty()
          ? database_.query("DELETE FROM parts WHERE area = ? AND name = ?",
                            {number_of(area), name})
          : database_.query("REPLACE INTO parts VALUES (?, ?, ?)", {number_of(area), name, data}));
  return {};
}

Result<> Store::log_change(const Key& key, std::string_view before, std::string_view after) {
  if (before == after) return {};
  has_changed_ = true;
  // Nothing ever goes back beyond the first checkpoint.
  if (header_.latest == 0) return {};
  TRY(database_.query("INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
                      {header_.latest + 1, number_of(key.area), key.name, before, after}));
  return {};
}

Result<bool> Store::replace(Area area, Values values) {
  const Values& old = *TRY(this->values(area));
  if (old == values) return false;
  for (const auto& [name, value] : old)
    TRY(log_change({area, name}, value, value_in(values, name)));
  for (const auto& [name, value] : values) {
    if (!old.contains(name)) TRY(log_change({area, name}, "", value));
  }
  TRY(write_part(area, "", serialized(values)));
  values_[area] = std::move(values);
  return true;
}

Result<> Store::log_changes(const std::string& folder, const Listing& before,
                            const Listing& after) {
  for (const CachedFile& item : before) {
    const CachedFile* later = find_item(after, item.name);
    if (later != nullptr && later->file == item.file) continue;
    TRY(log_change({Area::file, join_path(folder, item.name)}, item.file.value(),
                   later != nullptr ? later->file.value() : ""));
  }
  for (const CachedFile& item : after) {
    if (find_item(before, item.name) != nullptr) continue;
    TRY(log_change({Area::file, join_path(folder, item.name)}, "", item.file.value()));
  }
  return {};
}

Result<> Store::replace(StatCache changed) {
  TRY(files());
  for (auto& [folder, listing] : changed) {
    Listing& old = files_[folder];
    if (old != listing) {
      TRY(log_changes(folder, old, listing));
      TRY(write_part(Area::file, folder, listing.empty() ? "" : serialized(listing)));
      old = std::move(listing);
    }
    if (old.empty()) files_.erase(folder);
  }
  return {};
}

Result<std::string> Store::store_bytes(std::string_view bytes, std::uint32_t mode) {
  std::string id = TRY(blobs_.put(bytes, header_.id_length, Priority::work));
  return File{File::Kind::regular, mode, std::move(id)}.value();
}

Result<const Values*> Store::values(Area area) {
  if (!values_.contains(area)) {
    const Strings data =
        TRY(database_.query("SELECT data FROM parts WHERE area = ?", {number_of(area)}));
    values_[area] = TRY(deserialized<Values>(data.empty() ? std::string_view() : data.front()));
  }
  return &values_[area];
}

Result<const StatCache*> Store::files() {
  if (has_read_files_) return &files_;
  const Strings cells =
      TRY(database_.query("SELECT name, data FROM parts WHERE area = ?", {number_of(Area::file)}));
  StatCache cache;
  for (std::size_t at = 0; at < cells.size(); at += 2) {
    cache.emplace_hint(cache.end(), cells[at], TRY(deserialized<Listing>(cells[at + 1])));
  }
  files_ = std::move(cache);
  has_read_files_ = true;
  return &files_;
}

Result<std::string> Store::value_of(const Key& key) {
  if (key.area != Area::file) return std::string(value_in(*TRY(values(key.area)), key.name));
  const CachedFile* item = find_item(*TRY(files()), key.name);
  return item != nullptr ? item->file.value() : "";
}

Result<std::string> Store::value_at(Checkpoint checkpoint, const Key& key) {
  Strings before = TRY(
      database_.query("SELECT before FROM changes WHERE area = ? AND name = ? AND checkpoint > ? "
                      "ORDER BY checkpoint LIMIT 1",
                      {number_of(key.area), key.name, checkpoint}));
  if (before.empty()) return value_of(key);
  return std::move(before.front());
}

Result<Changes> Store::changes(Checkpoint from, Checkpoint to) {
  Strings cells = TRY(database_.query(
      "SELECT area, name, before, after FROM changes WHERE checkpoint > ? AND checkpoint <= ? "
      "ORDER BY checkpoint",
      {from, to}));
  Changes changes;
  for (std::size_t at = 0; at < cells.size(); at += 4) {
    Key key{static_cast<Area>(parse_integer(cells[at]).value_or(0)), std::move(cells[at + 1])};
    const auto change = changes.try_emplace(std::move(key), Change{std::move(cells[at + 2])}).first;
    change->second.after = std::move(cells[at + 3]);
  }
  std::erase_if(changes, [](const auto& each) { return each.second.before == each.second.after; });
  return changes;
}

Result<Values> Store::values_at(Checkpoint checkpoint, Area area) {
  Values then;
  if (area == Area::file) {
    for (const auto& [folder, listing] : *TRY(files())) {
      for (const CachedFile& item : listing) {
        if (item.file.is_omitted()) then.emplace(join_path(folder, item.name), item.file.value());
      }
    }
  } else {
    then = *TRY(values(area));
  }
  for (auto& [key, change] : TRY(changes(checkpoint, header_.latest))) {
    if (key.area == area) then[key.name] = std::move(change.before);
  }
  std::erase_if(then, [area](const auto& each) {
    return area == Area::file ? !File::from(each.second).is_omitted() : each.second.empty();
  });
  return then;
}

Result<> Store::prune_before(Checkpoint checkpoint) {
  TRY(database_.query("DELETE FROM changes WHERE checkpoint <= ?", {checkpoint}));
  return {};
}

}  // namespace hubward::undo::local
