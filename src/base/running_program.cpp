#include "base/running_program.hpp"

#include <array>
#include <tuple>

#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/descriptor.hpp"

namespace hubward {

std::string running_program() {
  std::array<char, 4_KiB> path{};
#ifdef __APPLE__
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
#else
  std::ignore = readlink("/proc/self/exe", path.data(), path.size() - 1);
#endif
  return path.data();
}

}  // namespace hubward
