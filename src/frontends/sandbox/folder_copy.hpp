// A project's folder of hooks or agent settings must not change outside, but git has to be able to
// switch its files. So the sandbox gets a copy.
#pragma once

#include <map>

#include "frontends/sandbox/layout.hpp"
#include "frontends/sandbox/safe_folder.hpp"
#include "frontends/sandbox/scratch.hpp"

namespace hubward::sandbox {

class FolderCopy {
 public:
  /// Shows `copy`, filled from `folder`, in its place.
  static Result<FolderCopy> show(const Path& folder, const Path& copy, Layout& layout);

  /// Keeps the copy if the sandbox has written a file in it, and then returns a note for the user.
  [[nodiscard]] std::optional<std::string> finish(const Scratch& scratch,
                                                  const Path& directory) const;

 private:
  Result<> fill(const SafeFolder& real, const Path& relative, Layout& layout);
  [[nodiscard]] bool has_new_file(const SafeFolder& copy, const Path& relative) const;

  Path folder_;
  Path copy_;
  /// Each copied file has its digest.
  std::map<Path, std::string> digests_;
};

/// Returns the text of a project's file as the sandbox may see it. `masked` is that without
/// secrets. What git has is no secret from the sandbox, and a masked file would get committed.
std::string text_to_show(const Path& file, const std::string& text, std::string masked,
                         const Layout& layout);

}  // namespace hubward::sandbox
