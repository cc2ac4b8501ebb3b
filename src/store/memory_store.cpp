#include <map>
#include <mutex>

#include "store/store.hpp"

namespace hubward::store {
namespace {

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(std::size_t most_records) : most_records_(most_records) {}

  Result<std::string> get(std::string_view table, std::string_view key, Time now) override {
    const std::scoped_lock lock(mutex_);
    return value_at(Place(table, key), now);
  }

  Result<std::vector<Record>> list(std::string_view table, Time now) override {
    const std::scoped_lock lock(mutex_);
    std::vector<Record> found;
    for (const auto& [place, record] : records_) {
      if (place.first == table && record.expiry > now) found.push_back(record);
    }
    return found;
  }

  Result<> put(std::string_view table, const Record& record, Time /*now*/) override {
    const std::scoped_lock lock(mutex_);
    keep(table, record);
    return {};
  }

  Result<bool> exchange(std::string_view table, std::string_view expected, const Record& record,
                        Time now) override {
    const std::scoped_lock lock(mutex_);
    if (value_at(Place(table, record.key), now) != expected) return false;
    keep(table, record);
    return true;
  }

  Result<> clear(std::string_view table) override {
    const std::scoped_lock lock(mutex_);
    std::erase_if(records_, [&](const auto& entry) { return entry.first.first == table; });
    return {};
  }

 private:
  /// A full key is a table and a key.
  using Place = std::pair<std::string, std::string>;

  [[nodiscard]] std::string value_at(const Place& place, Time now) const {
    const auto found = records_.find(place);
    return found != records_.end() && found->second.expiry > now ? found->second.value : "";
  }

  void keep(std::string_view table, const Record& record) {
    Place place(table, record.key);
    records_.erase(place);
    if (record.value.empty()) return;
    if (records_.size() >= most_records_) records_.clear();
    records_.emplace(std::move(place), record);
  }

  std::size_t most_records_;
  std::mutex mutex_;
  std::map<Place, Record> records_;
};

}  // namespace

std::unique_ptr<Store> memory_store(std::size_t most_records) {
  return std::make_unique<MemoryStore>(most_records);
}

}  // namespace hubward::store
