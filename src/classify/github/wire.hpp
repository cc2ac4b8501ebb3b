// These functions tell what an HTTP request to one of GitHub's hosts is for. Whatever GitHub might
// read differently from hubward is refused, with the status 400.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace hubward::classify {

/// An Enterprise Server has all the sites on one host, under paths of their own.
enum class Site : std::uint8_t { web, api, uploads, files, enterprise_server };

enum class Service : std::uint8_t {
  rest,
  graphql,
  upload,      ///< A release's file is sent.
  fetch_refs,  ///< git asks for the refs, in order to fetch.
  fetch,
  push_refs,  ///< git asks for the refs, in order to push.
  push,
  lfs_batch,
  lfs_locks,
  file,  ///< A raw file or an archive is read.
  page,  ///< Anything else is a web page, and gets no token.
};

struct WireTarget {
  Service service = Service::page;
  /// This is the repository that the path starts with, or "". The API's own routes are left to
  /// `classify_request`.
  std::string repository;
  bool is_wiki = false;
};

/// `path` and `query` are as they were sent.
Result<WireTarget> find_target(Site site, std::string_view method, std::string_view path,
                               std::string_view query);

/// Returns null for an empty body. A duplicate key is an error, since parsers keep different ones.
Result<Json> parse_strict_json(std::string_view body);

Failure bad_request(std::string cause);

}  // namespace hubward::classify
