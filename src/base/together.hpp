#pragma once

#include <future>
#include <tuple>
#include <type_traits>

namespace hubward {

/// Runs independent pieces of work side by side, and returns all their results in order. The first
/// runs on this thread.
template <typename First, typename... Others>
std::tuple<std::invoke_result_t<First>, std::invoke_result_t<Others>...> together(
    First first, Others... others) {
  return [&](auto... started) {
    return std::tuple<std::invoke_result_t<First>, std::invoke_result_t<Others>...>{
        first(), started.get()...};
  }(std::async(std::launch::async, std::move(others))...);
}

}  // namespace hubward
