#include "cli/server_common.hpp"

#include <fmt/format.h>

#include "base/version.hpp"
#include "cli/server_log.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hubward::cli {
namespace {

/// glibc would hand the buffers of each large reply back to the kernel, and fault them in again for
/// the next: a third of such a call's time.
void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(*-mt-unsafe): it takes the allocator's lock.
  mallopt(M_MMAP_THRESHOLD, static_cast<int>(2_MiB));
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(8_MiB));
  // NOLINTEND(*-mt-unsafe)
#endif
}

}  // namespace

Result<Exit> run_server(const Invocation& invocation, Serve serve) {
  keep_freed_memory();
  const config::Folders folders = TRY(config::Folders::locate(invocation.environment));
  const config::Settings settings =
      TRY(config::load_settings(folders, invocation.environment, invocation.words.settings));
  const bool has_file = !settings.log_file.empty();
  Log log(TRY(Log::open(has_file ? folders.resolve(settings.log_file) : Path())),
          invocation.redactor);
  // Without a file, stderr has these already.
  const auto record = [&](std::string_view label, std::string_view text) {
    if (has_file) log.add(label, text);
  };
  const auto warn = [&](std::string_view text) {
    invocation.terminal.warn(text);
    record("warning", text);
  };

  record("start", fmt::format("hubward {}", version));
  const Result<> served = serve(
      invocation,
      {invocation.environment, folders, settings, invocation.redactor, warn,
       invocation.words.settings},
      settings.log_commands ? std::bind_front(&Log::add_message, &log) : mcp::MessageLogger());
  record("end", served ? "done" : served.error().text());
  TRY(served);
  return Exit::done;
}

}  // namespace hubward::cli
