#include "frontends/agents/hook_event.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "frontends/agents/patch.hpp"

namespace hubward::agents {

void read_command(HookEvent& call, const Input& input, std::string_view place) {
  const auto command = input.find_text(place);
  if (!command) call.lacks = place;
  call.command = command.value_or("");
  call.edited_files = files_patched_by(call.command);
}

void read_typing(HookEvent& call, std::string_view keys) {
  // Return, and the control keys after which a shell starts on an empty line.
  const auto ends_line = [](char key) { return contains("\r\x03\x04\x15\x1a", key); };
  call.command = keys;
  std::ranges::replace_if(call.command, ends_line, '\n');
}

void read_editing(HookEvent& call, const Input& input, std::string_view place) {
  const auto argument = [&](std::string_view name) {
    return input.text(std::string(place).append(name));
  };
  for (const std::string_view name : {".file_path", ".notebook_path", ".path"}) {
    if (const auto path = argument(name); !path.empty()) call.edited_files.emplace_back(path);
  }
  for (const std::string_view name : {"", ".command", ".input", ".patch"}) {
    for (std::string& path : files_in_patch(argument(name))) {
      call.edited_files.push_back(std::move(path));
    }
  }
  if (call.edited_files.empty()) call.lacks = std::string("file in ").append(place);
}

}  // namespace hubward::agents
