// GitHub's lists as the watch reads them. It may be used from several threads at once.
#pragma once

#include <deque>
#include <mutex>

#include "frontends/watch/watch_state.hpp"
#include "protocols/github/api.hpp"

namespace hubward::watch {

struct Listing {
  /// The items of all its pages, in order. One may be there twice.
  std::vector<Json> items;
  std::vector<Page> pages;
  /// For each page, how many items there are up to its end.
  std::vector<std::size_t> ends;
  /// False if it kept changing while it was read, so that an item may have slipped between pages.
  bool is_whole = true;
};

class Reader {
 public:
  /// Takes a page's last item.
  using WantsMore = std::function<bool(const Json& last)>;

  Reader(github::Client& client, const Deadline& deadline) : client_(client), deadline_(deadline) {}

  /// Nothing if all the `known` pages are as they were. `parse` picks the items' fields.
  Result<std::optional<Listing>> list(const github::Route& route, const std::vector<Page>& known,
                                      const github::Parse& parse, const WantsMore& wants_more);

  /// Nothing if it is as it was. Otherwise `page` becomes the new one.
  Result<std::optional<Json>> get(const github::Route& route, Page& page);
  Result<Json> get(const github::Route& route);

 private:
  Result<github::HttpReply> send(const Page& page);
  Result<bool> are_current(std::span<const Page> pages);
  Result<Listing> read_on(const github::Route& route, Page page, github::HttpReply reply,
                          const github::Parse& parse, const WantsMore& wants_more);
  Result<> pace();

  github::Client& client_;
  const Deadline& deadline_;
  std::mutex mutex_;
  std::deque<SteadyClock::time_point> turns_;
};

/// The epoch if there is no time at that path.
store::Time time_in(const Json& item, std::string_view path);

}  // namespace hubward::watch
