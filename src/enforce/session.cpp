#include "enforce/session.hpp"

#include "base/encoding.hpp"

namespace hubward::enforce {

const Caller& Session::caller() const {
  if (caller_) return *caller_;
  Caller& caller = caller_.emplace(find_process_());
  if (!conversation_.empty() && !caller.id.empty()) {
    // The hash fits into a file name, whatever the agent sends.
    constexpr std::size_t hash_length = 32;
    caller.conversation =
        "conversation-" + sha256_hex(agent_ + '\n' + conversation_).substr(0, hash_length);
  }
  return caller;
}

}  // namespace hubward::enforce
