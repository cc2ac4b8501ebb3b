#include "classify/push/repository.hpp"

namespace hubward::push {

git::WorkTree open_repository(git::GitFolder folder, const Environment& user,
                              const Deadline& deadline) {
  Environment environment = git::Runner(git::Profile::user_config, "/", user).environment;
  // A linked work tree that is yet to be made has no folder of its own.
  if (!is_present(folder.git_dir)) folder.git_dir = folder.common_dir;
  folder.top = "/";
  environment.set("GIT_DIR", folder.git_dir.native());
  environment.set("GIT_GRAFT_FILE", "/dev/null/none");
  return {std::move(folder), {}, std::move(environment), deadline};
}

std::string revision_range(const git::Strings& wanted, const git::Strings& unwanted) {
  std::string lines;
  for (const std::string& id : wanted) {
    if (!id.empty()) lines += id + '\n';
  }
  for (const std::string& id : unwanted) {
    if (!id.empty()) lines += '^' + id + '\n';
  }
  return lines;
}

}  // namespace hubward::push
