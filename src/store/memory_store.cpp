#include <map>
#include <mutex>

#include "store/store.hpp"

namespace hubward::store {
namespace {

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(std::size_t max_records) : max_records_(max_records) {}

  Result<std::string> get(std::string_view table, std::string_view key, Time now) override {
    const std::scoped_lock lock(mutex_);
    return value_at(FullKey(table, key), now);
  }

  Result<std::vector<Record>> list(std::string_view table, Time now) override {
    const std::scoped_lock lock(mutex_);
    std::vector<Record> found;
    for (const auto& [full_key, record] : records_) {
      if (full_key.first == table && record.expiry > now) found.push_back(record);
    }
    return found;
  }

  Result<> put(std::string_view table, const Record& record, Time /*now*/) override {
    const std::scoped_lock lock(mutex_);
    write(table, record);
    return {};
  }

  Result<bool> compare_and_swap(std::string_view table, std::string_view expected,
                                const Record& record, Time now) override {
    const std::scoped_lock lock(mutex_);
    if (value_at(FullKey(table, record.key), now) != expected) return false;
    write(table, record);
    return true;
  }

  Result<> clear(std::string_view table) override {
    const std::scoped_lock lock(mutex_);
    std::erase_if(records_, [&](const auto& entry) { return entry.first.first == table; });
    return {};
  }

 private:
  /// A full key is a table and a key.
  using FullKey = std::pair<std::string, std::string>;

  [[nodiscard]] std::string value_at(const FullKey& full_key, Time now) const {
    const auto found = records_.find(full_key);
    return found != records_.end() && found->second.expiry > now ? found->second.value : "";
  }

  void write(std::string_view table, const Record& record) {
    FullKey full_key(table, record.key);
    records_.erase(full_key);
    if (record.value.empty()) return;
    if (records_.size() >= max_records_) records_.clear();
    records_.emplace(std::move(full_key), record);
  }

  std::size_t max_records_;
  std::mutex mutex_;
  std::map<FullKey, Record> records_;
};

}  // namespace

std::unique_ptr<Store> memory_store(std::size_t max_records) {
  return std::make_unique<MemoryStore>(max_records);
}

}  // namespace hubward::store
