#include "protocols/github/etag_cache.hpp"

namespace hubward::github {

std::shared_ptr<const HttpReply> EtagCache::find(std::string_view url) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_url_.find(url);
  if (found == by_url_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->reply;
}

void EtagCache::store(std::string url, const HttpReply& reply) {
  std::size_t bytes = url.size() + reply.body.size();
  for (const auto& [name, value] : reply.headers) bytes += name.size() + value.size();

  const std::scoped_lock lock(mutex_);
  if (const auto earlier = by_url_.find(url); earlier != by_url_.end()) evict(earlier->second);
  if (reply.header("etag").empty() || bytes > budget_ / 4) return;
  newest_first_.push_front({std::move(url), std::make_shared<const HttpReply>(reply), bytes});
  by_url_.emplace(newest_first_.front().url, newest_first_.begin());
  used_ += bytes;
  while (used_ > budget_) evict(std::prev(newest_first_.end()));
}

void EtagCache::evict(std::list<Entry>::iterator entry) {
  used_ -= entry->bytes;
  by_url_.erase(entry->url);
  newest_first_.erase(entry);
}

}  // namespace hubward::github
