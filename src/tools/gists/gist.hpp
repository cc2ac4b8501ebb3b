// A gist belongs to its owner's account. A secret one is private when it is read, and public when
// it is written, since its address is enough to read it.
#pragma once

#include <string>
#include <vector>

#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::gists {

struct OnGist {
  std::string id;

  [[nodiscard]] github::Route route() const { return github::Route() / "gists" / id; }
};

api::Binding<OnGist> gist_id();

/// GitHub's gist as results show it, but with `files` as a list: the tool runner does not look at
/// keys.
Json gist_of(const Json& gist);
/// For a pager: turns that list back into an object with a member for each file.
void key_files_by_name(Json& gist);
std::vector<api::Items> gist_items();

struct File {
  std::string filename;
  std::string content;
  std::optional<std::string> description;

  /// The body of a request that writes it.
  [[nodiscard]] Json request() const;

  /// The intent to write it into a gist of `account`. `headline` opens the preview. `earlier` is
  /// what the file holds now, if it is there.
  [[nodiscard]] Result<api::CallPlan> publication(const std::string& account, std::string headline,
                                                  std::optional<std::string> earlier = {}) const;

  static api::Binding<File> filename_binding();
  static api::Binding<File> content_binding();
  static api::Binding<File> description_binding();
};

/// The id, and the address of its page.
api::Reply receipt_for(const Json& gist);

}  // namespace hubward::tools::gists
