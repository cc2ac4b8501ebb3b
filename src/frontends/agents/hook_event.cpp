#include "frontends/agents/hook_event.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "frontends/agents/patch.hpp"

namespace hubward::agents {

void read_command(HookEvent& event, const Input& input, std::string_view key_path) {
  const auto command = input.find_text(key_path);
  if (!command) event.missing_field = key_path;
  event.command = command.value_or("");
  event.edited_files = files_patched_by(event.command);
}

void read_keystrokes(HookEvent& event, std::string_view keys) {
  // Return, and the control keys after which a shell starts on an empty line.
  const auto ends_line = [](char key) { return contains("\r\x03\x04\x15\x1a", key); };
  event.command = keys;
  std::ranges::replace_if(event.command, ends_line, '\n');
}

void read_edit(HookEvent& event, const Input& input, std::string_view key_path) {
  const auto argument = [&](std::string_view name) {
    return input.text(std::string(key_path).append(name));
  };
  for (const std::string_view name : {".file_path", ".notebook_path", ".path"}) {
    if (const auto path = argument(name); !path.empty()) event.edited_files.emplace_back(path);
  }
  for (const std::string_view name : {"", ".command", ".input", ".patch"}) {
    for (std::string& path : files_in_patch(argument(name))) {
      event.edited_files.push_back(std::move(path));
    }
  }
  if (event.edited_files.empty()) event.missing_field = std::string("file in ").append(key_path);
}

}  // namespace hubward::agents
