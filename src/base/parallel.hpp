#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <tuple>
#include <type_traits>
#include <vector>

namespace hubward {

/// Runs independent functions concurrently, and returns all their results in order. The first one
/// runs on the calling thread.
template <typename First, typename... Others>
std::tuple<std::invoke_result_t<First>, std::invoke_result_t<Others>...> in_parallel(
    First first, Others... others) {
  return [&](auto... started) {
    return std::tuple<std::invoke_result_t<First>, std::invoke_result_t<Others>...>{
        first(), started.get()...};
  }(std::async(std::launch::async, std::move(others))...);
}

/// Calls `work` with each element, on a few threads.
template <typename Element, typename Work>
void for_each_in_parallel(const std::vector<Element>& elements, const Work& work) {
  constexpr std::size_t max_threads = 8;
  std::atomic<std::size_t> next = 0;
  const auto run_worker = [&] {
    for (std::size_t index = next++; index < elements.size(); index = next++) work(elements[index]);
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min(max_threads, elements.size())) {
    others.push_back(std::async(std::launch::async, run_worker));
  }
  run_worker();
  for (std::future<void>& other : others) other.get();
}

}  // namespace hubward
