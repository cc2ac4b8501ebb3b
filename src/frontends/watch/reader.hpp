// The watch reads GitHub's paged lists through this thread-safe reader.
#pragma once

#include <deque>
#include <mutex>

#include "frontends/watch/watch_state.hpp"
#include "protocols/github/api.hpp"

namespace hubward::watch {

struct Listing {
  /// These are the items of all pages, in order. An item may occur twice.
  std::vector<Json> items;
  std::vector<Page> pages;
  /// Each element counts the items up to the end of one page.
  std::vector<std::size_t> ends;
  /// If false, the list kept changing while it was read, so an item may have been missed.
  bool is_consistent = true;
};

class PageReader {
 public:
  /// The predicate decides from a page's last item whether to read the next page.
  using WantsMore = std::function<bool(const Json& last)>;

  PageReader(github::Client& client, const Deadline& deadline)
      : client_(client), deadline_(deadline) {}

  /// Returns nullopt if all the `known` pages are unchanged. `parse` picks the items' fields.
  Result<std::optional<Listing>> list(const github::Route& route, const std::vector<Page>& known,
                                      const github::Parse& parse, const WantsMore& wants_more);

  /// Returns nullopt if the page is unchanged. Otherwise updates `page`.
  Result<std::optional<Json>> get(const github::Route& route, Page& page);
  Result<Json> get(const github::Route& route);

 private:
  Result<github::HttpReply> send(const Page& page);
  Result<bool> are_current(std::span<const Page> pages);
  Result<Listing> read_pages(const github::Route& route, Page page, github::HttpReply reply,
                             const github::Parse& parse, const WantsMore& wants_more);
  Result<> throttle();

  github::Client& client_;
  const Deadline& deadline_;
  std::mutex mutex_;
  std::deque<SteadyClock::time_point> send_times_;
};

/// Returns the epoch if there is no time at that path.
store::Time time_in(const Json& item, std::string_view path);

}  // namespace hubward::watch
