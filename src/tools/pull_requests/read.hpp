// The methods of pull_request_read, and the shapes of those results that hold prose.
#pragma once

#include <string>

#include "tools/pull_requests/pull.hpp"

namespace hubward::tools::pulls {

struct ReadArgs : PullArgs, PageArgs {
  /// The cursor is GitHub's for threads, and `line:column` for the diff.
  std::string after;
  /// If a path is set, the diff shows only that file.
  std::string path;
};

Result<api::Reply> read_pull(const ReadArgs& args, const api::Context& context);
Result<api::Reply> read_diff(const ReadArgs& args, const api::Context& context);
Result<api::Reply> read_files(const ReadArgs& args, const api::Context& context);
Result<api::Reply> read_check_runs(const ReadArgs& args, const api::Context& context);
Result<api::Reply> read_comments(const ReadArgs& args, const api::Context& context);

Result<api::Reply> read_status(const ReadArgs& args, const api::Context& context);
const api::Shape& status_shape();
const api::Shape& check_runs_shape();

Result<api::Reply> read_commits(const ReadArgs& args, const api::Context& context);
const api::Shape& commit_shape();

Result<api::Reply> read_reviews(const ReadArgs& args, const api::Context& context);
const api::Shape& review_shape();

Result<api::Reply> read_threads(const ReadArgs& args, const api::Context& context);
const api::Shape& threads_shape();

}  // namespace hubward::tools::pulls
