#include "frontends/sandbox/system_call_filter.hpp"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hubward::sandbox {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t own_architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t own_architecture = 0;
#endif
/// x86-64 has a second set of numbers from here on.
constexpr std::uint32_t first_x32_call = 0x40000000;

constexpr sock_filter load(std::uint32_t offset) {
  return {BPF_LD | BPF_W | BPF_ABS, 0, 0, offset};
}
constexpr sock_filter only_if(std::uint16_t comparison, std::uint32_t value) {
  return {static_cast<std::uint16_t>(BPF_JMP | comparison), 0, 1, value};
}
constexpr sock_filter unless_equal(std::uint32_t value) { return {BPF_JMP | BPF_JEQ, 1, 0, value}; }
constexpr sock_filter allow = {BPF_RET, 0, 0, SECCOMP_RET_ALLOW};
constexpr sock_filter refuse = {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | ENOSYS};

}  // namespace

Result<> install_system_call_filter() {
  if (own_architecture == 0)
    return fail(ErrorKind::failed, "the sandbox runs only on x86-64 and ARM64");
  std::vector<sock_filter> steps = {
      load(offsetof(seccomp_data, arch)), unless_equal(own_architecture),   refuse,
      load(offsetof(seccomp_data, nr)),   only_if(BPF_JGE, first_x32_call), refuse};
  // io_uring can open a socket without a call that this filter would see.
  for (const std::uint32_t call : std::initializer_list<std::uint32_t>{
           SYS_keyctl, SYS_add_key, SYS_request_key, SYS_io_uring_setup})
    steps.insert(steps.end(), {only_if(BPF_JEQ, call), refuse});
  steps.insert(steps.end(), {unless_equal(SYS_socket), allow, load(offsetof(seccomp_data, args)),
                             only_if(BPF_JEQ, AF_VSOCK), refuse, allow});
  const sock_fprog program{static_cast<unsigned short>(steps.size()), steps.data()};
  // Without the flag, older kernels would slow every program down.
  if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0)
    return {};
  return fail_with_errno("filter", "the sandbox's system calls");
}

}  // namespace hubward::sandbox
