#include "codesearch/search/codebase.hpp"

namespace hubward::search {
namespace {

constexpr std::chrono::hours longest_start{1};
constexpr std::chrono::seconds patience_for_the_index{30};

}  // namespace

Codebase::Codebase(clone::Clone clone, const clone::Cache& cache, const Notify& warn)
    : slot_(cache.slot_for(clone.remote)),
      index_(slot_.index, clone.root, warn, [this, cache] { cache.keep_to_budget(slot_); }),
      checkout_(std::move(clone), warn) {}

void Codebase::start() {
  checkout_.start();
  starter_ = std::jthread([this](const std::stop_token& stop) {
    std::ignore = open(Deadline(longest_start, stop), ignore_progress);
  });
}

Result<clone::LockedTree> Codebase::open(const Deadline& deadline, const Notify& progress) {
  clone::LockedTree snapshot = TRY(checkout_.open(deadline, progress));
  slot_.mark_as_used();
  index_.follow(snapshot.tree());
  return snapshot;
}

Result<clone::Record> Codebase::pull(const Deadline& deadline, const Notify& progress) {
  clone::Record latest = TRY(checkout_.pull(deadline, progress));
  if (const auto snapshot = checkout_.open_if_usable(deadline).value_or(std::nullopt)) {
    slot_.mark_as_used();
    index_.renew(snapshot->tree());
  }
  progress("Indexing");
  index_.await(deadline.within(patience_for_the_index));
  return latest;
}

}  // namespace hubward::search
