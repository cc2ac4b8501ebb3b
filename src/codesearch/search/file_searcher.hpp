#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "codesearch/clone/locked_tree.hpp"
#include "codesearch/index/catalog.hpp"
#include "codesearch/search/literal_search.hpp"

namespace hubward::search {

using Candidates = std::span<const index::Candidate>;
/// Returns false once it needs no more lines.
using LineSink = std::function<bool(Line)>;

/// Searches text files one after another. Several threads may use it at once.
class FileSearcher {
 public:
  FileSearcher(const clone::LockedTree& locked, const index::Catalog& catalog, const Query& query,
               const Environment& environment)
      : locked_(locked),
        catalog_(catalog),
        query_(query),
        environment_(environment),
        literal_(LiteralSearch::parse(query.pattern)) {}

  /// Fails for an invalid pattern even if there are no files.
  Result<> search(Candidates files, const LineSink& sink, const Deadline& deadline);

  [[nodiscard]] bool is_literal() const { return literal_.has_value(); }
  /// Returns whether a match in the file needs more context than usual.
  bool may_hold_key(std::string_view path);

 private:
  Result<> search_with_ripgrep(Candidates files, const LineSink& sink, const Deadline& deadline);

  const clone::LockedTree& locked_;
  const index::Catalog& catalog_;
  const Query& query_;
  const Environment& environment_;
  std::optional<LiteralSearch> literal_;
  std::once_flag has_key_files_;
  /// These files may contain a private key. If this is unset, any file may.
  std::optional<std::vector<index::Candidate>> key_files_;
};

}  // namespace hubward::search
