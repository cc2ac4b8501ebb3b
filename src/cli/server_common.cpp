#include "cli/server_common.hpp"

#include <fmt/format.h>

#include "base/version.hpp"
#include "cli/server_log.hpp"

#ifdef __GLIBC__
#include <mutex>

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

/// A lasting error, such as an unwritable log, would otherwise be reported for each request.
Notify once_a_minute(Notify warn) {
  struct Last {
    std::mutex mutex;
    std::string text;
    SteadyClock::time_point time;
  };
  return [warn = std::move(warn), last = std::make_shared<Last>()](std::string_view text) {
    const std::scoped_lock lock(last->mutex);
    if (text == last->text && SteadyClock::now() - last->time < std::chrono::minutes(1)) return;
    last->text = text;
    last->time = SteadyClock::now();
    warn(text);
  };
}

}  // namespace

Result<Exit> run_server(App& app, Serve serve) {
  keep_freed_memory();
  const config::Runtime& runtime = *TRY(app.runtime());
  const bool has_file = !runtime.settings.log_file.empty();
  ServerLog log(
      TRY(ServerLog::open(has_file ? runtime.folders.resolve(runtime.settings.log_file) : Path())),
      app.redactor);
  // Without a file, stderr has these already.
  const auto record = [&](std::string_view label, std::string_view text) {
    if (has_file) log.add(label, text);
  };
  config::Runtime logged = runtime;
  logged.warn = once_a_minute([&](std::string_view text) {
    app.terminal.warn(text);
    record("warning", text);
  });

  record("start", fmt::format("hubward {}", version));
  const Result<> served =
      serve(app, logged,
            runtime.settings.log_commands ? std::bind_front(&ServerLog::add_message, &log)
                                          : mcp::MessageLogger());
  record("end", served ? "done" : served.error().text());
  TRY(served);
  return Exit::done;
}

}  // namespace hubward::cli
