// What a host asks and what it is told, in terms that all hosts share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "frontends/agents/input.hpp"

namespace hubward::agents {

enum class HookPhase : std::uint8_t { before, after_success, after_failure, other };

/// With which answers a host shows a notice to its user.
enum class Notices : std::uint8_t { never, always, with_a_refusal, alone };

struct HookEvent {
  HookPhase moment = HookPhase::other;
  std::string event;
  std::string tool;
  std::string conversation;
  /// The same before and after the call, or "".
  std::string id;
  /// If it is relative, it starts from the hook's own.
  Path directory;

  std::string command;
  std::vector<std::string> edited_files;
  /// The code of a tool that runs another language than the shell's. It is not judged.
  std::string other_code;
  /// The end of the path of a file that the host will search for, and then edit.
  std::string searched_file;
  /// What the input has to name and does not; "" if it is whole.
  std::string lacks;

  // What the host does with the answer to this very event.
  bool obeys_ask = false;
  bool takes_context = false;
  Notices notices = Notices::never;
  /// Before a command: whether the host will tell if it succeeds. After one: whether `moment` does.
  bool tells_outcome = false;
  /// The command is still running when the call is over.
  bool is_in_background = false;
  /// The input has another host's shape, so there is no telling which answers are obeyed.
  bool is_foreign = false;

  [[nodiscard]] bool is_over() const {
    return moment == HookPhase::after_success || moment == HookPhase::after_failure;
  }
};

/// Any text may be "", but an ask and a deny always have both reasons.
struct HookResponse {
  enum class Kind : std::uint8_t { pass, ask, deny };

  Kind kind = Kind::pass;
  std::string agent_reason;
  std::string user_reason;
  /// Nudges, for the model.
  std::string context;
  /// What is wrong with hubward's own files, for the user.
  std::string notice;

  [[nodiscard]] bool refuses() const { return kind != Kind::pass; }
  [[nodiscard]] bool is_empty() const { return !refuses() && context.empty() && notice.empty(); }
};

// For reading a tool's arguments. Each notes in `HookEvent::lacks` what it does not find.

void read_command(HookEvent& call, const Input& input, std::string_view place);

/// Text typed into a running program, which may be a shell.
void read_typing(HookEvent& call, std::string_view keys);

/// The file, or the patch, in the arguments at `place`. Hosts rename each other's tools without
/// renaming their arguments, so every host's names for them are looked for.
void read_editing(HookEvent& call, const Input& input, std::string_view place);

}  // namespace hubward::agents
