#include <array>
#include <mutex>

#include "state/database.hpp"
#include "state/store.hpp"

namespace hubward::state {
namespace {

/// The format of state.db; its version is the number of entries applied. Only ever append.
constexpr auto migrations = std::to_array<std::string_view>({
    R"(CREATE TABLE slots (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL,
                           expiry INTEGER NOT NULL);
       CREATE INDEX slots_by_key ON slots (key, expiry))",
});

std::int64_t unix_seconds(Time time) { return time.time_since_epoch().count(); }

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(Path file) : file_(std::move(file)) {}

  Result<Slot> take_slot(std::string_view key, std::int64_t limit, Time now, Time expiry) override {
    Slot slot;
    TRY(change([&](Database& database) -> Result<> {
      TRY(database.query("DELETE FROM slots WHERE expiry <= ?", {unix_seconds(now)}));
      const auto blocking = TRY(database.query(
          "SELECT expiry FROM slots WHERE key = ? ORDER BY expiry DESC LIMIT 1 OFFSET ?",
          {key, limit - 1}));
      if (blocking.empty()) {
        slot.id = TRY(database.query("INSERT INTO slots (key, expiry) VALUES (?, ?) RETURNING id",
                                     {key, unix_seconds(expiry)}))
                      .at(0);
      } else {
        slot.free_at = Time(std::chrono::seconds(blocking.front()));
      }
      return {};
    }));
    return slot;
  }

  Result<> return_slot(std::int64_t id) override {
    return change([id](Database& database) -> Result<> {
      TRY(database.query("DELETE FROM slots WHERE id = ?", {id}));
      return {};
    });
  }

 private:
  Result<> change(const std::function<Result<>(Database&)>& work) {
    const std::scoped_lock lock(mutex_);
    if (!database_) database_ = TRY(Database::open(file_, migrations));
    Database& database = *database_;
    return database.transaction([&] { return work(database); });
  }

  Path file_;
  std::mutex mutex_;
  std::optional<Database> database_;
};

}  // namespace

std::unique_ptr<Store> sqlite_store(Path file) {
  return std::make_unique<SqliteStore>(std::move(file));
}

}  // namespace hubward::state
