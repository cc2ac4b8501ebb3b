// A gist belongs to its owner's account. A secret gist counts as private for reads, but as public
// for writes, since anyone who has its URL can read it.
#pragma once

#include <string>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::gists {

struct GistArgs {
  std::string id;

  [[nodiscard]] github::Route route() const { return github::Route() / "gists" / id; }
};

api::Binding<GistArgs> gist_id();

const api::Shape& gist_shape();
/// Returns the gist in the shape of a result, but with `files` as a list, since the tool runner
/// does not inspect keys.
Json shaped_gist(const Json& gist);
/// Turns `files` back into an object keyed by file name. Pagers call this last.
void key_files_by_name(Json& gist);

struct File {
  std::string filename;
  std::string content;
  std::optional<std::string> description;

  /// Returns the body of a request that writes the file.
  [[nodiscard]] Json request() const;

  /// Returns the plan to write the file into a gist of `account`. `headline` opens the preview.
  /// `previous` is the file's current content, if the file exists.
  [[nodiscard]] Result<api::CallPlan> plan_write(const std::string& account, std::string headline,
                                                 std::optional<std::string> previous = {}) const;

  static api::Binding<File> filename_binding();
  static api::Binding<File> content_binding();
  static api::Binding<File> description_binding();
};

/// Returns the gist's id and the URL of its page.
api::Reply receipt(const Json& gist);

}  // namespace hubward::tools::gists
