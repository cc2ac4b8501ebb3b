#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "protocols/github/http.hpp"

namespace hubward::github {

/// Caches replies that GitHub can validate with a 304, which costs no quota. They stay in memory,
/// within a budget of bytes; the least recently used are evicted first.
class EtagCache {
 public:
  explicit EtagCache(std::size_t budget) : budget_(budget) {}

  std::shared_ptr<const HttpReply> find(std::string_view url);

  /// Stores `reply` if it has an ETag and is small enough. Any earlier entry is always evicted.
  void store(std::string url, const HttpReply& reply);

 private:
  struct Entry {
    std::string url;
    std::shared_ptr<const HttpReply> reply;
    std::size_t bytes = 0;
  };

  void evict(std::list<Entry>::iterator entry);

  std::size_t budget_;
  std::mutex mutex_;
  std::size_t used_ = 0;
  std::list<Entry> newest_first_;
  std::unordered_map<std::string_view, std::list<Entry>::iterator> by_url_;
};

}  // namespace hubward::github
