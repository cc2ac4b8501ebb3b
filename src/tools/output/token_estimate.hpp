#pragma once

#include <cstddef>
#include <string_view>

namespace hubward::api {

/// Returns a number that the text's tokens stay below in the usual tokenizers, even for random
/// text. For prose and code it is nearly twice too high.
std::size_t max_tokens_in(std::string_view text);

}  // namespace hubward::api
