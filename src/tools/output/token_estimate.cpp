#include "tools/output/token_estimate.hpp"

#include "base/text.hpp"

namespace hubward::api {

/// Any byte can be a token. A tokenizer joins only what is common, which is certain for no more
/// than pairs of small letters, and for a space before a letter.
std::size_t max_tokens_in(std::string_view text) {
  std::size_t tokens = 0;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    run = is_lower(text[at]) ? run + 1 : 0;
    const bool is_joined =
        run > 0 ? run % 3 == 0
                : text[at] == ' ' && at + 1 < text.size() &&
                      (is_letter(text[at + 1]) || (text[at + 1] == ' ' && at % 4 != 0));
    tokens += is_joined ? 0 : 1;
  }
  return tokens;
}

}  // namespace hubward::api
