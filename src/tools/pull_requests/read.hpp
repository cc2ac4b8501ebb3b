// The methods of pull_request_read that have a file of their own.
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

Result<api::Reply> read_diff(const ReadArgs& args, const api::Context& context);
Result<api::Reply> read_files(const ReadArgs& args, const api::Context& context);

Result<api::Reply> read_threads(const ReadArgs& args, const api::Context& context);
const api::Shape& threads_shape();

}  // namespace hubward::tools::pulls
