#include "codesearch/index/index.hpp"

#include "codesearch/index/refresh.hpp"

namespace hubward::index {
namespace {

constexpr std::chrono::hours longest_refresh{1};
/// How long a search waits for a refresh that has little to read.
constexpr Duration patience_of_a_search{250};

}  // namespace

Index::Index(Path folder, Path root, Notify warn, std::function<void()> tidy)
    : folder_(std::move(folder)),
      root_(std::move(root)),
      warn_(std::move(warn)),
      tidy_(std::move(tidy)) {}

void Index::follow(const Commit& commit) {
  const std::scoped_lock lock(mutex_);
  if (wanted_ != commit) request(commit);
}

void Index::renew(const Commit& commit) {
  const std::scoped_lock lock(mutex_);
  request(commit);
}

void Index::request(const Commit& commit) {
  wanted_ = commit;
  ++requests_made_;
  if (!keeper_.joinable()) keeper_ = std::jthread(std::bind_front(&Index::keep_up, this));
  changed_.notify_all();
}

void Index::await(const Deadline& deadline) {
  std::unique_lock lock(mutex_);
  while (requests_met_ != requests_made_ && deadline.check()) {
    changed_.wait_for(lock, Deadline::tick);
  }
}

std::shared_ptr<const Catalog> Index::catalog_of(const Commit& commit) {
  std::unique_lock lock(mutex_);
  const auto is_ready = [&] { return catalog_ && catalog_->tree() == commit; };
  changed_.wait_for(lock, patience_of_a_search,
                    [&] { return is_ready() || is_slow_ || requests_met_ == requests_made_; });
  return is_ready() ? catalog_ : nullptr;
}

void Index::keep_up(const std::stop_token& stop) {
  const auto on_delay = [this] {
    const std::scoped_lock lock(mutex_);
    is_slow_ = true;
    changed_.notify_all();
  };
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return requests_met_ != requests_made_; })) {
    const std::size_t requests = requests_made_;
    const Refresh refresh{folder_, root_, wanted_,
                          catalog_ ? catalog_->mapped_segments() : MappedSegments(), on_delay};
    lock.unlock();
    const auto catalog = refreshed(refresh, Deadline(longest_refresh, stop));
    if (!catalog && !stop.stop_requested()) {
      warn_("searches will be slow, since there is no index: " + catalog.error().text());
    }
    lock.lock();
    catalog_ = catalog.value_or(nullptr);
    requests_met_ = requests;
    is_slow_ = false;
    changed_.notify_all();
    lock.unlock();
    tidy_();
    lock.lock();
  }
}

}  // namespace hubward::index
