#include "frontends/sandbox/remount.hpp"

#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hubward::sandbox {
namespace {

/// This runs in the child of a process with threads, so it makes only system calls.
bool enter_and_mount(int mount_namespace, const char* path) {
  if (setns(ioctl(mount_namespace, NS_GET_USERNS), CLONE_NEWUSER) != 0 ||
      setns(mount_namespace, CLONE_NEWNS) != 0)
    return false;
  const int tree = open_tree(AT_FDCWD, path, OPEN_TREE_CLONE | AT_RECURSIVE | AT_SYMLINK_NOFOLLOW);
  mount_attr read_only{.attr_set = MOUNT_ATTR_RDONLY};
  return mount_setattr(tree, "", AT_EMPTY_PATH, &read_only, sizeof read_only) == 0 &&
         move_mount(tree, "", AT_FDCWD, path, MOVE_MOUNT_F_EMPTY_PATH) == 0;
}

}  // namespace

Result<> remount_read_only(const Descriptor& mount_namespace, const Path& path) {
  const pid_t child = fork();
  if (child == 0) _exit(enter_and_mount(mount_namespace.get(), path.c_str()) ? 0 : 1);
  int status = 1;
  if (child > 0) waitpid(child, &status, 0);
  return status == 0 ? Result<>() : fail(ErrorKind::failed, "cannot protect " + path.native());
}

}  // namespace hubward::sandbox
