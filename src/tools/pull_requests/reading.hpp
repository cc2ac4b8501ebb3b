// The methods of pull_request_read, and the shapes of those results that hold prose.
#pragma once

#include <string>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct ReadArgs : OnPull, Paged {
  /// The cursor is GitHub's for threads, and `line:column` for the diff.
  std::string after;
  /// If a path is set, the diff shows only that file.
  std::string path;
};

Result<api::Reply> read_pull(const ReadArgs& arguments, const api::Context& context);
Result<api::Reply> read_diff(const ReadArgs& arguments, const api::Context& context);
Result<api::Reply> read_files(const ReadArgs& arguments, const api::Context& context);
Result<api::Reply> read_check_runs(const ReadArgs& arguments, const api::Context& context);
Result<api::Reply> read_comments(const ReadArgs& arguments, const api::Context& context);

Result<api::Reply> read_status(const ReadArgs& arguments, const api::Context& context);
const api::Shape& status_shape();
const api::Shape& check_runs_shape();

Result<api::Reply> read_commits(const ReadArgs& arguments, const api::Context& context);
const api::Shape& commit_shape();

Result<api::Reply> read_reviews(const ReadArgs& arguments, const api::Context& context);
const api::Shape& review_shape();

Result<api::Reply> read_threads(const ReadArgs& arguments, const api::Context& context);
const api::Shape& threads_shape();

}  // namespace hubward::tools::pulls
