// Makes up shell texts that hide calls of git and gh in layers of quoting, expansion and wrapping.
// Each runs every one of its calls, and starts nothing else that could do harm.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace hubward::guard {

class CommandGenerator {
 public:
  explicit CommandGenerator(std::uint32_t seed) : random_(seed) {}

  std::string next() { return statement(3); }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }
  std::string fresh_name() { return "v" + std::to_string(++names_); }

  std::vector<std::string> call();
  /// A word that expands to `text`. What has to be set before it goes into `preamble`.
  std::string spelt(const std::string& text, std::string& preamble);
  std::string simple_command();
  std::string statement(int depth);

  std::mt19937 random_;
  int names_ = 0;
};

}  // namespace hubward::guard
