// libFuzzer's entry: any bytes are a command. Nothing is run, and files are only read.
#include <cstdint>
#include <cstdlib>

#include "classify/shell/classify.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hubward;
  static const Environment environment(
      {"HOME=/nonexistent", "PATH=/nonexistent/bin", "GH_TOKEN=made-up"});
  static const guard::ProtectedPaths files = {"/nonexistent/.config/hubward",
                                              ".claude/settings.json"};
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const policy::Action& action :
       guard::classify_command(text, {environment, "/nonexistent/work", files, {"A"}})) {
    const bool needs_reason =
        action.effect == policy::Effect::unknown || action.effect == policy::Effect::unreadable;
    if (action.words.begin > action.words.end || action.words.end > size ||
        (needs_reason && action.doubt.empty())) {
      std::abort();
    }
  }
  return 0;
}
