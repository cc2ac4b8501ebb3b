#include "frontends/agents/patch.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "protocols/shell/interpreter.hpp"

namespace hubward::agents {
namespace {

/// Returns the folder of a leading `cd FOLDER &&`, or "".
std::string_view entered_folder(std::string_view command) {
  command = trim(command);
  if (!consume_prefix(command, "cd ")) return {};
  std::string_view folder = trim(command.substr(0, command.find_first_of("&;\n")));
  for (const std::string_view quote : {"\"", "'"}) {
    if (consume_prefix(folder, quote)) consume_suffix(folder, quote);
  }
  return folder;
}

}  // namespace

std::vector<std::string> files_in_patch(std::string_view patch) {
  std::vector<std::string> files;
  while (!patch.empty()) {
    std::string_view line = trim(take_line(patch));
    if (!consume_prefix(line, "*** ")) continue;
    for (const std::string_view header :
         {"Add File:", "Update File:", "Delete File:", "Move to:"}) {
      if (consume_prefix(line, header)) files.emplace_back(trim(line));
    }
  }
  return files;
}

std::vector<std::string> files_patched_by(std::string_view command) {
  // The guard does not allow a longer command in any case.
  if (command.size() > shell::max_text_bytes) return {};
  const std::size_t start = command.find("*** Begin Patch");
  if (start == std::string_view::npos) return {};
  // The program is named on the line that opens the patch. Elsewhere it is only mentioned.
  std::string_view opening = trim_end(command.substr(0, start));
  opening.remove_prefix(opening.rfind('\n') + 1);
  if (!contains(opening, "apply_patch") && !contains(opening, "applypatch")) return {};

  constexpr std::size_t max_folder_bytes = 4096;
  const Path folder = entered_folder(command).substr(0, max_folder_bytes);
  std::vector<std::string> files = files_in_patch(command.substr(start));
  for (std::string& file : files) file = folder / file;
  return files;
}

}  // namespace hubward::agents
