#include "codesearch/index/index.hpp"

#include "codesearch/index/refresh.hpp"

namespace hubward::index {
namespace {

constexpr std::chrono::hours refresh_timeout{1};
/// How long a search waits for a refresh that has little to read.
constexpr Duration search_wait_timeout{250};

}  // namespace

Index::Index(Path folder, Path root, Notify warn, std::function<void()> on_refreshed)
    : folder_(std::move(folder)),
      root_(std::move(root)),
      warn_(std::move(warn)),
      on_refreshed_(std::move(on_refreshed)) {}

void Index::ensure_indexed(const Commit& commit) {
  const std::scoped_lock lock(mutex_);
  if (wanted_ != commit) request(commit);
}

void Index::force_refresh(const Commit& commit) {
  const std::scoped_lock lock(mutex_);
  request(commit);
}

void Index::request(const Commit& commit) {
  wanted_ = commit;
  ++requests_made_;
  if (!worker_.joinable()) worker_ = std::jthread(std::bind_front(&Index::run_worker, this));
  changed_.notify_all();
}

void Index::wait(const Deadline& deadline) {
  std::unique_lock lock(mutex_);
  while (requests_done_ != requests_made_ && deadline.check()) {
    changed_.wait_for(lock, Deadline::poll_interval);
  }
}

std::shared_ptr<const Catalog> Index::catalog_of(const Commit& commit) {
  std::unique_lock lock(mutex_);
  const auto is_ready = [&] { return catalog_ && catalog_->tree() == commit; };
  changed_.wait_for(lock, search_wait_timeout,
                    [&] { return is_ready() || is_slow_ || requests_done_ == requests_made_; });
  return is_ready() ? catalog_ : nullptr;
}

void Index::run_worker(const std::stop_token& stop) {
  const auto on_delay = [this] {
    const std::scoped_lock lock(mutex_);
    is_slow_ = true;
    changed_.notify_all();
  };
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return requests_done_ != requests_made_; })) {
    const std::size_t requests = requests_made_;
    const RefreshRequest refresh{folder_, root_, wanted_,
                                 catalog_ ? catalog_->segments() : MappedSegments(), on_delay};
    lock.unlock();
    const auto catalog = refresh_index(refresh, Deadline(refresh_timeout, stop));
    if (!catalog && !stop.stop_requested()) {
      warn_("searches will be slow, since there is no index: " + catalog.error().text());
    }
    lock.lock();
    catalog_ = catalog.value_or(nullptr);
    requests_done_ = requests;
    is_slow_ = false;
    changed_.notify_all();
    lock.unlock();
    on_refreshed_();
    lock.lock();
  }
}

}  // namespace hubward::index
