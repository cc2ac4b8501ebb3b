#include "frontends/sandbox/change_watcher.hpp"

#include <cstring>

#include <poll.h>
#include <sys/inotify.h>

#include "base/text.hpp"

namespace hubward::sandbox {

Result<ChangeWatcher> ChangeWatcher::create() {
  Descriptor inotify(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  if (inotify) return ChangeWatcher(std::move(inotify));
  return fail(ErrorKind::failed, "cannot watch the project for changes",
              "Raise the system's limit fs.inotify.max_user_instances.");
}

bool ChangeWatcher::watch(const SafeFolder& folder, const Path& label, std::uint32_t mask) {
  const int id = inotify_add_watch(inotify_.get(), folder.path().c_str(), mask);
  if (id >= 0) labels_[id] = label;
  return id >= 0;
}

std::vector<ChangeWatcher::Change> ChangeWatcher::take_changes() {
  std::string events;
  if (pollfd wait{inotify_.get(), POLLIN, 0}; poll(&wait, 1, 0) > 0)
    std::ignore = read_some(inotify_.get(), events, "the changes");
  std::vector<Change> changes;
  for (std::string_view rest = events; rest.size() >= sizeof(inotify_event);) {
    inotify_event event{};
    std::memcpy(&event, rest.data(), sizeof event);
    std::string_view padded = rest.substr(sizeof event, event.len);
    rest.remove_prefix(sizeof event + padded.size());
    if ((event.mask & IN_IGNORED) != 0) {
      labels_.erase(event.wd);
    } else {
      changes.push_back({labels_[event.wd], std::string(take_until(padded, '\0')), event.mask});
    }
  }
  return changes;
}

}  // namespace hubward::sandbox
