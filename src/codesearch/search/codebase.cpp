#include "codesearch/search/codebase.hpp"

namespace hubward::search {
namespace {

constexpr std::chrono::hours start_timeout{1};
constexpr std::chrono::seconds index_timeout{30};

}  // namespace

Codebase::Codebase(clone::Clone clone, const clone::Cache& cache, const Notify& warn)
    : cache_entry_(cache.entry_for(clone.remote)),
      index_(cache_entry_.index, clone.root, warn,
             [this, cache] { cache.evict_to_budget(cache_entry_); }),
      clone_(std::move(clone), warn) {}

void Codebase::start() {
  clone_.start();
  starter_ = std::jthread([this](const std::stop_token& stop) {
    std::ignore = open(Deadline(start_timeout, stop), ignore_progress);
  });
}

Result<clone::LockedTree> Codebase::open(const Deadline& deadline, const Notify& progress) {
  clone::LockedTree locked = TRY(clone_.open(deadline, progress));
  cache_entry_.mark_as_used();
  index_.ensure_indexed(locked.tree());
  return locked;
}

Result<clone::Record> Codebase::pull(const Deadline& deadline, const Notify& progress) {
  clone::Record latest = TRY(clone_.pull(deadline, progress));
  if (const auto locked = clone_.open_if_usable(deadline).value_or(std::nullopt)) {
    cache_entry_.mark_as_used();
    index_.force_refresh(locked->tree());
  }
  progress("Indexing");
  index_.wait(deadline.capped_at(index_timeout));
  return latest;
}

}  // namespace hubward::search
